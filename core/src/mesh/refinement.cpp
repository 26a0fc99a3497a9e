#include "mesh/refinement.hpp"

#include <queue>

#include "math/interruption.hpp"

namespace pliant::core {
namespace {

/// Bounds on a circumradius: relative to the target size, and to the shortest edge, which gives a least angle of 26°.
constexpr double max_radius = 0.75;
constexpr double max_radius_edge_ratio = 1.14;
/// How much longer than an edge the next ones may be.
constexpr double grading = 1.5;
constexpr int smoothing_sweeps = 4;

/// The mean ratio, 4√3 A / Σ l²: 1 for an equilateral triangle, and negative for an inverted one.
double shape_quality(const Vec2& a, const Vec2& b, const Vec2& c) {
  return sqrt(12.0) * cross(b - a, c - a) / (squared_norm(b - a) + squared_norm(c - b) + squared_norm(a - c));
}

class Refiner {
 public:
  Refiner(Triangulation& mesh, std::vector<SiteOrigin>& origins, const RefinementGoal& goal)
      : mesh_(mesh), origins_(origins), goal_(goal) {}

  bool refine() {
    for (int edge = 0; edge < mesh_.edge_count(); edge += 3) enqueue_if_bad(edge);
    while (!front_.empty() || !rest_.empty()) {
      heed_interruption();
      if (mesh_.edge_count() / 3 > goal_.max_triangles) return false;
      std::queue<BadTriangle>& queue = front_.empty() ? rest_ : front_;
      const BadTriangle bad = queue.front();
      queue.pop();
      if (mesh_.corners(bad.edge) == bad.corners) refine_triangle(bad);
    }
    return true;
  }

  /// Smart Laplacian smoothing: moves each inner site to its neighbours' mean, unless its worst triangle gets worse.
  void smooth() {
    for (int site = 0; site < count_of(origins_); ++site) {
      if (origins_[site].side >= 0) continue;
      heed_interruption();
      const std::vector<int> spokes = mesh_.edges_from(site);
      Vec2 sum;
      for (const int spoke : spokes) sum += end(spoke);
      const Site mean = nearest_site(sum / static_cast<double>(spokes.size()));
      if (worst_quality(spokes, to_vector(mean)) >= worst_quality(spokes, at(site))) mesh_.move(site, mean);
    }
    mesh_.make_delaunay();
  }

 private:
  /// A triangle that is too large or too skinny, identified by its shortest edge.
  struct BadTriangle {
    int edge;
    Triangle corners;
    bool is_skinny;
  };

  [[nodiscard]] Vec2 at(int site) const { return to_vector(mesh_.sites()[site]); }
  [[nodiscard]] Vec2 start(int edge) const { return at(mesh_.corners(edge)[0]); }
  [[nodiscard]] Vec2 end(int edge) const { return at(mesh_.corners(edge)[1]); }
  [[nodiscard]] double length(int edge) const { return norm(end(edge) - start(edge)); }

  [[nodiscard]] double size_at(const Vec2& point) const { return goal_.field ? goal_.field->at(point) : goal_.size; }

  [[nodiscard]] double worst_quality(const std::vector<int>& spokes, const Vec2& hub) const {
    double worst = 1;
    for (const int spoke : spokes) {
      const Triangle corners = mesh_.corners(spoke);
      worst = min(worst, shape_quality(hub, at(corners[1]), at(corners[2])));
    }
    return worst;
  }

  /// How far the circumcentre is to the left of the edge, in lengths of that edge.
  [[nodiscard]] double centre_height(int edge) const {
    const auto [a, b, c] = mesh_.corners(edge);
    const std::vector<Site>& sites = mesh_.sites();
    return dot(at(a) - at(c), at(b) - at(c)) / (2 * static_cast<double>(orient2d(sites[a], sites[b], sites[c])));
  }

  [[nodiscard]] bool spans_sharp_corner(const Triangle& corners) const {
    const int first = origins_[corners[0]].side;
    const int second = origins_[corners[1]].side;
    return first >= 0 && second >= 0 && (goal_.sharp_with[first] == second || goal_.sharp_with[second] == first);
  }

  void enqueue_if_bad(int edge) {
    for (const int other : {Triangulation::next(edge), Triangulation::previous(edge)}) {
      if (length(other) < length(edge)) edge = other;
    }
    const Triangle corners = mesh_.corners(edge);
    const double shortest = length(edge);
    const double ratio = sqrt(0.25 + square(centre_height(edge)));
    const double size = size_at((at(corners[0]) + at(corners[1]) + at(corners[2])) / 3.0);
    const bool is_skinny =
        ratio > max_radius_edge_ratio &&
        (goal_.field ? shortest > size / 3 : shortest > goal_.shortest && !spans_sharp_corner(corners));
    if (!is_skinny && ratio * shortest <= max_radius * size) return;
    // Building on edges that are short enough already lays the triangles in rows, from the outline inwards.
    (shortest <= 2 * max_radius * size ? front_ : rest_).push({edge, corners, is_skinny});
  }

  /// A boundary edge of the point's Delaunay cavity that subtends more than about 104° at the point, or -1.
  [[nodiscard]] int encroached_edge(int home, const Site& point) const {
    for (std::vector<int> cavity{home, Triangulation::next(home), Triangulation::previous(home)}; !cavity.empty();) {
      const int edge = cavity.back();
      const int twin = mesh_.twin(edge);
      cavity.pop_back();
      if (twin < 0) {
        const Vec2 a = start(edge) - to_vector(point);
        const Vec2 b = end(edge) - to_vector(point);
        if (dot(a, b) <= -0.25 * norm(a) * norm(b)) return edge;
      } else if (mesh_.in_circumcircle(twin, point)) {
        cavity.push_back(Triangulation::next(twin));
        cavity.push_back(Triangulation::previous(twin));
      }
    }
    return -1;
  }

  /// The apex of a well-shaped triangle on the edge, but no further out than the present triangle's circumcentre.
  [[nodiscard]] Site off_centre(int edge) const {
    const Vec2 a = start(edge);
    const Vec2 b = end(edge);
    const double size = size_at(0.5 * (a + b) + 0.4 * perpendicular(b - a));
    const double leg = clamp(size / length(edge), 0.8, goal_.field ? infinity : grading);
    return nearest_site(0.5 * (a + b) + min(sqrt(square(leg) - 0.25), centre_height(edge)) * perpendicular(b - a));
  }

  void refine_triangle(const BadTriangle& bad) {
    const Site point = off_centre(bad.edge);
    if (!mesh_.in_circumcircle(bad.edge, point)) return;  // by rounding
    const int home = mesh_.locate(bad.edge, point);
    const bool is_blocked = mesh_.twin(home) < 0 && !mesh_.has_on_left(home, point);
    const int obstacle = is_blocked ? home : encroached_edge(home, point);
    if (obstacle < 0) {
      insert(home, point);
    } else if (!goal_.field && bad.is_skinny && length(obstacle) > goal_.shortest && split(obstacle)) {
      front_.push(bad);
    } else {
      return;
    }
    for (const int edge : mesh_.edges_from(count_of(origins_) - 1)) enqueue_if_bad(edge);
  }

  void insert(int edge, const Site& point) {
    SiteOrigin origin{.parents = mesh_.corners(edge)};
    const auto corner = [&](int k) { return mesh_.sites()[origin.parents[k % 3]]; };
    const auto whole = static_cast<double>(orient2d(corner(0), corner(1), corner(2)));
    for (int k = 0; k < 3; ++k) {
      origin.weights[k] = static_cast<double>(orient2d(point, corner(k + 1), corner(k + 2))) / whole;
    }
    origins_.push_back(origin);
    mesh_.insert(edge, point);
  }

  bool split(int edge) {
    const SiteOrigin from = origins_[mesh_.corners(edge)[0]];
    const double to = origins_[mesh_.corners(edge)[1]].along;
    if (!mesh_.split(edge)) return false;
    origins_.push_back({from.side, (from.along + (to > 0 ? to : 1)) / 2});
    return true;
  }

  Triangulation& mesh_;
  std::vector<SiteOrigin>& origins_;
  const RefinementGoal& goal_;
  std::queue<BadTriangle> front_;
  std::queue<BadTriangle> rest_;
};

}  // namespace

bool refine_triangles(Triangulation& triangulation, std::vector<SiteOrigin>& origins, const RefinementGoal& goal) {
  Refiner refiner(triangulation, origins, goal);
  if (!refiner.refine()) return false;
  for (int sweep = 0; sweep < smoothing_sweeps; ++sweep) refiner.smooth();
  return true;
}

}  // namespace pliant::core
