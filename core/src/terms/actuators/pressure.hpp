#pragma once

// Pressure, as a follower load: p times the signed area that closed loops of boundary edges enclose, which is negative
// for a hole. Or a syringe: chambers that share a nearly incompressible fluid, with ½ k (A − A₀)² for a commanded A₀.

#include "terms/actuators/tables.hpp"

namespace pliant::core {

/// A void with its islands, or a body's outline.
struct Chamber {
  Range edges;
  double perimeter = 0;  ///< at rest
  int burst = 0;         ///< its failure
};

/// An edge from a to b with the material on its left, and the node before it on its loop.
struct Wall {
  int before, a, b;
  double weight;  ///< in the area
};

template <class T>
struct Pressure {
  Array<Wall> edges;
  Array<Chamber> chambers;
  int command = 0;  ///< channel: the pressure, or with a stiffness the area
  T stiffness = 0;  ///< 0 unless it is a syringe
  T built_area = 0;

  static ActuatorType type() {
    return {"pressure",
            "Inflates chambers, which are voids closed in by material.",
            {
                Key::signal("pressure", "Pressure", "kPa").example(R"x("10 kPa * ease(t, 0, 0.5)")x"),
                Key::place("at", "Chamber").otherwise("all").rare().about("A point in one chamber."),
                Key::flag("ambient", "On the outline").rare().about("Presses on the outline instead."),
                Key::signal("area", "Chamber area", "mm²").above(0).about("The total to which a syringe fills them."),
            },
            {{"chamber_area", "m²"}, {"pressure", "Pa"}},
            {"pressure", "area"}};
  }

  static Pressure read(ActuatorReader& reader) {
    const Value& entry = reader.entry;
    const MeshedBody& body = reader.body;
    const bool is_syringe = entry.alternative() == "area";
    const int pressure = is_syringe ? -1 : reader.scalar("pressure");
    const std::string name = in_quotes(reader.described.name);
    std::vector<Wall> walls;
    std::vector<Chamber> voids;
    reader.described.ambient = entry["ambient"].flag();
    if (reader.described.ambient) {
      if (is_syringe)
        entry["area"].fail(R"(is that of a chamber, but "ambient" acts on the outline. Give a "pressure".)");
      if (entry["at"]) entry["at"].fail(R"(picks a chamber, but "ambient" acts on the outline. Keep one of the two.)");
      voids.push_back(read_chamber(reader, body.boundary.outline, "the outline under " + name, walls));
    } else {
      const Range chosen = choose_chambers(body, entry);
      for (int c = chosen.first; c < chosen.end(); ++c) {
        const std::string place = describe_point(chamber_centre(body.mesh, body.boundary, c));
        voids.push_back(
            read_chamber(reader, body.boundary.chambers[c], "the chamber of " + name + " around " + place, walls));
      }
    }
    if (!is_syringe) return {walls, voids, pressure};
    Real built;
    for (const auto& [before, a, b, weight] : walls)
      built -= weight * cross(reader.rest(a) - body.nodes[0], reader.rest(b) - body.nodes[0]) / 2;
    return {walls, voids, reader.stroke(reader.scalar("area"), built), reader.rigid_modulus() / built, built};
  }

  double greatest_stiffness() const { return stiffness * built_area; }
  PLIANT_SHARED bool has_low_rank() const { return stiffness > 0; }
  PLIANT_SHARED int rows() const { return edges.size(); }

  /// One edge's part in the signed area, by the shoelace formula, with the whole area's gradient at its first node.
  PLIANT_SHARED void add(const StepOf<T>& step, int row, auto& sink) const {
    const Wall edge = edges[row];
    const Vector2<T> origin = step.x[edges[0].a];  // a near one keeps the digits
    const double half = 0.5 * edge.weight;
    const double twist = blend(half, 0.0, sink.convexity);
    sink.energy(half * cross(step.x[edge.a] - origin, step.x[edge.b] - step.x[edge.a]));
    sink.gradient(edge.a, T(half) * perpendicular(step.x[edge.before] - step.x[edge.b]));
    sink.hessian(edge.a, edge.b, Mat2{0, twist, -twist, 0});
  }

  /// Its slope is the pressure.
  PLIANT_SHARED Potential<T> potential(const StepOf<T>& step, T signed_area) const {
    if (stiffness == 0) return Potential<T>{signed_area, T(1)}.times(step.signal(command));
    const T excess = step.signal(command) + signed_area;
    return Potential<T>{0.5 * square(excess), excess, T(1)}.times(stiffness);
  }

  /// Past its limit pressure a chamber has no equilibrium. No rubber survives twenty times its length.
  PLIANT_SHARED int failure(const auto& team, const StepOf<T>& step) const {
    for (int c = 0; c < chambers.size() && stiffness == 0; ++c) {
      const T area = signed_area(team, step, chambers[c]);
      const double limit = square(20 * chambers[c].perimeter) / (4 * pi);
      if (step.signal(command) * area < 0 && abs(area) > limit) return chambers[c].burst;
    }
    return -1;
  }

  PLIANT_SHARED Vector2<T> probe(const auto& team, const StepEndOf<T>& end, int which) const {
    if (which == 1) return {potential(end, measure_of(team, end, *this)).slope};
    T area = 0;
    for (const Chamber& chamber : chambers) area += abs(signed_area(team, end, chamber));
    return {area};
  }

  static constexpr picture::Ink ink{0x1597e5, 0x4db8ff};

  /// Its tint deepens with the pressure, and is half way at 10 kPa.
  static void draw(auto& symbol) {
    const double pressure = symbol.command("pressure").x;
    const double tint = 0.15 + 0.55 * abs(pressure) / (abs(pressure) + 10e3);
    if (symbol.actuator.ambient) return symbol.rim(tint, pressure);
    symbol.shade(tint);
  }

 private:
  PLIANT_STAGE T signed_area(const auto& team, const StepOf<T>& step, const Chamber& chamber) const {
    return team.sum(chamber.edges.count, [&](int i) { return row_gradient(*this, step, chamber.edges.first + i); });
  }

  static Range choose_chambers(const MeshedBody& body, const Value& entry) {
    if (body.boundary.chambers.empty()) {
      entry.fail(in_quotes(body.name) +
                 " has no chamber. A chamber is a void (\".\" in rows) with material all around it, so close any gap "
                 "to the outside; or set \"ambient\": true to press on the outline.");
    }
    const Value at = entry["at"];
    if (!at) return {0, count_of(body.boundary.chambers)};
    const int chamber = chamber_at(body.mesh, body.boundary, at.point());
    if (chamber < 0) {
      at.fail_at(at.point(), "the point " + describe_point(at.point()) + " is in no chamber of " +
                                 in_quotes(body.name) + ". Its first chamber is around " +
                                 describe_point(chamber_centre(body.mesh, body.boundary, 0)) + ".");
    }
    return {chamber, 1};
  }

  static void add_polygon(const std::vector<int>& points, double weight, std::vector<Wall>& walls) {
    const int count = count_of(points);
    for (int i = 0; i < count; ++i)
      walls.push_back({points[(i + count - 1) % count], points[i], points[(i + 1) % count], weight});
  }

  static Chamber read_chamber(ActuatorReader& reader, const std::vector<int>& loops, const std::string& name,
                              std::vector<Wall>& walls) {
    const MeshedBody& body = reader.body;
    Chamber chamber{{count_of(walls)}};
    chamber.burst =
        reader.failure(name + " inflates without bound",
                       "its walls cannot hold this pressure. Lower the pressure, or make them thicker or stiffer.");
    for (const int index : loops) {
      const Boundary::Loop& loop = body.boundary.loops[index];
      if (loop.hinge >= 0 && !body.is_drawn()) {
        reader.entry.fail_at(body.mesh.nodes[loop.hinge],
                             "two boundary loops of " + in_quotes(body.name) + " share vertex " +
                                 std::to_string(loop.hinge) + ", at " + describe_point(body.mesh.nodes[loop.hinge]) +
                                 ", so it is unclear what the pressure acts on. Put material between them.");
      }
      std::vector<int>& nodes = reader.described.loops.emplace_back();
      std::vector<int> corners;
      for (int e = loop.edges.first; e < loop.edges.end(); ++e) {
        const auto [a, b] = body.boundary.edges[e];
        nodes.push_back(a);
        if (a < body.corner_count()) corners.push_back(a);
        chamber.perimeter += norm(body.mesh.nodes[b] - body.mesh.nodes[a]);
      }
      // A quadratic side is a parabola, which by Archimedes bulges by 4/3 of the triangle on its three nodes.
      if (body.is_quadratic()) add_polygon(body.to_points(nodes), 4.0 / 3, walls);
      add_polygon(body.to_points(corners), body.is_quadratic() ? -1.0 / 3 : 1, walls);
    }
    chamber.edges.count = count_of(walls) - chamber.edges.first;
    count_selected(reader.builder, chamber.edges.count, reader.entry);
    return chamber;
  }
};

}  // namespace pliant::core
