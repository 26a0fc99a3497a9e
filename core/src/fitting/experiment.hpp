#pragma once

// The measurements, sorted into the runs that simulate them.

#include <map>

#include "fitting/fit.hpp"
#include "pliant/layout.hpp"

namespace pliant::fitting {

/// A component of a probe.
struct Observable {
  std::string name;
  std::string unit;
  std::string probe;
  int axis = 0;
};

struct Sample {
  int observable = 0;
  double x = 0;  ///< its time; or else what it is drawn against
  double value = 0;
};

/// The rows of a file that have the same parameters.
struct Run {
  int file = 0;
  std::string place;  ///< for an error
  std::map<std::string, double> settings;
  bool is_timed = false;        ///< if not, the samples are of its end
  std::vector<Sample> samples;  ///< in order of time
};

struct Experiment {
  struct File {
    std::string name;
    std::string x_name;
    std::string x_unit;
    std::map<std::string, double> starts;  ///< of the varied parameters that it has for itself
    Texts changing{};                      ///< the parameters that differ between its runs
  };

  /// Reads the task's data. Throws InputError.
  Experiment(Scene start, const Task& task);

  [[nodiscard]] Scene scene_of(const Run& run) const;

  Scene scene;
  Layout layout;
  std::vector<Observable> observables;
  std::vector<File> files;
  std::vector<Run> runs;
};

/// The first stretches of records that swing to and fro: up to their first turn, their second, their fourth and so on.
/// The last entry is the runs as they are. `weights` has one for each observable.
std::vector<std::vector<Run>> growing_horizons(const std::vector<Run>& runs, const Vector& weights);

}  // namespace pliant::fitting
