// The search for contacts and the step bounds, against brute force.

#include <algorithm>
#include <functional>

#include "core/physics/samples.hpp"
#include "core/scene/scenes.hpp"
#include "terms/still_step.hpp"

namespace pliant::core {
namespace {

double distance_between(const Vec2& p, const Vec2& a, const Vec2& b) {
  if (dot(p - a, b - a) <= 0) return norm(p - a);
  if (dot(p - b, a - b) <= 0) return norm(p - b);
  return abs(cross(b - a, p - a)) / norm(b - a);
}

/// The contact energy as docs/physics.md writes it, with every term of every sum.
class PlainBarrier {
 public:
  PlainBarrier(const Model& model, const Vectors& x) : model_(model), x_(x), edges_at_(x.size()) {
    for (const Edge& edge : model.surface.edges) {
      ++edges_at_[edge.a];
      ++edges_at_[edge.b];
    }
  }

  [[nodiscard]] double total() const {
    double energy = 0;
    for (int p = 0; p < x_.size(); ++p) {
      if (edges_at_[p] == 0) continue;
      energy += model_.contact.bodies == BodyContact::node ? with_nodes(p) : with_edges(p);
      for (const Collider& collider : model_.colliders) {
        energy += model_.contact.kappa * b(level_of(collider.shape, x_[p] - x_[collider.point]).distance);
      }
    }
    return energy;
  }

  [[nodiscard]] double with_edges(int p) const {
    double sum = 0;
    for (const Edge& edge : model_.surface.edges) {
      if (is_excluded(p, edge.a) || is_excluded(p, edge.b)) continue;
      sum += b(distance_between(x_[p], x_[edge.a], x_[edge.b]));
      for (const int v : {edge.a, edge.b}) sum -= (edges_at_[v] - 1.0) / edges_at_[v] * b(norm(x_[p] - x_[v]));
    }
    return model_.contact.body_kappa * sum;
  }

  /// A node inside a collider has no energy to compare, and counts as 0.
  [[nodiscard]] double b(double d) const {
    return d > 0 && d < model_.contact.dhat ? -square(d - model_.contact.dhat) * log(d / model_.contact.dhat) : 0;
  }

 private:
  [[nodiscard]] double with_nodes(int p) const {
    double sum = 0;
    for (int q = 0; q < p; ++q) {
      if (edges_at_[q] > 0 && !is_excluded(p, q)) sum += square(max(1.5 * model_.scales.dx - norm(x_[p] - x_[q]), 0.0));
    }
    return 0.5 * 0.2 * model_.scales.modulus * sum;
  }

  [[nodiscard]] bool is_excluded(int p, int q) const {
    const auto listed = model_.surface.excluded[p];
    const bool in_one_piece = model_.points.piece[p] >= 0 && model_.points.piece[p] == model_.points.piece[q];
    return in_one_piece || std::binary_search(listed.begin(), listed.end(), q);
  }

  const Model& model_;
  const Vectors& x_;
  std::vector<int> edges_at_;
};

std::vector<Pair> near_pairs(const Model& model, const Vectors& x, const Vectors& move) {
  const SurfaceIndex index(model);
  BoxTree tree(model.surface.edges.size());
  const BroadPhase phase{model, index, tree, x, move, index.skin};
  NeighbourList near;
  near.pairs = Array<Pair>(list_neighbours(Solo{}, phase, near));
  list_neighbours(Solo{}, phase, near);
  return {near.pairs.begin(), near.pairs.end()};
}

void find_contact(const Model& model, const Pair& pair, const Vectors& x,
                  const std::function<void(const Contact&)>& emit) {
  pair.kind == PairKind::node ? NodeContact::find_contact(model, pair, x, emit)
                              : BarrierContact::find_contact(model, pair, x, emit);
}

/// Without the guards, which the formula leaves open.
double energy_of(const Model& model, const std::vector<Pair>& pairs, const Vectors& x) {
  double energy = 0;
  for (const Pair& pair : pairs) {
    find_contact(model, pair, x, [&](const Contact& contact) {
      if (pair.kind != PairKind::guard && contact.gap.distance > 0) energy += contact.normal.value;
    });
  }
  return energy;
}

/// Random pixels, with holes, hinges and rigid pieces, beside a second body and some colliders.
Model ragged_model(Random& random, const std::string& contact) {
  std::string rows = "'R######R'";
  for (int row = 1; row < 4; ++row) {
    rows += ", '";
    for (int column = 0; column < 8; ++column) rows += random.one_of({'#', '#', 'R', '.', '.'});
    rows += "'";
  }
  const std::string others = R"(
    'bodies': [{'name': 'other', 'pixels': {'grid': [3, 2], 'size': [0.003, 0.002], 'center': [0.011, 0.001]}}],
    'colliders': [{'name': 'floor', 'shape': 'ground', 'height': -0.0001},
                  {'name': 'egg', 'shape': 'ellipse', 'rx': 0.003, 'ry': 0.001, 'center': [0.002, 0.0051]},
                  {'name': 'tooth', 'shape': 'triangle', 'radius': 0.002, 'center': [-0.002, 0.002]}])";
  return compile(block(others + ", 'contact': {'law': 'diff2dfem', 'bodies': '" + contact + "'}",
                       "'pixels': {'grid': null, 'rows': [" + rows +
                           "]}, 'regions': [{'elements': {'paint': 'R'}, 'rigid': true}]"))
      .model;
}

/// Folded over along a random line, and crumpled. The energy does not care that surfaces then cross.
Vectors folded(const Model& model, Random& random) {
  Vectors x = model.points.rest;
  const Vec2 crease{random.between(4, 7) * mm, 2 * mm};
  const Vec2 normal = rotation(random.within(0.5)) * Vec2{1, 0};
  for (int i = 0; i < model.node_count; ++i) x[i] -= (2 * max(dot(x[i] - crease, normal), 0.0)) * normal;
  return shaken(x, random, random.one_of({0.05, 0.4}) * mm);
}

TEST(ContactEnergy, IsTheFormulaAllAlongAMoveAndHalfASkinAroundIt) {
  Random random(1);
  for (int trial = 0; trial < 24; ++trial) {
    const Model model = ragged_model(random, trial % 4 == 3 ? "node" : "ipc");
    const Vectors x = folded(model, random);
    const Vectors move = shaken(Vectors(x.size()), random, random.one_of({0.0, 0.3, 3.0}) * mm);
    const std::vector<Pair> pairs = near_pairs(model, x, move);
    const double stray = SurfaceIndex(model).skin / 2 / sqrt(2.0);
    for (int k = 0; k <= 8; ++k) {
      const Vectors y = shaken(moved(x, k / 8.0, move), random, k % 2 == 0 ? 0 : stray);
      const double expected = PlainBarrier(model, y).total();
      ASSERT_GT(expected, 0);
      ASSERT_NEAR(energy_of(model, pairs, y), expected, 1e-9 * expected) << "trial " << trial << " at " << k << "/8";
    }
  }
}

TEST(ContactEnergy, IsSmoothAsANodeSlidesPastCorners) {
  const Model model =
      compile(
          block("'contact': {'law': 'diff2dfem'}, "
                "'bodies': [{'name': 'probe', 'pixels': {'grid': [1, 1], 'size': [0.001, 0.001], 'center': [0, 1]}}]",
                "'pixels': {'grid': null, 'rows': ['####....', '####....', '########', '########']}"))
          .model;
  const int node = model.bodies[1].nodes.first;
  const double gap = 0.4 * model.contact.dhat;
  const double on_flat = model.contact.body_kappa * PlainBarrier(model, model.points.rest).b(gap);
  // Along the top, over the convex corner, down into the concave one, and out along the step.
  const std::vector<Vec2> way{
      {2.5 * mm, 4 * mm + gap}, {4 * mm + gap, 4 * mm + gap}, {4 * mm + gap, 2 * mm + gap}, {5.5 * mm, 2 * mm + gap}};
  constexpr int strides = 2000;
  for (size_t leg = 1; leg < way.size(); ++leg) {
    Vectors x = model.points.rest;
    Vectors move(x.size());
    x[node] = way[leg - 1];
    move[node] = way[leg] - way[leg - 1];
    std::vector<Pair> pairs = near_pairs(model, x, move);
    std::erase_if(pairs, [&](const Pair& pair) { return pair.point != node; });

    // The energy stays the integral of its gradient, so it has no jump.
    double integral = energy_of(model, pairs, x);
    for (int k = 0; k < strides; ++k) {
      const Vectors midway = moved(x, (k + 0.5) / strides, move);
      for (const Pair& pair : pairs) {
        find_contact(model, pair, midway, [&](const Contact& contact) {
          integral += contact.normal.slope * dot(contact.gap.gradient, move[node]) / strides;
        });
      }
      const Vectors y = moved(x, (k + 1.0) / strides, move);
      const double energy = energy_of(model, pairs, y);
      ASSERT_NEAR(energy, integral, 1e-3 * on_flat) << "leg " << leg << ", stride " << k;
      if (abs(y[node].x - 4 * mm) > 0.2 * mm) {
        ASSERT_NEAR(energy, on_flat, 1e-9 * on_flat) << "a flat surface has a bump";
      }
    }
  }
}

TEST(BroadPhase, ListsOnceEachEdgeThatANodePassesEvenIfExcluded) {
  Random random(2);
  int guards = 0;
  for (int trial = 0; trial < 10; ++trial) {
    const Model model = ragged_model(random, "ipc");
    const Vectors x = folded(model, random);
    const Vectors move = shaken(Vectors(x.size()), random, 2 * mm);
    const Vectors y = moved(x, 0.5, move);
    const std::vector<Pair> pairs = near_pairs(model, x, move);
    for (const Edge& start : model.surface.edges) {
      for (const auto [a, b] : model.surface.edges) {
        const int p = start.a;
        if (p == a || p == b || (move_as_one(model, p, a) && move_as_one(model, p, b))) continue;
        if (distance_between(y[p], y[a], y[b]) > model.contact.dhat) continue;
        const bool is_guard = are_excluded(model, p, a) || are_excluded(model, p, b);
        ASSERT_EQ(std::count(pairs.begin(), pairs.end(), Pair{is_guard ? PairKind::guard : PairKind::edge, p, a, b}),
                  1);
        guards += are_excluded(model, p, a) ? 1 : 0;
      }
    }
  }
  EXPECT_GT(guards, 20);
}

/// The least of a function over 201 places from 0 to `end`.
template <class Function>
double least_up_to(double end, const Function& function) {
  double least = infinity;
  for (int k = 0; k <= 200; ++k) least = min(least, function(end * k / 200));
  return least;
}

class StepBound : public testing::Test {
 protected:
  /// Nodes 0 and 1 are held, and 2 and 3 are free.
  const Model model = compile(block(R"(
    'colliders': [{'name': 'wall', 'shape': 'plane', 'normal': [1, 2], 'origin': [-1, 0]},
                  {'name': 'egg', 'shape': 'ellipse', 'rx': 0.001, 'ry': 0.0003, 'center': [1, 0]},
                  {'name': 'crate', 'shape': 'box', 'rx': 0.0005, 'ry': 0.0002, 'center': [2, 0]},
                  {'name': 'tooth', 'shape': 'triangle', 'radius': 0.0006, 'corner_radius': 0.0001, 'center': [3, 0]}],
    'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}}])",
                                    "'pixels': {'grid': [1, 1], 'size': [0.001, 0.001]}"))
                          .model;
  Random random{3};

  Vectors scattered(double limit) { return shaken(Vectors(model.point_count()), random, limit); }

  [[nodiscard]] double gap_of(const Pair& pair, const Vectors& x, const Vectors& move, double t) const {
    const auto at = [&](int point) { return x[point] + t * move[point]; };
    if (pair.kind != PairKind::collider) return distance_between(at(pair.point), at(pair.a), at(pair.b));
    return level_of(collider_at(model, pair.a).shape, at(pair.point) - at(pair.a)).distance;
  }
};

TEST_F(StepBound, KeepsAShareOfEachGapAndStopsNoSooner) {
  int stopped = 0;
  int stopped_early = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const int collider = model.node_count + trial / 2 % 4;
    const Pair pair = trial % 2 == 0 ? Pair{PairKind::edge, 0, 2, 3} : Pair{PairKind::collider, 2, collider, collider};
    const Vectors x = scattered(mm);
    const Vectors move = scattered(random.one_of({0.3, 2.0, 20.0}) * mm);
    const auto gap = [&](double t) { return gap_of(pair, x, move, t); };
    if (gap(0) <= 0) continue;
    const double limit = ccd_step_bound(model, pair, x, move, false);
    const double kept = min(kept_share * gap(0), 0.8 * model.bodies[0].reach);
    ASSERT_GT(limit, 0) << trial;
    ASSERT_GE(least_up_to(limit, gap), (1 - 1e-9) * kept) << trial;
    if (limit == 1) continue;
    ++stopped;
    stopped_early += gap(limit) > 1.02 * kept ? 1 : 0;
  }
  EXPECT_GT(stopped, 200);
  EXPECT_LT(stopped_early, stopped / 20) << "only a fast spin beside a narrow gap may use up the rounds";
}

TEST_F(StepBound, ADriveStopsAtAQuarterOfTheReach) {
  const Pair pair{PairKind::edge, 0, 2, 3};
  const double dhat = model.contact.dhat;
  Vectors x = model.points.rest;
  x[0] = 0.5 * (x[2] + x[3]) + Vec2{0.5 * dhat, 0};
  Vectors move(x.size());
  move[0] = {-mm, 0.1 * mm};
  EXPECT_NEAR(gap_of(pair, x, move, ccd_step_bound(model, pair, x, move, true)), dhat / 4, 1e-9 * dhat);
}

TEST_F(StepBound, KeepsAShareOfEachCornerOfAnElement) {
  const auto check = [&](const Model& meshed, const auto& elasticity, const std::vector<Triangle>& corners) {
    int stopped = 0;
    for (int trial = 0; trial < 200; ++trial) {
      const Vectors x = shaken(meshed.points.rest, random, 0.2 * mm);
      const Vectors move = scattered(random.one_of({0.3, 2.0, 20.0}) * mm);
      const auto least_share = [&](double t) {
        const Vectors y = moved(x, t, move);
        double least = infinity;
        for (const auto& [a, b, c] : corners)
          least = min(least, cross(y[b] - y[a], y[c] - y[a]) / cross(x[b] - x[a], x[c] - x[a]));
        return least;
      };
      const double limit = elasticity.step_bound(Solo{}, StillStep(meshed, SurfaceIndex(meshed), x).step, {x, move});
      ASSERT_GE(least_up_to(limit, least_share), kept_share - 1e-9) << trial;
      if (limit == 1) continue;
      ++stopped;
      ASSERT_NEAR(least_share(limit), kept_share, 1e-9) << trial;
    }
    EXPECT_GT(stopped, 50);
  };
  check(model, Elasticity<Quadrilaterals>{{{}, model.elements.groups.quadrilaterals}},
        {{0, 2, 3}, {0, 3, 1}, {0, 2, 1}, {2, 3, 1}});
  const Model halves = compile(block("", "'order': 1, 'pixels': {'grid': [1, 1], 'size': [0.001, 0.001]}")).model;
  check(halves, Elasticity<LinearTriangles>{{{}, halves.elements.groups.linear}}, {{0, 2, 3}, {0, 3, 1}});
}

}  // namespace
}  // namespace pliant::core
