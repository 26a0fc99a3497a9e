#pragma once

#include <optional>

#include "commands.hpp"
#include "output/probe_series.hpp"
#include "output/vtk.hpp"

namespace pliant::cli {

/// What --csv and --vtk keep of a run.
class Recorder {
 public:
  /// Takes the state at the start. Throws InputError if an output cannot be written.
  Recorder(const Options& options, const Simulation& simulation);

  void record_step(const Simulation& simulation);
  /// Without this, nothing is written.
  void finish(const Simulation& simulation);

 private:
  std::optional<output::File> csv_;
  output::ProbeSeries series_;
  std::optional<output::VtkSeries> vtk_;
  int every_;
};

}  // namespace pliant::cli
