#include "mesh/refinement.hpp"

#include <queue>

#include "math/interruption.hpp"

namespace pliant::core {
namespace {

/// Of a triangle's circle: over the size that is asked for, and over its shortest edge, which means an angle of 26°.
constexpr double largest_radius = 0.75;
constexpr double largest_skew = 1.14;
/// How much longer than an edge the next ones may be.
constexpr double grading = 1.5;
constexpr int smoothing_sweeps = 4;

/// 1 for an equilateral triangle, and negative for one that is inside out.
double fairness(const Vec2& a, const Vec2& b, const Vec2& c) {
  return sqrt(12.0) * cross(b - a, c - a) / (squared_norm(b - a) + squared_norm(c - b) + squared_norm(a - c));
}

class Refiner {
 public:
  Refiner(Triangulation& mesh, std::vector<Pedigree>& pedigrees, const RefinementGoal& goal)
      : mesh_(mesh), pedigrees_(pedigrees), goal_(goal) {}

  bool refine() {
    for (int edge = 0; edge < mesh_.edge_count(); edge += 3) judge(edge);
    while (!front_.empty() || !rest_.empty()) {
      heed_interruption();
      if (mesh_.edge_count() / 3 > goal_.most_triangles) return false;
      std::queue<Task>& queue = front_.empty() ? rest_ : front_;
      const Task task = queue.front();
      queue.pop();
      if (mesh_.corners(task.edge) == task.corners) mend(task);
    }
    return true;
  }

  /// Moves each inner site to the mean of its neighbours, unless that harms its worst triangle.
  void smooth() {
    for (int site = 0; site < static_cast<int>(pedigrees_.size()); ++site) {
      if (pedigrees_[site].side >= 0) continue;
      heed_interruption();
      const std::vector<int> spokes = mesh_.edges_from(site);
      Vec2 sum;
      for (const int spoke : spokes) sum += at(mesh_.corners(spoke)[1]);
      const Site mean = nearest_site(sum / static_cast<double>(spokes.size()));
      if (worst_round(spokes, to_vector(mean)) >= worst_round(spokes, at(site))) mesh_.move(site, mean);
    }
    mesh_.make_delaunay();
  }

 private:
  /// A triangle that is too large or too skewed, by its shortest edge.
  struct Task {
    int edge;
    Triangle corners;
    bool is_skewed;
  };

  [[nodiscard]] Vec2 at(int site) const { return to_vector(mesh_.sites()[site]); }
  [[nodiscard]] double length(int edge) const {
    const Triangle corners = mesh_.corners(edge);
    return norm(at(corners[1]) - at(corners[0]));
  }

  [[nodiscard]] double worst_round(const std::vector<int>& spokes, const Vec2& hub) const {
    double worst = 1;
    for (const int spoke : spokes) {
      const Triangle corners = mesh_.corners(spoke);
      worst = min(worst, fairness(hub, at(corners[1]), at(corners[2])));
    }
    return worst;
  }

  /// How far the centre of the triangle's circle is to the left of the edge, in lengths of that edge.
  [[nodiscard]] double centre_height(int edge) const {
    const auto [a, b, c] = mesh_.corners(edge);
    const std::vector<Site>& sites = mesh_.sites();
    return dot(at(a) - at(c), at(b) - at(c)) / (2 * static_cast<double>(turn_of(sites[a], sites[b], sites[c])));
  }

  [[nodiscard]] bool spans_sharp_corner(const Triangle& corners) const {
    const int first = pedigrees_[corners[0]].side;
    const int second = pedigrees_[corners[1]].side;
    return first >= 0 && second >= 0 && (goal_.sharp_with[first] == second || goal_.sharp_with[second] == first);
  }

  void judge(int edge) {
    for (const int other : {Triangulation::next(edge), Triangulation::previous(edge)}) {
      if (length(other) < length(edge)) edge = other;
    }
    const Triangle corners = mesh_.corners(edge);
    const double shortest = length(edge);
    const double skew = sqrt(0.25 + square(centre_height(edge)));
    const bool is_skewed = skew > largest_skew && shortest > goal_.shortest && !spans_sharp_corner(corners);
    if (!is_skewed && skew * shortest <= largest_radius * goal_.size) return;
    // Building on edges that are short enough already lays the triangles in rows, from the outline inwards.
    (shortest <= 2 * largest_radius * goal_.size ? front_ : rest_).push({edge, corners, is_skewed});
  }

  /// A boundary edge that would make a flat triangle with the point, among those that the point would be joined to.
  [[nodiscard]] int crowded_edge(int home, const Site& point) const {
    for (std::vector<int> rim{home, Triangulation::next(home), Triangulation::previous(home)}; !rim.empty();) {
      const int edge = rim.back();
      const int twin = mesh_.twin(edge);
      rim.pop_back();
      if (twin < 0) {
        const Vec2 a = at(mesh_.corners(edge)[0]) - to_vector(point);
        const Vec2 b = at(mesh_.corners(edge)[1]) - to_vector(point);
        if (dot(a, b) <= -0.25 * norm(a) * norm(b)) return edge;
      } else if (mesh_.encircles(twin, point)) {
        rim.push_back(Triangulation::next(twin));
        rim.push_back(Triangulation::previous(twin));
      }
    }
    return -1;
  }

  /// The apex of a good triangle on the edge, but no further out than the centre of the present one's circle.
  [[nodiscard]] Site apex_on(int edge) const {
    const Vec2 a = at(mesh_.corners(edge)[0]);
    const Vec2 b = at(mesh_.corners(edge)[1]);
    const double leg = clamp(goal_.size / length(edge), 0.8, grading);
    return nearest_site(0.5 * (a + b) + min(sqrt(square(leg) - 0.25), centre_height(edge)) * perpendicular(b - a));
  }

  void mend(const Task& task) {
    const Site point = apex_on(task.edge);
    if (!mesh_.encircles(task.edge, point)) return;  // by rounding
    const int home = mesh_.walk(task.edge, point);
    const bool is_blocked = mesh_.twin(home) < 0 && !mesh_.has_on_left(home, point);
    const int obstacle = is_blocked ? home : crowded_edge(home, point);
    if (obstacle < 0) {
      insert(home, point);
    } else if (task.is_skewed && length(obstacle) > goal_.shortest && split(obstacle)) {
      front_.push(task);
    } else {
      return;
    }
    for (const int edge : mesh_.edges_from(static_cast<int>(pedigrees_.size()) - 1)) judge(edge);
  }

  void insert(int edge, const Site& point) {
    Pedigree pedigree{.parents = mesh_.corners(edge)};
    const auto corner = [&](int k) { return mesh_.sites()[pedigree.parents[k % 3]]; };
    const auto whole = static_cast<double>(turn_of(corner(0), corner(1), corner(2)));
    for (int k = 0; k < 3; ++k) {
      pedigree.weights[k] = static_cast<double>(turn_of(point, corner(k + 1), corner(k + 2))) / whole;
    }
    pedigrees_.push_back(pedigree);
    mesh_.insert(edge, point);
  }

  bool split(int edge) {
    const Pedigree from = pedigrees_[mesh_.corners(edge)[0]];
    const double to = pedigrees_[mesh_.corners(edge)[1]].along;
    if (!mesh_.split(edge)) return false;
    pedigrees_.push_back({from.side, (from.along + (to > 0 ? to : 1)) / 2});
    return true;
  }

  Triangulation& mesh_;
  std::vector<Pedigree>& pedigrees_;
  const RefinementGoal& goal_;
  std::queue<Task> front_;
  std::queue<Task> rest_;
};

}  // namespace

bool refine_triangles(Triangulation& triangulation, std::vector<Pedigree>& pedigrees, const RefinementGoal& goal) {
  Refiner refiner(triangulation, pedigrees, goal);
  if (!refiner.refine()) return false;
  for (int sweep = 0; sweep < smoothing_sweeps; ++sweep) refiner.smooth();
  return true;
}

}  // namespace pliant::core
