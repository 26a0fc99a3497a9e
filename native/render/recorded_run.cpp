#include "render/recorded_run.hpp"

#include <algorithm>
#include <cmath>

namespace pliant::render {

std::vector<double> frame_times(double dt, double duration, int frames) {
  const double stride = dt * std::ceil(duration / dt / (frames - 1) - 1e-9);
  std::vector<double> times;
  for (int k = 0; k * stride < duration - dt / 2; ++k) times.push_back(k * stride);
  times.push_back(duration);
  return times;
}

FigureFrame capture(const Simulation& simulation, const CaptureSettings& settings) {
  FigureFrame frame{.time = simulation.time(), .picture = picture::picture_of(simulation, {.forces = settings.forces})};
  for (const Layout::Body& body : simulation.layout().bodies) {
    const CornerValues values = settings.field ? simulation.corner_field(body.name, *settings.field) : CornerValues();
    frame.values.emplace_back(values.data(), values.data() + values.size());
  }
  return frame;
}

RecordedRun record(const Scene& scene, const CaptureSettings& settings, const std::function<void()>& on_step) {
  Simulation simulation(scene);
  RecordedRun run(simulation);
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
