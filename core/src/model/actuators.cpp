// Hands each of a scene's actuators to the reader of its type.

#include <tuple>
#include <utility>

#include "model/builder.hpp"
#include "model/names.hpp"

namespace pliant::core {
namespace {

/// A low-rank part that is kept out of the matrix costs a whole vector, and each solve a pass over it. So only the
/// first few are, and those too large to be a dense block.
struct LowRankLists {
  static constexpr int few = 6;
  static constexpr int most_dense_rows = 256;

  std::vector<int> updates;
  std::vector<int> dense;
};

template <class Kind>
void fill_table(ModelBuilder& builder, std::vector<Kind>& actuators, LowRankLists& low_rank, std::string_view type) {
  ActuatorTable<Kind>& table = builder.model.actuators;
  table.first = builder.model.actuators.count;
  std::vector<ActuatorRow> rows;
  for (int i = 0; i < count_of(actuators); ++i) {
    bool is_dense = false;
    if constexpr (HasPotential<Kind>) {
      is_dense = actuators[i].has_low_rank() && count_of(low_rank.updates) >= LowRankLists::few &&
                 actuators[i].rows() <= LowRankLists::most_dense_rows && !builder.model.solver.is_matrix_free();
      if (actuators[i].has_low_rank()) (is_dense ? low_rank.dense : low_rank.updates).push_back(table.first + i);
    }
    if constexpr (HasRows<Kind>) {
      for (int row = 0; row < actuators[i].rows(); ++row) rows.push_back({i, row, is_dense});
    }
  }
  table.rows = std::move(rows);
  table.actuators = std::move(actuators);
  for (int a = 0; a < count_of(builder.layout.actuators); ++a) {
    if (builder.layout.actuators[a].type == type)
      builder.directory.actuators[a].number = builder.model.actuators.count++;
  }
}

template <template <class> class... Kinds>
void read_into(ActuatorTables<Real, Kinds...>& tables, ModelBuilder& builder) {
  const ModelOf<Real>& model = builder.model;
  const Words bodies = names_of(builder.bodies);
  std::tuple<std::vector<Kinds<Real>>...> read;
  std::vector<std::unique_ptr<PointFinder>> finders(builder.bodies.size());
  for (const Value& entry : builder.scene["actuators"].entries()) {
    const int type = entry["type"].choice();
    const std::string name = read_name(entry, names_of(builder.layout.actuators), "actuator");
    const int body = read_reference(entry["body"], bodies, "body");
    Layout::Actuator& described =
        builder.layout.actuators.emplace_back(Layout::Actuator{name, std::string(entry["type"].word()), body});
    builder.directory.actuators.emplace_back();
    ActuatorReader reader{builder,         entry,        builder.bodies[body], described,
                          builder.signals, model.scales, model.contact,        finders};
    int next = 0;
    if (next++ == type) read_hold(reader);
    ((next++ == type ? std::get<std::vector<Kinds<Real>>>(read).push_back(Kinds<Real>::read(reader)) : void()), ...);
  }
  builder.model.strokes = std::move(builder.strokes);
  LowRankLists low_rank;
  int kind = 0;
  (fill_table(builder, std::get<std::vector<Kinds<Real>>>(read), low_rank, actuator_types()[++kind].name), ...);
  tables.updates = append(low_rank.updates, low_rank.dense).first;
  tables.low_rank = std::move(low_rank.updates);
}

BodyPoint locate_point(ModelBuilder& builder, const PointFinder& finder, const RealVec2& place, const Value& given) {
  const MeshedBody& body = finder.body;
  if (finder.nearest(plain(place), body.edge_lengths.median).triangle < 0) {
    count_search(builder, body.mesh.node_count(), given);
    snap_to_node(body, plain(place), given);  // it refuses a place that is too far out
  }
  count_selected(builder, 6, given);
  return finder.on_material(place);
}

/// Of equally near ones, the lowest.
int nearest_node(const MeshedBody& body, const Layout::BodyPoint& described, const Vec2& place) {
  const auto distance = [&](int node) { return norm(body.mesh.nodes[node] - place); };
  int best = described.nodes[0];
  for (const int node : described.nodes) {
    if (distance(node) < distance(best) + (node < best ? 1 : -1) * rounding_allowance(body)) best = node;
  }
  return best;
}

}  // namespace

const std::vector<ActuatorType>& actuator_types() {
  static const std::vector<ActuatorType> types = [] {
    std::vector<ActuatorType> all{hold_type()};
    ActuatorsOf<Real>{}.for_each_table([&]<class Kind>(const ActuatorTable<Kind>&) { all.push_back(Kind::type()); });
    return all;
  }();
  return types;
}

Key actuators_key() {
  std::vector<Key> forms;
  for (const ActuatorType& type : actuator_types()) {
    forms.push_back(Key::form(type.name, type.help, type.keys).one_of(type.one_of));
  }
  return Key::object("actuators", "Actuators", "Actuator", {name_key(), body_key()})
      .tagged("type", forms)
      .list()
      .optional();
}

void read_actuators(ModelBuilder& builder) { read_into(builder.model.actuators, builder); }

int ActuatorReader::stroke(int channel, Real built) {
  builder.strokes.push_back({channel, internal_variables(1), built});
  return channel;
}

int ActuatorReader::scalar_or(std::string_view key, Real fallback) {
  const int channel = signals.scalar_or(entry[key], plain(fallback));
  if (!entry[key] && !is_constant(fallback)) builder.taped.derived_channels.emplace_back(channel, fallback);
  return offer(key, channel);
}

int ActuatorReader::offer(std::string_view key, int channel, int size) {
  described.commands.emplace_back(key);
  builder.directory.actuators.back().commands.push_back({channel, size});
  return channel;
}

const PointFinder& ActuatorReader::finder(int body_index) {
  if (!finders[body_index]) finders[body_index] = std::make_unique<PointFinder>(builder.bodies[body_index]);
  return *finders[body_index];
}

BodyPoint ActuatorReader::point_at(const RealVec2& place, const Value& given) {
  const PointFinder& own = finder(described.body);
  BodyPoint point = locate_point(builder, own, place, given);
  const int node = nearest_node(body, described.points.emplace_back(own.describe(point)), plain(point.place));
  if (described.nodes.empty() || described.nodes.back() != node) described.nodes.push_back(node);
  return point;
}

BodyPoint ActuatorReader::other_point_at(const RealVec2& place, const Value& given) {
  const PointFinder& other = finder(described.to_body);
  BodyPoint point = locate_point(builder, other, place, given);
  described.to_point = other.describe(point);
  described.to_node = nearest_node(other.body, described.to_point, plain(point.place));
  return point;
}

std::vector<int> ActuatorReader::active_elements(const std::vector<int>& triangles) {
  ModelOf<Real>& model = builder.model;
  model.has_active_material = true;
  std::vector<int> soft;
  for (const int t : triangles) {
    if (body.is_soft(t)) soft.push_back(model.element_of_triangle[model.bodies[described.body].triangles.first + t]);
  }
  return soft;
}

std::vector<Underlay> ActuatorReader::overlay(const std::vector<int>& elements) {
  std::vector<Underlay>& tops = builder.overlays;
  if (tops.empty()) {
    const ElementsOf<Real>& all = builder.model.elements;
    tops.resize(all.count());
    for (int i = 0; i < all.corner_cells.size(); ++i) tops[all.corner_cells[i].element].corner = i;
  }
  std::vector<Underlay> under;
  for (const int e : elements)
    under.push_back(std::exchange(tops[e], {builder.active_regions, count_of(under), tops[e].corner}));
  ++builder.active_regions;
  return under;
}

const MeshedBody& ActuatorReader::other_body(const Value& name) {
  described.to_body = read_reference(name, names_of(builder.bodies), "body");
  return builder.bodies[described.to_body];
}

void ActuatorReader::join(const Vec2& place, double radius) {
  const MeshedBody& other = builder.bodies[described.to_body];
  builder.directory.joins.push_back({body.first_node + described.nodes[0], other.first_node + described.to_node});
  const auto let_through = [&](const MeshedBody& own, int passed) {
    for (const Segment& edge : own.boundary.edges) {
      if (norm(own.mesh.nodes[edge[0]] - place) <= radius)
        builder.passes.emplace_back(own.first_node + edge[0], passed);
    }
  };
  let_through(body, described.to_body);
  let_through(other, described.body);
}

RealVec2 ActuatorReader::anchor(const RealVec2& point) {
  described.anchor = to_point(plain(point));
  return point;
}

RealVec2 ActuatorReader::direction(const RealVec2& vector) {
  described.direction = to_point(plain(vector));
  return vector;
}

int ActuatorReader::internal_variables(int count) { return (builder.model.internal_variables += count) - count; }

int ActuatorReader::commanded_forces() {
  int& total = builder.model.commanded_forces;
  return builder.directory.actuators.back().forces = std::exchange(total, total + count_of(described.nodes));
}

int ActuatorReader::failure(std::string what, std::string cure) {
  builder.directory.failures.push_back({std::move(what), std::move(cure)});
  return count_of(builder.directory.failures) - 1;
}

RealVec2 ActuatorReader::rest(int point) const { return builder.model.points.rest[point]; }
RealVec2 ActuatorReader::rest(const NodeSum& sum) const { return to_table({sum}).at(0, builder.model.points.rest); }
Real ActuatorReader::depth() const { return builder.model.depth; }
Real ActuatorReader::girth(int triangle) const { return builder.girth(body, triangle); }
Real ActuatorReader::firm_modulus() const { return builder.firm_modulus; }
Real ActuatorReader::rigid_modulus() const { return builder.rigid_modulus; }

}  // namespace pliant::core
