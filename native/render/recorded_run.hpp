#pragma once

// What a figure needs of a run, kept so that one view and one scale can be chosen for all of it.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "output/probe_series.hpp"
#include "picture/picture.hpp"
#include "render/drawing.hpp"

namespace pliant::render {

struct FigureFrame {
  double time = 0;
  bool stopped = false;  ///< the solve failed before the time that was asked for
  picture::Picture picture;
  /// For each body: one for each element, or three for its corners. With none, it has its skin's inks.
  std::vector<std::vector<double>> values;
};

struct RecordedRun {
  explicit RecordedRun(const Simulation& simulation)
      : layout(simulation.layout()),
        skins(picture::skins_of(simulation)),
        series(output::ProbeSeries::of_everything(layout)) {}
  RecordedRun() = default;

  std::string caption;
  Layout layout;
  std::vector<picture::Skin> skins;
  std::vector<FigureFrame> frames;
  output::ProbeSeries series;
  std::string fault;  ///< why it stopped early
  std::int64_t unconverged_steps = 0;
};

struct CaptureSettings {
  std::vector<double> times;  ///< ascending; a frame is taken at the nearest step to each, or else at the last
  std::optional<Field> field;
  bool forces = false;
  bool probes = false;  ///< record the probes and signals, to the end of the run
};

/// The times of an animation of at most that many frames. They are whole steps apart, or the motion would stutter.
std::vector<double> frame_times(double dt, double duration, int frames);

/// Captures the present state. The settings' times play no part.
FigureFrame capture(const Simulation& simulation, const CaptureSettings& settings);

/// Runs a scene. `on_step` is called after each step. Throws InputError if the scene cannot be built.
RecordedRun record(const Scene& scene, const CaptureSettings& settings, const std::function<void()>& on_step);

}  // namespace pliant::render
