#include "output/outline.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "mesh/boundary.hpp"
#include "mesh/half_edges.hpp"
#include "output/text.hpp"

namespace pliant::output {
namespace {

using core::Boundary;
using core::Mesh;
using core::Vec2;

constexpr double millimetres = 1000;

Mesh mesh_in_millimetres(const Layout::Body& body) {
  Mesh mesh{{}, body.triangles};
  for (const auto& [x, y] : body.nodes) mesh.nodes.push_back({millimetres * x, millimetres * y});
  return mesh;
}

/// Splits non-manifold vertices: each fan of triangles round one gets its own node, a little way into the fan.
Mesh parted_at_hinges(const Layout::Body& body) {
  const Mesh mesh = mesh_in_millimetres(body);
  const core::HalfEdges sides(mesh);
  Mesh parted = mesh;
  for (const int hinge : core::find_boundary(mesh).hinges) {
    for (const core::HalfEdges::Side& first : sides.from(hinge)) {
      if (sides.between(first.to, hinge).size() > 0) continue;  // A fan starts at the boundary.
      const int copy = parted.node_count();
      parted.nodes.push_back(mesh.nodes[hinge] +
                             0.02 * (core::triangle_centre(mesh, first.triangle) - mesh.nodes[hinge]));
      for (auto next = sides.between(hinge, first.to); next.size() > 0;) {
        const auto [to, triangle] = *next.begin();
        const auto [a, b, c] = mesh.triangles[triangle];
        std::replace(parted.triangles[triangle].begin(), parted.triangles[triangle].end(), hinge, copy);
        next = sides.between(hinge, a + b + c - hinge - to);
      }
    }
  }
  // The hinges themselves are now unused, and a mesh may have no such node.
  Mesh result;
  std::vector<int> numbers(parted.nodes.size(), -1);
  for (core::Triangle triangle : parted.triangles) {
    for (int& node : triangle) {
      if (numbers[node] < 0) {
        numbers[node] = result.node_count();
        result.nodes.push_back(parted.nodes[node]);
      }
      node = numbers[node];
    }
    result.triangles.push_back(triangle);
  }
  return result;
}

/// Drops collinear points, so that a cutter does not pause along a straight side.
std::string loop_path(const Mesh& mesh, const Boundary& boundary, const core::Range& loop, const Vec2& top_left) {
  std::string path;
  for (int k = 0; k < loop.count; ++k) {
    const Vec2 before = mesh.nodes[boundary.edges[loop.first + (k + loop.count - 1) % loop.count][0]];
    const auto [here, after] = boundary.edges[loop.first + k];
    const Vec2 in = mesh.nodes[here] - before;
    const Vec2 out = mesh.nodes[after] - mesh.nodes[here];
    if (std::abs(cross(in, out)) <= 1e-9 * dot(in, out)) continue;
    path += (path.empty() ? "M" : "L") + decimal(mesh.nodes[here].x - top_left.x, 6) + ' ' +
            decimal(top_left.y - mesh.nodes[here].y, 6);
  }
  return path + 'Z';
}

struct Corner {
  Vec2 at;
  double z;
};

std::string little_endian(std::uint32_t bits) {
  return {static_cast<char>(bits), static_cast<char>(bits >> 8), static_cast<char>(bits >> 16),
          static_cast<char>(bits >> 24)};
}

/// A face of binary STL, from its normal and then its corners, counter-clockwise as seen from outside.
std::string stl_face(std::initializer_list<Corner> vectors) {
  std::string bytes;
  for (const auto& [at, z] : vectors) {
    for (const double value : {at.x, at.y, z})
      bytes += little_endian(std::bit_cast<std::uint32_t>(static_cast<float>(value)));
  }
  return bytes.append(2, '\0');
}

std::string stl_file(const std::string& faces) {
  constexpr std::size_t face_bytes = 50;
  std::string header = "Pliant design, in millimetres";  // One that starts with "solid" would be taken for text.
  header.resize(80, ' ');
  return header + little_endian(faces.size() / face_bytes) + faces;
}

}  // namespace

int count_hinges(const Layout::Body& body) {
  return static_cast<int>(core::find_boundary(mesh_in_millimetres(body)).hinges.size());
}

std::string outline_svg(const std::vector<Layout::Body>& bodies, const std::string& title) {
  core::Bounds bounds;
  for (const Layout::Body& body : bodies) {
    for (const Vec2& node : mesh_in_millimetres(body).nodes) bounds.add(node);
  }
  const std::string width = decimal(bounds.high.x - bounds.low.x, 6);
  const std::string height = decimal(bounds.high.y - bounds.low.y, 6);
  std::string svg = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" +
                    width + "mm\" height=\"" + height + "mm\" viewBox=\"0 0 " + width + ' ' + height +
                    "\" overflow=\"visible\">\n<title>" + xml_text(title) + "</title>\n";
  for (const Layout::Body& body : bodies) {
    const Mesh mesh = parted_at_hinges(body);
    const Boundary boundary = core::find_boundary(mesh);
    svg += R"(<path fill="none" fill-rule="evenodd" stroke="#000" stroke-width="0.1" d=")";
    for (const Boundary::Loop& loop : boundary.loops)
      svg += loop_path(mesh, boundary, loop.edges, {bounds.low.x, bounds.high.y});
    svg += "\"><title>" + xml_text(body.name) + "</title></path>\n";
  }
  return svg + "</svg>\n";
}

std::string extruded_stl(const std::vector<Layout::Body>& bodies, double depth) {
  const double top = millimetres * depth;
  std::string faces;
  for (const Layout::Body& body : bodies) {
    const Mesh mesh = parted_at_hinges(body);
    const std::vector<Vec2>& at = mesh.nodes;
    for (const auto& [a, b, c] : mesh.triangles) {
      faces += stl_face({{{}, 1}, {at[a], top}, {at[b], top}, {at[c], top}});
      faces += stl_face({{{}, -1}, {at[a], 0}, {at[c], 0}, {at[b], 0}});
    }
    for (const auto& [a, b] : core::find_boundary(mesh).edges) {
      const Vec2 along = (at[b] - at[a]) / norm(at[b] - at[a]);
      const Corner outward{{along.y, -along.x}, 0};
      faces += stl_face({outward, {at[a], 0}, {at[b], 0}, {at[b], top}});
      faces += stl_face({outward, {at[a], 0}, {at[b], top}, {at[a], top}});
    }
  }
  return stl_file(faces);
}

std::string revolved_stl(const std::vector<Layout::Body>& bodies) {
  constexpr int sectors = 128;  // A chord is then within 0.03 % of its radius.
  std::string faces;
  for (const Layout::Body& body : bodies) {
    const Mesh mesh = parted_at_hinges(body);
    const auto is_on_axis = [&](int node) { return mesh.nodes[node].x < 1e-6 * millimetres * body.element_size; };
    const auto heading = [](double sector) {
      const double angle = 2 * core::pi * std::fmod(sector, sectors) / sectors;
      return Vec2{std::cos(angle), std::sin(angle)};
    };
    const auto corner = [&](int node, int sector) {
      return Corner{is_on_axis(node) ? Vec2{} : mesh.nodes[node].x * heading(sector), mesh.nodes[node].y};
    };
    for (const auto& [a, b] : core::find_boundary(mesh).edges) {
      const Vec2 along = (mesh.nodes[b] - mesh.nodes[a]) / norm(mesh.nodes[b] - mesh.nodes[a]);
      for (int k = 0; k < sectors; ++k) {
        const Corner outward{along.y * heading(k + 0.5), -along.x};
        if (!is_on_axis(a)) faces += stl_face({outward, corner(a, k), corner(a, k + 1), corner(b, k + 1)});
        if (!is_on_axis(b)) faces += stl_face({outward, corner(a, k), corner(b, k + 1), corner(b, k)});
      }
    }
  }
  return stl_file(faces);
}

}  // namespace pliant::output
