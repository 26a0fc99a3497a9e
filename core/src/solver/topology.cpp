#include "solver/topology.hpp"

#include <algorithm>
#include <utility>

#include "math/interruption.hpp"
#include "physics/elements.hpp"
#include "physics/syringe.hpp"

namespace pliant::core {
namespace {

void link_elements(const Model& model, Incidence& incidence) {
  const int count = model.elements.count();
  const Elements& elements = model.elements;
  const auto size_of = [&](int e) { return elements.is_general() ? elements.stencils[e].size : 3; };
  const auto node_of = [&](int e, int k) {
    return elements.is_general() ? elements.stencils[e].nodes[k] : elements.nodes[k][e];
  };
  incidence.corners = make_lists<int>(model.point_count(), [&](const auto& add) {
    for (int k = 0; k < elements.widest; ++k) {
      for (int e = 0; e < count; ++e) {
        if (k < size_of(e)) add(node_of(e, k), k * count + e);
      }
    }
  });
  if (model.solver.is_matrix_free()) return;

  std::vector<Edge> links;
  std::vector<int> starts;
  std::vector<int> sides;
  std::vector<std::pair<int, int>> around;  // the other end, and the side
  for (int a = 0; a < model.point_count(); ++a) {
    heed_interruption();
    around.clear();
    for (const int corner : incidence.corners[a]) {
      const int e = corner % count;
      const int k = corner / count;
      for (int s = 0; s < Stencil::side_count(size_of(e)); ++s) {
        const auto [from, to] = Stencil::side(s);
        if (from == k && node_of(e, to) > a) around.emplace_back(node_of(e, to), 2 * (s * count + e));
        if (to == k && node_of(e, from) > a) around.emplace_back(node_of(e, from), 2 * (s * count + e) + 1);
      }
    }
    std::sort(around.begin(), around.end());
    int last = a;
    for (const auto& [b, side] : around) {
      if (std::exchange(last, b) != b) {
        links.push_back({a, b});
        starts.push_back(static_cast<int>(sides.size()));
      }
      sides.push_back(side);
    }
  }
  starts.push_back(static_cast<int>(sides.size()));

  incidence.links_at = make_lists<int>(model.point_count(), [&](const auto& add) {
    for (int link = 0; link < static_cast<int>(links.size()); ++link) {
      add(links[link].a, link);
      add(links[link].b, link);
    }
  });
  incidence.links = std::move(links);
  incidence.sides = {std::move(starts), std::move(sides)};
}

/// A factor that is behind by the angle θ adds about 2 (μ + λ) θ² per area to the stiffness against turning.
/// That is negligible while it is a thousandth of what inertia gives.
double negligible_turn(const Model& model, const Body& body, double length) {
  if (model.integrator == Integrator::statics) return 0;
  double stiffness = 0;
  double mass = 0;
  for (int e = body.elements.first; e < body.elements.end(); ++e) {
    stiffness += 2 * model.elements.area[e] * (model.elements.mu[e] + model.elements.lambda[e]);
  }
  for (int node = body.nodes.first; node < body.nodes.end(); ++node) mass += model.points.mass[node];
  return sqrt(1e-3 * mass * square(length / model.dt) / 12 / stiffness);
}

void find_rotors(const Model& model, Topology& topology) {
  const PointTable& points = model.points;
  std::vector<Rotor> rotors;
  std::vector<int> rotor_of(model.point_count(), -1);
  for (const AffineBody& piece : model.pieces) {
    for (const int anchor : piece.anchors) rotor_of[anchor] = static_cast<int>(rotors.size());
    rotors.push_back({piece.anchors[0], piece.anchors[1]});
  }
  for (const Body& body : model.bodies) {
    const Role* roles = &points.role[body.nodes.first];
    if (std::count(roles, roles + body.nodes.count, Role::held) > 1) continue;
    const auto furthest_from = [&](int origin) {
      int best = origin;
      const auto distance = [&](int node) { return squared_norm(points.rest[node] - points.rest[origin]); };
      for (int node = body.nodes.first; node < body.nodes.end(); ++node) {
        if (distance(node) > distance(best)) best = node;
      }
      return best;
    };
    const int tail = furthest_from(body.nodes.first);
    const int head = furthest_from(tail);
    for (int node = body.nodes.first; node < body.nodes.end(); ++node) {
      if (points.piece[node] < 0) rotor_of[node] = static_cast<int>(rotors.size());
    }
    rotors.push_back({tail, head, negligible_turn(model, body, norm(points.rest[head] - points.rest[tail]))});
  }
  topology.rotor_points = make_lists<int>(static_cast<int>(rotors.size()), [&](const auto& add) {
    for (int point = 0; point < model.point_count(); ++point) {
      if (rotor_of[point] >= 0 && points.role[point] == Role::free) add(rotor_of[point], point);
    }
  });
  topology.rotors = std::move(rotors);
}

Rounding single_rounding(const Model& model) {
  const Elements& elements = model.elements;
  Rounding rounding;
  double soft_area = 0;
  for (const Body& body : model.bodies) {
    for (int e = body.elements.first; e < body.elements.end() - body.pieces.count; ++e) {
      const double stiffness = elements.area[e] * (2 * elements.mu[e] + abs(elements.lambda[e]));
      const double steepness = sqrt(squared_norm(ElementView::matrix_at(elements.inverse_rest, e)));
      rounding.energy += 0x1p-22 * stiffness;
      rounding.force = max(rounding.force, 0x1p-21 * stiffness * steepness);
      soft_area += elements.area[e];
    }
  }
  rounding.length = 0x1p-23 * sqrt(soft_area);
  return rounding;
}

}  // namespace

Incidence::Incidence(const Model& model) { link_elements(model, *this); }

Topology::Topology(const Model& model, Incidence incidence)
    : Incidence(std::move(incidence)),
      carried_index(model.point_count(), -1),
      mobility(model.point_count()),
      surface(model) {
  if (!model.solver.is_matrix_free()) find_rotors(model, *this);
  for (int i = 0; i < model.carried.size(); ++i) carried_index[model.carried[i].node] = i;

  const Array<Role>& role = model.points.role;
  constrained_links = indices_where(
      links.size(), [&](int link) { return role[links[link].a] != Role::free || role[links[link].b] != Role::free; });
  const Array<Tendon<double>>& tendons = all<Tendon>(model.actuators);
  stiff_tendons = indices_where(tendons.size(), [&](int t) { return tendons[t].stiffness > 0; });
  for (int i = 0; i < model.point_count(); ++i) {
    if (role[i] != Role::held && model.points.drive[i] < 0) mobility[i] = {1, 1};
  }
  const Elements& elements = model.elements;
  for (int e = 0; e < elements.count(); ++e) {
    energy_scale += elements.area[e] * (elements.mu[e] + abs(elements.lambda[e]));
    greatest_stiffness = max(greatest_stiffness, 2 * elements.mu[e] + abs(elements.lambda[e]));
  }
  model.actuators.for_each([&](const auto& actuator) {
    if constexpr (requires { actuator.stiffness; }) greatest_stiffness = max(greatest_stiffness, actuator.stiffness);
  });
  for (const Syringe& syringe : model.syringes) {
    greatest_stiffness =
        max(greatest_stiffness, syringe.stiffness * area_of(model, syringe.chambers, model.points.rest));
  }
  if (model.solver.is_single()) single = single_rounding(model);
}

}  // namespace pliant::core
