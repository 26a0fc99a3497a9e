// pair_triangles of check.hpp.

#include "math/interruption.hpp"
#include "mesh/check.hpp"
#include "mesh/describe.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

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
