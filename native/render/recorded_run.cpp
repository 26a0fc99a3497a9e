#include "render/recorded_run.hpp"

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

FigureFrame capture(const Simulation& simulation, const CaptureSettings& settings) {
  const Layout& layout = simulation.layout();
  FigureFrame frame{simulation.time()};
  for (const Layout::Body& body : layout.bodies) {
    auto& shown = frame.bodies.emplace_back(FigureFrame::Body{vectors_of(simulation.positions(body.name))});
    if (settings.forces) shown.forces = vectors_of(simulation.contact_forces(body.name));
    if (!settings.field) continue;
    const CornerValues values = simulation.corner_field(body.name, *settings.field);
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

RecordedRun record(const Scene& scene, const CaptureSettings& settings, const std::function<void()>& on_step) {
  Simulation simulation(scene);
  RecordedRun run{.layout = simulation.layout(), .series = output::ProbeSeries(simulation.layout())};
  if (settings.probes) run.series.record(simulation);

  int done = 0;
  const auto advance_to = [&](double time) {
    const double step = std::min<double>(std::round(time / run.layout.dt), run.layout.steps);
    try {
      for (; done < step && run.fault.empty(); ++done) {
        simulation.step();
        on_step();
        if (settings.probes) run.series.record(simulation);
      }
    } catch (const Error& error) {
      run.fault = error.what();
    }
  };
  for (const double time : settings.times) {
    advance_to(time);
    run.frames.push_back(capture(simulation, settings));
    run.frames.back().stopped = !run.fault.empty();
  }
  if (settings.probes) advance_to(core::infinity);
  run.unconverged_steps = simulation.statistics().unconverged_steps;
  return run;
}

}  // namespace pliant::render
