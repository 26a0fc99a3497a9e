#include "mesh/check.hpp"

#include <algorithm>
#include <utility>

#include "math/interruption.hpp"
#include "mesh/describe.hpp"
#include "mesh/half_edges.hpp"
#include "mesh/overlap.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

using std::to_string;

/// A slit narrower than this part of its edges is a crack. Files with six digits leave gaps that large.
constexpr double crack_width = 1e-4;
/// Products of coordinates below this cannot overflow.
constexpr double max_vertex_coordinate = 1e50;

/// Each check relies on those before it.
class MeshChecker {
 public:
  MeshChecker(Mesh& mesh, std::string path) : mesh_(mesh), path_(std::move(path)) {}

  void run() {
    check_positions();
    check_indices();
    orient_triangles();
    const HalfEdges sides(mesh_);
    check_shared_edges(sides);
    check_all_used(sides);
    check_outline(sides);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw InputError(message, path_); }

  [[nodiscard]] std::string vertex(int node) const {
    return "vertex " + to_string(node) + " at " + describe_point(mesh_.nodes[node]);
  }
  static std::string edge(const Segment& ends) {
    return "the edge between vertices " + to_string(ends[0]) + " and " + to_string(ends[1]);
  }

  void check_positions() const {
    for (int node = 0; node < mesh_.node_count(); ++node) {
      const Vec2& p = mesh_.nodes[node];
      if (abs(p.x) < max_vertex_coordinate && abs(p.y) < max_vertex_coordinate) continue;
      fail("vertex " + to_string(node) + (is_finite(p) ? " is too far away to compute with" : " is not finite") +
           ". Give its position in metres, and check the mesh's scale.");
    }
  }

  void check_indices() const {
    if (mesh_.nodes.empty()) fail("the mesh has no vertices. Give at least three.");
    if (mesh_.triangles.empty()) fail("the mesh has no triangles. Give at least one.");
    for (int t = 0; t < mesh_.triangle_count(); ++t) {
      const Triangle& corners = mesh_.triangles[t];
      for (int k = 0; k < 3; ++k) {
        const int node = corners[k];
        if (node < 0 || node >= mesh_.node_count()) {
          fail("triangle " + to_string(t) + " uses vertex " + to_string(node) +
               ", which is out of range: the vertices are numbered 0 to " + to_string(mesh_.node_count() - 1) + ". " +
               (node == mesh_.node_count() ? "If the indices count from 1, subtract 1 from each."
                                           : "Correct the index, or add the missing vertices."));
        }
        if (node == corners[(k + 1) % 3]) {
          fail("triangle " + to_string(t) + " repeats vertex " + to_string(node) +
               ". Give it three different vertices, or remove it.");
        }
      }
    }
  }

  void orient_triangles() {
    for (int t = 0; t < mesh_.triangle_count(); ++t) {
      Triangle& corners = mesh_.triangles[t];
      const double area = triangle_area(mesh_, t);
      for (int k = 0; k < 3; ++k) {
        const Vec2& a = mesh_.nodes[corners[k]];
        const Vec2& b = mesh_.nodes[corners[(k + 1) % 3]];
        if (2 * abs(area) > norm(b - a) * rounding_allowance(a, b)) continue;
        fail("triangle " + to_string(t) + " at " + describe_point(triangle_centre(mesh_, t)) +
             " has zero area: its vertices " + to_string(corners[0]) + ", " + to_string(corners[1]) + " and " +
             to_string(corners[2]) + " lie on one line. Move one of them, or mesh that part again.");
      }
      if (area < 0) std::swap(corners[1], corners[2]);
    }
  }

  /// Now that all run counter-clockwise, no two triangles may run along an edge in the same direction.
  void check_shared_edges(const HalfEdges& sides) const {
    for (int node = 0; node < mesh_.node_count(); ++node) {
      const HalfEdges::Sides row = sides.from(node);
      const auto* const twice =
          std::adjacent_find(row.begin(), row.end(), [](const auto& a, const auto& b) { return a.to == b.to; });
      if (twice != row.end()) fail_at_edge(sides, {node, twice->to});
    }
  }

  [[noreturn]] void fail_at_edge(const HalfEdges& sides, const Segment& ends) const {
    std::vector<std::pair<int, int>> users;  // the vertex across from the edge, and the triangle
    std::vector<int> triangles;
    for (const HalfEdges::Sides& row : {sides.between(ends[0], ends[1]), sides.between(ends[1], ends[0])}) {
      for (const HalfEdges::Side& side : row) {
        const auto [a, b, c] = mesh_.triangles[side.triangle];
        users.emplace_back(a + b + c - ends[0] - ends[1], side.triangle);
        triangles.push_back(side.triangle);
      }
    }
    std::sort(users.begin(), users.end());
    const auto both = [](int a, int b) { return to_string(a) + " and " + to_string(b); };
    for (std::size_t i = 0; i + 1 < users.size(); ++i) {
      if (users[i].first != users[i + 1].first) continue;
      fail("triangles " + both(users[i].second, users[i + 1].second) +
           " are duplicates: they have the same vertices. Remove one of them.");
    }
    std::sort(triangles.begin(), triangles.end());
    const std::string place =
        edge(ends) + ", at " + describe_point(0.5 * (mesh_.nodes[ends[0]] + mesh_.nodes[ends[1]]));
    if (users.size() > 2) {
      fail("triangles " + to_string(triangles[0]) + ", " + both(triangles[1], triangles[2]) + " all share " + place +
           ". An edge has room for two triangles, not three: remove the one that overlaps.");
    }
    fail("the mesh folds over itself: triangles " + both(triangles[0], triangles[1]) + " lie on the same side of " +
         place + ". Move the vertex that has crossed that edge back, or mesh that part again.");
  }

  void check_all_used(const HalfEdges& sides) const {
    for (int node = 0; node < mesh_.node_count(); ++node) {
      if (sides.from(node).size() > 0) continue;
      fail(vertex(node) + " is unused: no triangle has it. Remove it and renumber the vertices after it, or add the " +
           "missing triangles.");
    }
  }

  /// With the triangles joined soundly, they can overlap only where the boundary shows it.
  void check_outline(const HalfEdges& sides) const {
    const std::vector<Segment> edges = sides.unpaired();
    const auto overlap = find_overlap({mesh_.nodes, edges}, crack_width);
    if (!overlap) return;
    const Segment& first = edges[overlap->edge];
    const Segment& second = edges[overlap->other];
    if (overlap->kind == Overlap::Kind::touching) fail_at_crack(first[0], second);
    if (overlap->kind == Overlap::Kind::crossing) {
      fail("the outline crosses itself at " + describe_point(overlap->place) + ", where " + edge(first) + " meets " +
           edge(second) + ". Move the parts that overlap apart, or mesh them as one shape.");
    }
    fail("triangle " + to_string(sides.between(first[0], first[1]).begin()->triangle) +
         " overlaps another part of the mesh at " + describe_point(overlap->place) +
         ". Remove the part that lies on top, or mesh the two as one shape.");
  }

  [[noreturn]] void fail_at_crack(int node, const Segment& ends) const {
    const double near = 2 * crack_width * norm(mesh_.nodes[ends[1]] - mesh_.nodes[ends[0]]);
    for (const int twin : ends) {
      if (norm(mesh_.nodes[twin] - mesh_.nodes[node]) > near) continue;
      fail("vertices " + to_string(min(node, twin)) + " and " + to_string(max(node, twin)) + " are coincident, at " +
           describe_point(mesh_.nodes[node]) + ", which leaves a crack. Merge them into one vertex; for a real slit, " +
           "leave a gap between its sides.");
    }
    fail(vertex(node) + " lies on " + edge(ends) + " without being part of it, which leaves a crack. Split that " +
         "edge's triangle at the vertex; for a real slit, leave a gap between its sides.");
  }

  Mesh& mesh_;
  std::string path_;
};

/// Whether two triangles are cut from one quadrilateral as a pixel is, along either diagonal.
bool is_in_pixel_order(const Triangle& lower, const Triangle& upper) {
  return (upper[0] == lower[0] && upper[1] == lower[2]) || (upper[0] == lower[1] && upper[2] == lower[2]);
}

/// Turns their lists of corners until they are. Returns false if they share no side.
bool put_in_pixel_order(Triangle& lower, Triangle& upper) {
  for (int turn = 1; turn <= 9 && !is_in_pixel_order(lower, upper); ++turn) {
    upper = {upper[1], upper[2], upper[0]};
    if (turn % 3 == 0) lower = {lower[1], lower[2], lower[0]};
  }
  return is_in_pixel_order(lower, upper);
}

/// Up to the digits that a file is likely to have.
bool is_rectangle(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
  constexpr double tolerance = 1e-3;
  const double width = norm(b - a);
  const double height = norm(d - a);
  return norm((c - d) - (b - a)) <= tolerance * min(width, height) &&
         abs(dot(b - a, d - a)) <= tolerance * width * height;
}

}  // namespace

void check_mesh(Mesh& mesh, const std::string& path) { MeshChecker(mesh, path).run(); }

void pair_triangles(Mesh& mesh, const std::string& path) {
  const std::vector<Vec2>& x = mesh.nodes;
  for (int t = 0; t < mesh.triangle_count(); t += 2) {
    heed_interruption();
    if (t + 1 < mesh.triangle_count()) {
      Triangle& lower = mesh.triangles[t];
      Triangle& upper = mesh.triangles[t + 1];
      if (put_in_pixel_order(lower, upper) && is_rectangle(x[lower[0]], x[lower[1]], x[upper[1]], x[upper[2]]))
        continue;
    }
    const Vec2 place = triangle_centre(mesh, t);
    throw InputError("says that triangles 2k and 2k + 1 are the halves of a rectangle, but triangle " +
                         std::to_string(t) + ", at " + describe_point(place) +
                         ", makes none with the next. Remove it, and the mesh gets six-node triangles.",
                     path, 0, std::array{place.x, place.y});
  }
}

}  // namespace pliant::core
