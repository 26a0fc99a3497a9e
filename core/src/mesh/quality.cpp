// The warnings of check.hpp.

#include "mesh/check.hpp"
#include "mesh/describe.hpp"

namespace pliant::core {
namespace {

constexpr int sliver_degrees = 5;
constexpr int largest_size_ratio = 10;
/// A body with at most this many elements across is too coarse. Chamber walls mostly stretch, so they need fewer.
constexpr int coarse_beam = 3;
constexpr int coarse_wall = 2;
/// Keeps a mesh that is exactly at a limit on the same side of it wherever it is put.
constexpr double slack = 1 + 1e-6;

std::string triangle_at(const Mesh& mesh, int triangle) {
  return "triangle " + std::to_string(triangle) + " at " + describe_point(triangle_centre(mesh, triangle));
}

double sine_of_smallest_angle(const Mesh& mesh, int triangle) {
  const auto [i, j, k] = mesh.triangles[triangle];
  const double a = norm(mesh.nodes[j] - mesh.nodes[i]);
  const double b = norm(mesh.nodes[k] - mesh.nodes[j]);
  const double c = norm(mesh.nodes[i] - mesh.nodes[k]);
  return 2 * triangle_area(mesh, triangle) / max(a * b, max(b * c, c * a));
}

std::string sliver_warning(const Mesh& mesh) {
  const double limit = sin(sliver_degrees * pi / 180) / slack;
  int count = 0;
  int worst = 0;
  double least = infinity;
  for (int t = 0; t < mesh.triangle_count(); ++t) {
    const double sine = sine_of_smallest_angle(mesh, t);
    if (sine >= limit) continue;
    ++count;
    if (sine * slack < least) {
      least = sine;
      worst = t;
    }
  }
  if (count == 0) return "";
  const std::string angle = "an angle under " + std::to_string(sliver_degrees) + " degrees";
  return (count == 1 ? triangle_at(mesh, worst) + " is a sliver, with " + angle
                     : std::to_string(count) + " triangles are slivers, with " + angle + "; the worst is " +
                           triangle_at(mesh, worst)) +
         ". Slivers are too stiff and slow the solver: use elements that are about as wide as they are long.";
}

std::string size_ratio_warning(const Mesh& mesh) {
  int smallest = 0;
  int largest = 0;
  for (int t = 1; t < mesh.triangle_count(); ++t) {
    const double area = triangle_area(mesh, t);
    if (area * slack < triangle_area(mesh, smallest)) smallest = t;
    if (area > triangle_area(mesh, largest) * slack) largest = t;
  }
  const double small = sqrt(2 * triangle_area(mesh, smallest));
  const double large = sqrt(2 * triangle_area(mesh, largest));
  if (large <= largest_size_ratio * small * slack) return "";
  return "element sizes differ by more than " + std::to_string(largest_size_ratio) + " : 1, from " +
         describe_length(small) + " (" + triangle_at(mesh, smallest) + ") to " + describe_length(large) + " (" +
         triangle_at(mesh, largest) + "). Tiny elements slow every step: mesh it more evenly if you can.";
}

}  // namespace

std::vector<std::string> quality_warnings(const Mesh& mesh) {
  std::vector<std::string> warnings{sliver_warning(mesh), size_ratio_warning(mesh)};
  std::erase(warnings, "");
  return warnings;
}

double elements_across(const Mesh& mesh, const Boundary& boundary) {
  // The thickness t of a band with this area and perimeter. A band of length L has the area t L, and the perimeter
  // 2 L + 2 t χ, where Euler's χ counts its pieces less its holes: 1 for a beam, 0 for a ring.
  const double area = mesh_area(mesh);
  const double half_perimeter = boundary_edge_lengths(mesh.nodes, boundary).total / 2;
  const double euler = static_cast<double>(boundary.loops.size()) - 2 * static_cast<double>(boundary.chambers.size());
  const double thickness = 2 * area / (half_perimeter + sqrt(max(0.0, square(half_perimeter) - 4 * euler * area)));
  return thickness / sqrt(2 * area / mesh.triangle_count());
}

std::string coarseness_warning(const Mesh& mesh, const Boundary& boundary, bool pixels) {
  const double across = elements_across(mesh, boundary);
  if (!(across <= (boundary.chambers.empty() ? coarse_beam : coarse_wall) + 0.01)) return "";
  const int count = max(1, static_cast<int>(floor(across + 0.5)));
  return "is too coarse to bend well: with only about " + std::to_string(count) +
         (count == 1 ? " element" : " elements") +
         " through its thickness it will be much too stiff. Even with 8 a beam is 4 to 9 % too stiff. " +
         R"(Remove its "order": 1, or )" + (pixels ? R"(raise "refine" in its pixels.)" : "mesh it more finely.");
}

}  // namespace pliant::core
