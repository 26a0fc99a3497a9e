// Reads tendons and springs.

#include <algorithm>

#include "mesh/describe.hpp"
#include "model/actuator_reader.hpp"
#include "model/names.hpp"
#include "model/selection.hpp"

namespace pliant::core {
namespace {

/// The distance along a path to each of its points.
template <class T>
std::vector<T> distances_along(const std::vector<Vector2<T>>& path) {
  std::vector<T> distances{T(0)};
  for (int i = 1; i < count_of(path); ++i) distances.push_back(distances.back() + norm(path[i] - path[i - 1]));
  return distances;
}

std::vector<Vec2> evenly_spaced(const std::vector<Vec2>& path, int count) {
  const std::vector<double> distances = distances_along(path);
  std::vector<Vec2> points;
  int leg = 0;
  for (int i = 0; i < count - 1; ++i) {
    const double distance = distances.back() * i / (count - 1);
    while (leg + 2 < count_of(path) && distances[leg + 1] <= distance) ++leg;
    points.push_back(path[leg] + ramp(distance, distances[leg], distances[leg + 1]) * (path[leg + 1] - path[leg]));
  }
  points.push_back(path.back());
  return points;
}

std::vector<int> read_eyelets(ModelBuilder& builder, const MeshedBody& body, const Value& entry) {
  const Value through = entry["through"];
  const Value eyelets = entry["eyelets"];
  std::vector<Vec2> path(through.size(limits::eyelets));
  for (int i = 0; i < count_of(path); ++i) path[i] = through[i].point();
  if (path.size() < 2) through.fail("needs at least two points, [[x0, y0], [x1, y1]].");
  const int count = eyelets ? eyelets.whole_number(2, limits::eyelets) : count_of(path);
  count_search(builder, static_cast<double>(count) * body.mesh.node_count(), through);

  std::vector<int> nodes;
  if (eyelets) {
    for (const int end : {0, count_of(path) - 1}) snap_to_node(body, path[end], through[end]);
    path = evenly_spaced(path, count);
  }
  for (int i = 0; i < count; ++i) nodes.push_back(snap_to_node(body, path[i], eyelets ? eyelets : through[i]));
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  if (nodes.size() < 2) {
    through.fail_at(body.mesh.nodes[nodes[0]], "all of its points snap to one node, at " +
                                                   describe_point(body.mesh.nodes[nodes[0]]) +
                                                   ". Move them further apart.");
  }
  return nodes;
}

}  // namespace

template <>
Tendon<Real> Tendon<Real>::read(ActuatorReader& reader) {
  const Value& entry = reader.entry;
  reader.described.nodes = read_eyelets(reader.builder, reader.body, entry);
  Tendon cable{.eyelets = reader.body.to_points(reader.described.nodes), .depth = reader.depth()};
  std::vector<RealVec2> path;
  for (const int point : cable.eyelets) path.push_back(reader.rest(point));
  cable.built_length = distances_along(path).back();
  if (entry["reel"] && !entry["stiffness"]) {
    entry["reel"].fail(R"(needs the cable's "stiffness". A tendon has either that or a "tension".)");
  }
  if (entry.one_key_of({"tension", "stiffness"}) == "tension") {
    cable.command = reader.scalar("tension");
  } else {
    cable.stiffness = entry["stiffness"].real(Domain::positive) / reader.depth();
    cable.command = reader.scalar_or("reel", 0);
  }
  return cable;
}

template <>
Spring<Real> Spring<Real>::read(ActuatorReader& reader) {
  ModelBuilder& builder = reader.builder;
  const Value& entry = reader.entry;
  Spring link{.node = reader.node_at("at"), .stiffness = entry["stiffness"].real(Domain::positive) / reader.depth()};
  const Vec2 start = core::plain(reader.rest(link.node));
  const Value to = entry["to"];
  to.allow({"body", "at"});
  if (to["body"]) {
    Layout::Actuator& described = reader.described;
    described.to_body = read_reference(to["body"], names_of(builder.bodies), "body");
    described.to_node = read_node(builder, builder.bodies[described.to_body], to["at"]);
    link.other = builder.bodies[described.to_body].first_node + described.to_node;
    if (link.other == link.node) {
      to["at"].fail_at(start, "both ends snap to one node, at " + describe_point(start) + ". Move them further apart.");
    }
  } else {
    link.anchor = reader.anchor(to["at"].real_point());
  }

  const Real built = norm((link.other < 0 ? link.anchor : reader.rest(link.other)) - reader.rest(link.node));
  const bool together = built <= rounding_allowance(reader.body);
  link.rest_length = reader.scalar_or("length", together ? 0 : built, Domain::not_negative);
  if (together && entry["length"] && !builder.signals.is_always_zero(link.rest_length)) {
    entry["length"].fail_at(start,
                            "the spring's ends start together, at " + describe_point(start) +
                                ", so it has no direction to push in. Move them apart, or leave \"length\" out.");
  }
  return link;
}

}  // namespace pliant::core
