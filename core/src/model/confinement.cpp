// has_confined_layer of body_mesh.hpp.

#include <algorithm>

#include "math/interruption.hpp"
#include "model/body_mesh.hpp"
#include "model/selection.hpp"

namespace pliant::core {
namespace {

constexpr double least_poisson = 0.445;
constexpr int most_cells = 7;
constexpr double least_stiffening = 30;

/// What a node is fixed to.
struct Backing {
  double modulus = 0;  ///< the greatest there
  int owner = -1;      ///< a number for each hold and each rigid piece
  bool is_on_roller = false;
};

std::vector<Backing> find_backings(ModelBuilder& builder, const MeshedBody& body) {
  std::vector<Backing> backings(body.mesh.node_count());
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    const double modulus = body.is_soft(t) ? plain(builder.materials[body.materials[t]].modulus) : infinity;
    for (const int node : body.mesh.triangles[t]) {
      if (modulus > backings[node].modulus) backings[node] = {modulus, body.pieces[t]};
    }
  }
  int owner = body.piece_count;
  for (const Value& entry : builder.scene["actuators"].entries()) {
    if (entry["type"].text_or("") != "hold" || entry["body"].text_or("") != body.name) continue;
    if (entry["nodes"].is_object() && entry["nodes"]["near"]) continue;  // one node is no face
    for (const int node : select_nodes(builder, body, entry["nodes"])) {
      Backing& own = backings[node];
      own = entry["along"] ? Backing{own.modulus, own.owner, true} : Backing{infinity, owner, own.is_on_roller};
    }
    ++owner;
  }
  return backings;
}

}  // namespace

bool has_confined_layer(ModelBuilder& builder, const MeshedBody& body) {
  const auto is_rubber = [&](int material) { return builder.materials[material].poisson > least_poisson; };
  if (builder.model.is_plane_stress || std::none_of(body.materials.begin(), body.materials.end(), is_rubber))
    return false;
  const std::vector<Backing> backings = find_backings(builder, body);
  // A side is 4 · its cell + its place in the cell.
  const int count = 2 * body.mesh.triangle_count();
  const auto node_of = [&](int side, int end) { return body.cell_corners(side / 4 * 2)[(side + end) % 4]; };
  const Lists<int> sides_from = make_lists<int>(body.mesh.node_count(), [&](const auto& add) {
    for (int side = 0; side < count; ++side) add(node_of(side, 0), side);
  });
  const auto facing = [&](int side) {
    for (const int other : sides_from[node_of(side, 1)]) {
      if (node_of(other, 1) == node_of(side, 0)) return other;
    }
    return -1;
  };
  const auto is_bonded_rubber = [&](int side) {
    const int material = body.materials[side / 4 * 2];
    return body.is_soft(side / 4 * 2) && is_rubber(material) &&
           min(backings[node_of(side, 0)].modulus, backings[node_of(side, 1)].modulus) >
               least_stiffening * builder.materials[material].modulus;
  };

  for (int first = 0; first < count; ++first) {
    heed_interruption();
    if (!is_bonded_rubber(first)) continue;
    const int owner = backings[node_of(first, 0)].owner;
    for (int cells = 1, side = first; cells <= most_cells && side >= 0; ++cells, side = facing(side ^ 2)) {
      // A roller is a plane of symmetry, with as much again beyond it.
      const bool is_mirror = backings[node_of(side ^ 2, 0)].is_on_roller && backings[node_of(side ^ 2, 1)].is_on_roller;
      if (is_mirror && 2 * cells <= most_cells) return true;
      if (!is_bonded_rubber(side ^ 2)) continue;
      if (owner < 0 || owner != backings[node_of(side ^ 2, 0)].owner) return true;
      break;  // one piece or one hold cannot squeeze it
    }
  }
  return false;
}

}  // namespace pliant::core
