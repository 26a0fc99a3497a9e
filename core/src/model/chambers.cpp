// Reads a pressure actuator: its chambers, and what fills them.

#include "model/builder.hpp"

namespace pliant::core {
namespace {

Range choose_chambers(const MeshedBody& body, const Value& entry) {
  const Boundary& walls = body.walls();
  if (walls.chambers.empty()) {
    entry.fail(in_quotes(body.name) + " has no chamber. A chamber is a void (\".\" in rows) with material " +
               (body.is_axisymmetric ? "or the axis " : "") +
               "all around it, so close any gap to the outside; or set \"ambient\": true to press on the outline.");
  }
  const Value at = entry["at"];
  if (!at) return {0, count_of(walls.chambers)};
  Vec2 place = at.point();
  if (body.is_axisymmetric) place.x = max(abs(place.x), 2 * rounding_allowance(body));
  const int chamber = chamber_at(body.mesh, walls, place);
  if (chamber < 0) {
    at.fail_at(at.point(), "the point " + describe_point(at.point()) + " is in no chamber of " + in_quotes(body.name) +
                               ". Its first chamber is around " + describe_point(chamber_centre(body.mesh, walls, 0)) +
                               ".");
  }
  return {chamber, 1};
}

void add_polygon(const std::vector<int>& points, double weight, std::vector<Wall>& walls) {
  const int count = count_of(points);
  for (int i = 0; i < count; ++i)
    walls.push_back({points[(i + count - 1) % count], points[i], points[(i + 1) % count], weight});
}

Chamber read_chamber(ActuatorReader& reader, const std::vector<int>& loops, const std::string& name,
                     std::vector<Wall>& walls) {
  const MeshedBody& body = reader.body;
  Chamber chamber{{count_of(walls)}};
  chamber.burst =
      reader.failure(name + " inflates without bound",
                     "its walls cannot hold this pressure. Lower the pressure, or make them thicker or stiffer.");
  for (const int index : loops) {
    const Boundary::Loop& loop = body.walls().loops[index];
    if (loop.hinge >= 0 && !body.is_drawn()) {
      reader.entry.fail_at(body.mesh.nodes[loop.hinge],
                           "two boundary loops of " + in_quotes(body.name) + " share vertex " +
                               std::to_string(loop.hinge) + ", at " + describe_point(body.mesh.nodes[loop.hinge]) +
                               ", so it is unclear what the pressure acts on. Put material between them.");
    }
    std::vector<int>& nodes = reader.described.loops.emplace_back();
    std::vector<int> corners;
    for (int e = loop.edges.first; e < loop.edges.end(); ++e) {
      const auto [a, b] = body.walls().edges[e];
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

Pressure<Real> read_walls(ActuatorReader& reader) {
  const Value& entry = reader.entry;
  const MeshedBody& body = reader.body;
  const std::string name = in_quotes(reader.described.name);
  std::vector<Wall> walls;
  std::vector<Chamber> voids;
  reader.described.ambient = entry["ambient"].flag();
  if (reader.described.ambient) {
    if (!entry["pressure"])
      entry[entry.alternative()].fail(R"(is that of a chamber, but "ambient" acts on the outline. Give a "pressure".)");
    if (entry["at"]) entry["at"].fail(R"(picks a chamber, but "ambient" acts on the outline. Keep one of the two.)");
    voids.push_back(read_chamber(reader, body.walls().outline, "the outline under " + name, walls));
  } else {
    const Range chosen = choose_chambers(body, entry);
    for (int c = chosen.first; c < chosen.end(); ++c) {
      const std::string place = describe_point(chamber_centre(body.mesh, body.walls(), c));
      voids.push_back(
          read_chamber(reader, body.walls().chambers[c], "the chamber of " + name + " around " + place, walls));
    }
  }
  return {walls, voids};
}

/// Per metre of depth.
Real volume_as_built(const ActuatorReader& reader, const Array<Wall>& walls) {
  const ModelOf<Real>& model = reader.builder.model;
  const RealVec2 origin = reader.body.nodes[0];
  SinkOf<Real> enclosed;
  for (const Wall& wall : walls) {
    if (model.is_axisymmetric) {
      add_frustum(wall, pi / model.depth, model.points.rest, enclosed);
    } else {
      enclosed.energy(wall.weight * cross(reader.rest(wall.a) - origin, reader.rest(wall.b) - origin) / 2);
    }
  }
  return -enclosed.total;
}

void read_gas(ActuatorReader& reader, Pressure<Real>& pressure) {
  const Value gas = reader.entry["gas"];
  pressure.gas.built_volume = pressure.built_volume;
  if (!gas["supply"]) return;
  pressure.command = pressure.gas.supply = reader.offer("supply", reader.signals.scalar(gas["supply"]));
  pressure.gas.resistance = reader.offer("resistance", reader.signals.scalar(gas["resistance"]));
  pressure.gas.first = reader.internal_variables(Gas<Real>::variables);
  pressure.vacuum = reader.failure("the supply of " + in_quotes(reader.described.name) + " is below a vacuum",
                                   "it is a gauge pressure, so it can be no less than -101.325 kPa.");
}

}  // namespace

template <>
ActuatorType Pressure<Real>::type() {
  const Key air = Key::object("gas", "Air", "Gas",
                              {
                                  Key::signal("supply", "Supply", "kPa")
                                      .otherwise("sealed")
                                      .needs("resistance")
                                      .example(R"("10 kPa")")
                                      .about("The gauge pressure behind the resistance."),
                                  Key::signal("resistance", "Resistance", "kPa s/mm²")
                                      .with_depth("kPa s/mL")
                                      .above(0)
                                      .optional()
                                      .needs("supply")
                                      .example("1e9")
                                      .about("The drop in pressure over the flow of free air."),
                              })
                      .example("{}")
                      .about("Air that starts at one atmosphere, and keeps its temperature.");
  return {"pressure",
          "Inflates chambers, which are voids closed in by material.",
          {
              Key::signal("pressure", "Pressure", "kPa").example(R"x("10 kPa * ease(t, 0, 0.5)")x"),
              Key::place("at", "Chamber").otherwise("all").rare().about("A point in one chamber."),
              Key::flag("ambient", "On the outline").rare().about("Presses on the outline instead."),
              Key::signal("area", "Chamber area", "mm²").above(0).about("The total to which a syringe fills them."),
              Key::signal("volume", "Chamber volume", "mL")
                  .above(0)
                  .about("The same in a round part, or in one with a depth."),
              air,
          },
          {{"chamber_area", "m²"}, {"pressure", "Pa"}, {"chamber_volume", "m³"}},
          {"pressure", "area", "volume", "gas"}};
}

template <>
Pressure<Real> Pressure<Real>::read(ActuatorReader& reader) {
  const std::string_view drive = reader.entry.alternative();
  if (drive == "area" && reader.body.is_axisymmetric)
    reader.entry["area"].fail(R"(cannot be what a syringe keeps in an axisymmetric scene. Give a "volume".)");
  if (drive == "volume" && reader.builder.layout.depth == 0)
    reader.entry["volume"].fail(R"(needs a scene that has a "depth" or is axisymmetric. Add that, or give an "area".)");
  const int command = drive == "gas" ? -1 : reader.scalar(drive);
  Pressure pressure = read_walls(reader);
  pressure.command = command;
  if (drive == "pressure") return pressure;
  pressure.built_volume = volume_as_built(reader, pressure.edges);
  if (drive == "gas") {
    read_gas(reader, pressure);
  } else {
    if (drive == "volume") pressure.per_command = 1 / reader.depth();
    reader.stroke(command, pressure.built_volume / pressure.per_command);
    pressure.stiffness = reader.rigid_modulus() / pressure.built_volume;
  }
  return pressure;
}

}  // namespace pliant::core
