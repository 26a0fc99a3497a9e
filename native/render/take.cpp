#include "render/take.hpp"

#include <algorithm>
#include <cmath>

namespace pliant::render {
namespace {

std::vector<Vec2> vectors_of(const Points& points) {
  std::vector<Vec2> vectors;
  for (Eigen::Index i = 0; i < points.rows(); ++i) vectors.push_back({points(i, 0), points(i, 1)});
  return vectors;
}

}  // namespace

std::vector<double> frame_times(double dt, double duration, int frames) {
  const double stride = dt * std::ceil(duration / dt / (frames - 1) - 1e-9);
  std::vector<double> times;
  for (int k = 0; k * stride < duration - dt / 2; ++k) times.push_back(k * stride);
  times.push_back(duration);
  return times;
}

Frame capture(const Simulation& simulation, const Script& script) {
  const Layout& layout = simulation.layout();
  Frame frame{simulation.time()};
  for (const Layout::Body& body : layout.bodies) {
    Frame::Body& shown = frame.bodies.emplace_back(Frame::Body{vectors_of(simulation.positions(body.name))});
    if (script.forces) shown.forces = vectors_of(simulation.contact_forces(body.name));
    if (!script.field) continue;
    const Values values = simulation.field(body.name, *script.field);
    shown.values.assign(values.data(), values.data() + values.size());
  }
  for (const Layout::Collider& collider : layout.colliders) {
    const Eigen::Vector2d position = simulation.collider_position(collider.name);
    frame.colliders.push_back({position[0], position[1]});
  }
  for (const Layout::Actuator& actuator : layout.actuators) {
    std::vector<Vec2>& commands = frame.commands.emplace_back();
    for (const std::string& key : actuator.commands) {
      const Values value = simulation.command_value(actuator.name, key);
      commands.push_back({value[0], value.size() > 1 ? value[1] : 0});
    }
  }
  return frame;
}

Take record(const Scene& scene, const Script& script, const std::function<void()>& on_step) {
  Simulation simulation(scene);
  Take take{.layout = simulation.layout(), .trace = output::Trace(simulation.layout())};
  if (script.traces) take.trace.record(simulation);

  int done = 0;
  const auto advance_to = [&](double time) {
    const double step = std::min<double>(std::round(time / take.layout.dt), take.layout.steps);
    try {
      for (; done < step && take.fault.empty(); ++done) {
        simulation.step();
        on_step();
        if (script.traces) take.trace.record(simulation);
      }
    } catch (const Error& error) {
      take.fault = error.what();
    }
  };
  for (const double time : script.times) {
    advance_to(time);
    take.frames.push_back(capture(simulation, script));
    take.frames.back().stopped = !take.fault.empty();
  }
  if (script.traces) advance_to(core::infinity);
  take.unconverged_steps = simulation.statistics().unconverged_steps;
  return take;
}

}  // namespace pliant::render
