#include "assembly/topology.hpp"

#include <algorithm>
#include <utility>

#include "assembly/reduction.hpp"
#include "math/interruption.hpp"
#include "terms/still_step.hpp"

namespace pliant::core {
namespace {

/// Calls visit(a, b, slot) for each fixed slot: of the Hessian, or with a = b of the gradient.
void for_each_slot(const Model& model, bool of_hessian, const auto& visit) {
  int first = 0;
  for_each_mesh_term(model, [&]<class Kind>(const Kind& term) {
    const int count = term.range.count;
    const SlotLayout layout = of_hessian ? hessian_layout<Kind>(count) : SlotLayout{1, count, term.width * count};
    for (int i = 0, k = 0; i < term.width; ++i) {
      for (int j = i; j < (of_hessian ? term.width : i + 1); ++j, ++k) {
        heed_interruption();
        for (int row = 0; row < count; ++row)
          visit(term.node(model, row, i), term.node(model, row, j),
                first + row * layout.row_stride + k * layout.stride);
      }
    }
    first += layout.size;
  });
}

Lists<int> slots_of_points(const Model& model, bool of_hessian) {
  return make_lists<int>(model.point_count(), [&](const auto& add) {
    for_each_slot(model, of_hessian, [&](int a, int b, int slot) {
      if (a == b) add(a, slot);
    });
  });
}

void find_links(const Model& model, Incidence& incidence) {
  using Entry = std::pair<int, int>;  // the other end, and the slot
  Lists<Entry> entries = make_lists<Entry>(model.point_count(), [&](const auto& add) {
    for_each_slot(model, true, [&](int a, int b, int slot) {
      if (a != b) add(min(a, b), {max(a, b), 2 * slot + (a > b ? 1 : 0)});
    });
  });
  std::vector<Edge> links;
  std::vector<int> starts;
  for (int a = 0; a < model.point_count(); ++a) {
    heed_interruption();
    std::sort(entries.items.data() + entries.starts[a], entries.items.data() + entries.starts[a + 1]);
    for (int i = entries.starts[a]; i < entries.starts[a + 1]; ++i) {
      if (i > entries.starts[a] && entries.items[i].first == links.back().b) continue;
      links.push_back({a, entries.items[i].first});
      starts.push_back(i);
    }
  }
  starts.push_back(entries.items.size());
  incidence.links = std::move(links);
  incidence.link_slots = {std::move(starts), mapped(entries.items, [](const Entry& entry) { return entry.second; })};
}

/// Reads the sparsity of the terms that always act off their own rows.
void find_extra_links(const Model& model, Topology& topology) {
  std::vector<Edge> links;
  int slots = 0;
  const auto link = [&](int a, int b) PLIANT_OUTLINE {
    reduce(model, topology, a, b, {}, [&](int p, int q, const Mat2& /*part*/) {
      if (p != q && model.points.role[q] == Role::free) links.push_back({p, q});
      ++slots;
    });
  };
  for (const int i : topology.constrained_links) link(topology.links[i].a, topology.links[i].b);
  const StillStep still(model, topology.surface, model.points.rest);
  const auto on_gradient = [&](int /*point*/, const Vec2& /*value*/) { ++slots; };
  const auto on_block = [&](int a, int b, const Mat2& /*block*/) { link(a, b); };
  SinkOf<double, decltype(on_gradient), decltype(on_block)> sink{on_gradient, on_block};
  for_each_coupling_term(still.step, [&](const auto& term) {
    for (int row = 0; row < term.rows(still.step); ++row) {
      slots = 0;
      term.add(still.step, row, sink);
      topology.widest_row = max(topology.widest_row, slots);
    }
  });
  topology.extra_links = std::move(links);
}

/// A factor that is behind by the angle θ adds about 2 (μ + λ) θ² per area to the stiffness against turning.
/// That is negligible while it is a thousandth of what inertia gives.
double negligible_turn(const Model& model, const Body& body, double stiffness, double length) {
  if (model.integrator == Integrator::statics) return 0;
  return sqrt(1e-3 * mass_of(model, body) * square(length / model.dt) / 12 / stiffness);
}

void find_rotors(const Model& model, Topology& topology) {
  const PointTable& points = model.points;
  std::vector<Rotor> rotors;
  std::vector<int> rotor_of(model.point_count(), -1);
  for (const AffineBody& piece : model.pieces) {
    for (const int anchor : piece.anchors) rotor_of[anchor] = count_of(rotors);
    rotors.push_back({piece.anchors[0], piece.anchors[1]});
  }
  const Elements& elements = model.elements;
  std::vector<double> stiffnesses(model.bodies.size());
  for (int e = 0; e < elements.count(); ++e) {
    stiffnesses[points.body[elements.nodes[0][e]]] += 2 * elements.area[e] * (elements.mu[e] + elements.lambda[e]);
  }
  std::vector<int> guided(model.bodies.size());
  for (const Guided& own : model.guided) ++guided[points.body[own.node]];
  for (const Body& body : model.bodies) {
    const Role* roles = &points.role[body.nodes.first];
    if (std::count(roles, roles + body.nodes.count, Role::held) + guided[points.body[body.nodes.first]] > 1) continue;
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
      if (points.piece[node] < 0) rotor_of[node] = count_of(rotors);
    }
    const double length = norm(points.rest[head] - points.rest[tail]);
    rotors.push_back({tail, head, negligible_turn(model, body, stiffnesses[points.body[tail]], length)});
  }
  topology.rotor_points = make_lists<int>(count_of(rotors), [&](const auto& add) {
    for (int point = 0; point < model.point_count(); ++point) {
      if (rotor_of[point] >= 0 && points.role[point] == Role::free) add(rotor_of[point], point);
    }
  });
  topology.rotors = std::move(rotors);
}

/// A free node's weight is its share of its body's mass, over that body's area and the number of bodies that move.
void weigh_errors(const Model& model, Topology& topology) {
  const PointTable& points = model.points;
  std::vector<double> areas(model.bodies.size());
  for (int e = 0; e < model.elements.count(); ++e)
    areas[points.body[model.elements.nodes[0][e]]] += model.elements.area[e];
  const auto moving =
      static_cast<double>(std::count_if(areas.begin(), areas.end(), [](double area) { return area > 0; }));
  topology.error_weights = Vectors(model.point_count());
  std::vector<FreeBody> free_bodies;
  for (int b = 0; b < model.bodies.size(); ++b) {
    const Range nodes = model.bodies[b].nodes;
    const double mass = mass_of(model, model.bodies[b]);
    bool is_free = true;
    for (int node = nodes.first; node < nodes.end(); ++node) {
      is_free = is_free && points.role[node] != Role::held;
      if (areas[b] > 0)
        topology.error_weights[node] = points.mass[node] / (mass * areas[b] * moving) * topology.mobility[node];
    }
    if (is_free) free_bodies.push_back({nodes, mass, sqrt(areas[b])});
  }
  topology.free_bodies = std::move(free_bodies);
}

Rounding single_rounding(const Model& model) {
  const Elements& elements = model.elements;
  Rounding rounding;
  double soft_area = 0;
  for (int e = 0; e < elements.groups.rigid.first; ++e) {
    const double stiffness = elements.area[e] * (2 * elements.mu[e] + abs(elements.lambda[e]));
    rounding.energy += 0x1p-22 * stiffness;
    rounding.force = max(rounding.force, 0x1p-21 * stiffness * sqrt(squared_norm(elements.inverse_rest[e])));
    soft_area += elements.area[e];
  }
  rounding.length = 0x1p-23 * sqrt(soft_area);
  return rounding;
}

}  // namespace

Incidence::Incidence(const Model& model) : gradient_slots(slots_of_points(model, false)) {
  if (model.solver.is_matrix_free()) return;
  diagonal_slots = slots_of_points(model, true);
  find_links(model, *this);
}

Topology::Topology(const Model& model, Incidence incidence)
    : Incidence(std::move(incidence)),
      carried_index(model.point_count(), -1),
      mobility(model.point_count()),
      surface(model) {
  if (!model.solver.is_matrix_free() && !model.is_axisymmetric) find_rotors(model, *this);
  for (int i = 0; i < model.carried.size(); ++i) carried_index[model.carried[i].node] = i;

  const Array<Role>& role = model.points.role;
  constrained_links = indices_where(
      links.size(), [&](int link) { return role[links[link].a] != Role::free || role[links[link].b] != Role::free; });
  find_extra_links(model, *this);
  for (int i = 0; i < model.node_count; ++i) {
    if (role[i] != Role::held && model.points.drive[i] < 0) mobility[i] = {1, 1};
  }
  if (model.integrator == Integrator::adaptive) weigh_errors(model, *this);
  const Elements& elements = model.elements;
  for (int e = 0; e < elements.count(); ++e) {
    energy_scale += elements.area[e] * (elements.mu[e] + abs(elements.lambda[e]));
    greatest_stiffness = max(greatest_stiffness, 2 * elements.mu[e] + abs(elements.lambda[e]));
  }
  for_each_term(model,
                [&](const auto& term) { greatest_stiffness = max(greatest_stiffness, term.greatest_stiffness()); });
  if (model.solver.is_single()) single = single_rounding(model);
}

}  // namespace pliant::core
