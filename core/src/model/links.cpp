// The actuators that join points: tendons, springs and pins.

#include <algorithm>

#include "mesh/describe.hpp"
#include "model/actuator_reader.hpp"
#include "model/names.hpp"
#include "model/selection.hpp"

namespace pliant::core {
namespace {

constexpr double pin_stiffness = 1e9;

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

std::vector<int> read_eyelets(Draft& draft, const BodyDraft& body, const Value& entry) {
  const Value through = entry["through"];
  const Value eyelets = entry["eyelets"];
  std::vector<Vec2> path(through.size(limits::eyelets));
  for (int i = 0; i < count_of(path); ++i) path[i] = through[i].point();
  if (path.size() < 2) through.fail("needs at least two points, [[x0, y0], [x1, y1]].");
  const int count = eyelets ? eyelets.whole_number(2, limits::eyelets) : count_of(path);
  count_search(draft, static_cast<double>(count) * body.mesh.node_count(), through);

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

int read_end(Draft& draft, const BodyDraft& body, const Value& at) {
  count_search(draft, body.mesh.node_count(), at);
  return snap_to_node(body, at.point(), at);
}

}  // namespace

void ActuatorReader::tendon() {
  described.nodes = read_eyelets(draft, body, entry);
  std::vector<RealVec2> path;
  for (const int node : described.nodes) path.push_back(body.nodes[node]);
  TendonOf<Real> cable{.eyelets = append(tables.eyelets, body.to_points(described.nodes)),
                       .length = distances_along(path).back()};
  if (entry["reel"] && !entry["stiffness"]) {
    entry["reel"].fail(R"(needs the cable's "stiffness". A tendon has either that or a "tension".)");
  }
  if (entry.one_key_of({"tension", "stiffness"}) == "tension") {
    cable.command = scalar("tension");
  } else {
    cable.stiffness = entry["stiffness"].real(Domain::positive) / draft.model.depth;
    cable.command = scalar_or("reel", 0);
  }
  subject = append(tables.tendons, {cable});
}

void ActuatorReader::spring() {
  described.nodes = {read_end(draft, body, entry["at"])};
  SpringOf<Real> link{.node = body.first_node + described.nodes[0],
                      .stiffness = entry["stiffness"].real(Domain::positive) / draft.model.depth};
  const Array<RealVec2>& rest = draft.model.points.rest;
  const Vec2 start = plain(rest[link.node]);
  const Value to = entry["to"];
  to.allow({"body", "at"});
  if (to["body"]) {
    described.to_body = read_reference(to["body"], names_of(draft.bodies), "body");
    described.to_node = read_end(draft, draft.bodies[described.to_body], to["at"]);
    link.other = draft.bodies[described.to_body].first_node + described.to_node;
    if (link.other == link.node) {
      to["at"].fail_at(start, "both ends snap to one node, at " + describe_point(start) + ". Move them further apart.");
    }
  } else {
    link.anchor = to["at"].real_point();
    described.anchor = to_point(plain(link.anchor));
  }

  const Real built = norm((link.other < 0 ? link.anchor : rest[link.other]) - rest[link.node]);
  const bool together = built <= rounding_allowance(body);
  link.length = scalar_or("length", together ? 0 : built, Domain::not_negative);
  if (together && entry["length"] && !draft.signals.is_always_zero(link.length)) {
    entry["length"].fail_at(start,
                            "the spring's ends start together, at " + describe_point(start) +
                                ", so it has no direction to push in. Move them apart, or leave \"length\" out.");
  }
  subject = append(tables.springs, {link});
}

void ActuatorReader::pin() {
  described.nodes = {read_end(draft, body, entry["at"])};
  const RealVec2 anchor = body.nodes[described.nodes[0]];
  described.anchor = to_point(plain(anchor));
  subject = append(tables.springs,
                   {{.node = body.first_node + described.nodes[0], .anchor = anchor, .stiffness = pin_stiffness}});
}

}  // namespace pliant::core
