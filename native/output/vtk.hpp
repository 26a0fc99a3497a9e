#pragma once

#include "output/file.hpp"
#include "pliant/simulation.hpp"

namespace pliant::output {

/// A run as ParaView reads it: a file step_N.vtu of all bodies for each state, and run.pvd, which gives their times.
class VtkSeries {
 public:
  explicit VtkSeries(const std::filesystem::path& folder) : folder_(folder) {}

  /// Adds the present state, unless that step is recorded already.
  void record(const Simulation& simulation);
  /// Takes the place of any series that was in the folder.
  void commit();
  /// Whether a series in that folder would replace or remove the file.
  static bool replaces(const std::filesystem::path& folder, const std::filesystem::path& file);

 private:
  Folder folder_;
  std::string entries_;
  std::int64_t last_step_ = -1;
};

}  // namespace pliant::output
