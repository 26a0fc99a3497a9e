#include "model/midsides.hpp"

#include <utility>

#include "model/builder.hpp"

namespace pliant::core {
namespace {

/// Calls visit(hidden point, one end, the other).
void for_each_midside(const Model& model, const Body& body, const auto& visit) {
  for (int i = 0; i < body.midsides.count; ++i) {
    const auto [a, b] = model.halved_sides[body.midsides.first + i];
    visit(visible_nodes(body).end() + i, a, b);
  }
}

/// The similarity that takes a side's chord to its middle node's offset from the chord's centre.
Mat2 bow_of(const Array<Vec2>& x, int middle, int a, int b) {
  const Vec2 chord = x[b] - x[a];
  const Vec2 offset = (x[middle] - 0.5 * (x[a] + x[b])) / squared_norm(chord);
  const Vec2 bow = turn_between(chord, offset);
  return from_columns(bow, perpendicular(bow));
}

template <class T>
void keep_every(int stride, std::vector<T>& list) {
  const int count = count_of(list) / stride;
  for (int i = 0; i < count; ++i) list[i] = list[stride * i];
  list.resize(count);
}

void keep_corners(const MeshedBody& body, std::vector<int>& nodes) {
  std::erase_if(nodes, [&](int node) { return node >= body.corner_count(); });
}

void hide_in(const MeshedBody& body, Layout::Body& described) {
  described.nodes.resize(body.corner_count());
  described.triangles = body.visible_mesh().triangles;
  // Each loop starts at a corner, so its edges come as the two halves of one side after another.
  for (int e = 0; e < count_of(described.boundary); e += 2) described.boundary[e][1] = described.boundary[e + 1][1];
  keep_every(2, described.boundary);
  keep_every(4, described.materials);
  keep_every(4, described.pieces);
  keep_every(4, described.fill);
  for (Layout::Chamber& chamber : described.chambers) {
    for (std::vector<int>& loop : chamber.loops) keep_corners(body, loop);
  }
}

void hide_in(const MeshedBody& body, Layout::Actuator& described) {
  keep_corners(body, described.nodes);
  for (std::vector<int>& loop : described.loops) keep_corners(body, loop);
  keep_every(4, described.elements);
  for (int& element : described.elements) element /= 4;
}

}  // namespace

void hide_midsides(ModelBuilder& builder) {
  std::vector<Edge> sides;
  for (int b = 0; b < count_of(builder.bodies); ++b) {
    MeshedBody& body = builder.bodies[b];
    if (!body.hides_midsides) continue;
    builder.model.bodies[b].midsides = {count_of(sides), count_of(body.halved_sides)};
    for (const auto& [i, j] : body.halved_sides) sides.push_back({body.first_node + i, body.first_node + j});
    hide_in(body, builder.layout.bodies[b]);
    keep_every(4, body.maps.fills);
    keep_every(4, body.maps.scales);
  }
  builder.model.halved_sides = std::move(sides);
  for (Layout::Actuator& actuator : builder.layout.actuators) {
    if (builder.bodies[actuator.body].hides_midsides) hide_in(builder.bodies[actuator.body], actuator);
  }
}

void interpolate_midsides(const Model& model, const Body& body, const Array<Vec2>& like, Array<Vec2>& x) {
  for_each_midside(model, body, [&](int middle, int a, int b) {
    x[middle] = 0.5 * (x[a] + x[b]) + bow_of(like, middle, a, b) * (x[b] - x[a]);
  });
}

void lump_midsides(const Model& model, const Body& body, Array<Vec2>& forces) {
  for_each_midside(model, body, [&](int middle, int a, int b) {
    const Vec2 couple = transpose(bow_of(model.points.rest, middle, a, b)) * forces[middle];
    forces[a] += 0.5 * forces[middle] - couple;
    forces[b] += 0.5 * forces[middle] + couple;
  });
}

void move_midsides(const Model& model, const Body& body, const Array<Vec2>& old_x, const Array<Vec2>& old_v,
                   Array<Vec2>& x, Array<Vec2>& v) {
  bool keeps_shape = true;
  bool keeps_velocity = true;
  for_each_midside(model, body, [&](int /*middle*/, int a, int b) {
    keeps_shape = keeps_shape && abs(norm(x[b] - x[a]) / norm(old_x[b] - old_x[a]) - 1) < 1e-9;
    keeps_velocity = keeps_velocity && v[a] == old_v[a] && v[b] == old_v[b];
  });
  interpolate_midsides(model, body, keeps_shape ? old_x : model.points.rest, x);
  if (!keeps_shape || !keeps_velocity) interpolate_midsides(model, body, x, v);
}

}  // namespace pliant::core
