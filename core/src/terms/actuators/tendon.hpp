#pragma once

// A tendon of length L through its eyelets: max(T, 0) · L under a tension, or ½ k max(L − L₀, 0)² under a length.

#include <algorithm>

#include "terms/actuators/segment.hpp"
#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Tendon {
  Array<int> eyelets;  ///< at least two, and no node twice running
  int command = 0;     ///< channel: the tension, or with a stiffness the length reeled in
  T stiffness = 0;     ///< 0 under tension control
  T built_length = 0;

  static ActuatorType type() {
    return {"tendon", {"through", "eyelets", "tension", "stiffness", "reel"}, {{"length", "m"}, {"tension", "N/m"}}};
  }

  static Tendon read(ActuatorReader& reader) {
    const Value& entry = reader.entry;
    reader.described.nodes = read_eyelets(reader);
    Tendon cable{reader.body.to_points(reader.described.nodes)};
    for (int i = 0; i < cable.rows(); ++i) {
      cable.built_length += norm(reader.rest(cable.eyelets[i + 1]) - reader.rest(cable.eyelets[i]));
    }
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

  double greatest_stiffness() const { return stiffness; }
  PLIANT_SHARED bool has_low_rank() const { return stiffness > 0; }
  PLIANT_SHARED int rows() const { return eyelets.size() - 1; }

  /// The length of one span.
  PLIANT_SHARED void add(const StepOf<T>& step, int row, auto& sink) const {
    const LineSegment<T> span(step.x[eyelets[row + 1]] - step.x[eyelets[row]]);
    sink.energy(span.length);
    add_between(sink, eyelets[row], eyelets[row + 1], span.direction, span.hessian());
  }

  /// Its slope is the tension.
  PLIANT_SHARED Potential<T> potential(const StepOf<T>& step, T length) const {
    if (stiffness == 0) {
      return Potential<T>{length - built_length, T(1)}.times(max(step.signal(command), T(0)) / step.model.depth);
    }
    const T stretch = max(length - (built_length - step.signal(command)), T(0));
    return Potential<T>{0.5 * square(stretch), stretch, T(stretch > 0 ? 1 : 0)}.times(stiffness);
  }

  PLIANT_SHARED Vector2<T> probe(const auto& team, const StepEndOf<T>& end, int which) const {
    const T length = measure_of(team, end, *this);
    return {which == 0 ? length : potential(end, length).slope};
  }

 private:
  static std::vector<Vec2> evenly_spaced(const std::vector<Vec2>& path, int count) {
    std::vector<double> distances{0};
    for (int i = 1; i < count_of(path); ++i) distances.push_back(distances.back() + norm(path[i] - path[i - 1]));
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

  static std::vector<int> read_eyelets(ActuatorReader& reader) {
    const MeshedBody& body = reader.body;
    const Value through = reader.entry["through"];
    const Value spaced = reader.entry["eyelets"];
    std::vector<Vec2> path(through.size(limits::eyelets));
    for (int i = 0; i < count_of(path); ++i) path[i] = through[i].point();
    if (path.size() < 2) through.fail("needs at least two points, [[x0, y0], [x1, y1]].");
    const int count = spaced ? spaced.whole_number(2, limits::eyelets) : count_of(path);
    count_search(reader.builder, static_cast<double>(count) * body.mesh.node_count(), through);

    std::vector<int> nodes;
    if (spaced) {
      for (const int end : {0, count_of(path) - 1}) snap_to_node(body, path[end], through[end]);
      path = evenly_spaced(path, count);
    }
    for (int i = 0; i < count; ++i) nodes.push_back(snap_to_node(body, path[i], spaced ? spaced : through[i]));
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    if (nodes.size() < 2) {
      const Vec2 place = body.mesh.nodes[nodes[0]];
      through.fail_at(place,
                      "all of its points snap to one node, at " + describe_point(place) + ". Move them further apart.");
    }
    return nodes;
  }
};

}  // namespace pliant::core
