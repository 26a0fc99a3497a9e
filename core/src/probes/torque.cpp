#include "probes/torque.hpp"

#include "model/builder.hpp"

namespace pliant::core {

ProbeType Torque::type() {
  return {"torque",
          "N m/m",
          1,
          ProbeNeeds::gradient,
          {Key::reference("actuator", "Actuator", "actuators"), Key::place("about", "About")
                                                                    .in_role("point")
                                                                    .otherwise("its own centre")
                                                                    .about("A fixed point to take the moment about.")}};
}

Torque Torque::read(ProbeReader& reader) {
  ModelBuilder& builder = reader.builder;
  const Layout::Actuator& actuator = reader.read_actuator();
  const Directory::Actuator& listed = builder.directory.actuators[reader.actuator];
  const Value entry = builder.scene["actuators"][reader.actuator];
  const MeshedBody& body = builder.bodies[actuator.body];
  Torque torque{listed.drive, listed.number, actuator.body};
  if (const Value about = reader.entry["about"]) {
    torque.point = count_of(reader.probe_points);
    reader.probe_points.push_back(about.real_point());
  } else if (listed.drive < 0) {
    torque.nodes = reader.mean_over(body, indices_where(body.mesh.node_count(), [](int) { return true; }));
  } else if (!entry["angle"] && !entry["about"]) {
    torque.nodes = reader.mean_over(body, actuator.nodes);
  }
  count_selected(builder, torque.nodes.count, reader.entry);
  return torque;
}

}  // namespace pliant::core
