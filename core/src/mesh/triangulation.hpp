#pragma once

// A constrained Delaunay triangulation of integer points, by incremental insertion and edge flips (Lawson, 1977). Its
// predicates are exact, so it has no tolerance to tune, and every build makes the same triangles.

#include <cstdint>
#include <vector>

#include "mesh/mesh.hpp"

namespace pliant::core {

using Site = Vector2<std::int64_t>;

/// Keeps the predicates from overflowing.
inline constexpr std::int64_t max_coordinate = 1 << 27;

/// Positive if c is to the left of the line from a to b.
inline std::int64_t orient2d(const Site& a, const Site& b, const Site& c) { return cross(b - a, c - a); }
/// Of the line through `from` and `to`, with neither on it.
bool on_opposite_sides(const Site& from, const Site& to, const Site& a, const Site& b);
inline Vec2 to_vector(const Site& site) { return {static_cast<double>(site.x), static_cast<double>(site.y)}; }
inline Site nearest_site(const Vec2& point) {
  return {static_cast<std::int64_t>(floor(point.x + 0.5)), static_cast<std::int64_t>(floor(point.y + 0.5))};
}

/// Triangle t has the edges 3t, 3t + 1 and 3t + 2, counter-clockwise. An edge has a twin that runs the other way, or
/// else it is on the boundary.
class Triangulation {
 public:
  /// Fills what is on the left of the segments: closed loops, which meet only at sites. A segment that is given both
  /// ways is a cut through the material, and a boundary from either side.
  Triangulation(std::vector<Site> sites, const std::vector<Segment>& segments);

  static int next(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  static int previous(int edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

  [[nodiscard]] int edge_count() const { return count_of(starts_); }
  [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }
  /// -1 on the boundary.
  [[nodiscard]] int twin(int edge) const { return twins_[edge]; }
  /// The edge's start, its end, and the corner across from it.
  [[nodiscard]] Triangle corners(int edge) const {
    return {starts_[edge], starts_[next(edge)], starts_[previous(edge)]};
  }
  [[nodiscard]] std::vector<int> edges_from(int site) const;

  [[nodiscard]] bool has_on_left(int edge, const Site& point) const { return side_of(edge, point) > 0; }
  /// Whether the point is strictly inside the circumcircle of the edge's triangle.
  [[nodiscard]] bool in_circumcircle(int edge, const Site& point) const;
  /// A visibility walk from an edge's triangle. Returns an edge of the triangle that holds the point, or the boundary
  /// edge that is in the way. With a boundary, the point must be within the first triangle's circumcircle.
  [[nodiscard]] int locate(int edge, const Site& point) const;

  /// Adds a site in the edge's triangle, and off the boundary.
  void insert(int edge, const Site& point) { connect(edge, add_site(point)); }
  /// Adds a site in the middle of a boundary edge, unless its triangle is too flat for that.
  bool split(int edge);
  /// The site must stay among its neighbours. Call make_delaunay() afterwards.
  void move(int site, const Site& point) { sites_[site] = point; }
  void make_delaunay();

 private:
  [[nodiscard]] std::int64_t side_of(int edge, const Site& point) const {
    return orient2d(sites_[starts_[edge]], sites_[starts_[next(edge)]], point);
  }
  /// -1 if there is none.
  [[nodiscard]] int edge_between(int from, int to) const;
  [[nodiscard]] std::vector<Segment> edges_across(const Segment& segment) const;

  int add_site(const Site& point);
  /// Makes room for so many, and returns their first edge.
  int add_triangles(int count);
  /// Sets the triangle of an edge, starting at that edge.
  void write(int edge, const Triangle& corners, const std::array<int, 3>& twins);
  void connect(int edge, int site);
  void flip(int edge);
  void legalise(std::vector<int> unchecked);
  void recover_segment(const Segment& segment);
  void keep_left_of(const std::vector<Segment>& segments);

  std::vector<Site> sites_;
  std::vector<int> outgoing_;  ///< per site: an edge that starts there
  std::vector<int> starts_;    ///< per edge
  std::vector<int> twins_;
};

}  // namespace pliant::core
