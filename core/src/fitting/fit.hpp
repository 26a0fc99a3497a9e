#pragma once

// Fits a scene's parameters to measurements (docs/fitting.md), for the program, Python and the page alike.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pliant/scene.hpp"
#include "search/least_squares.hpp"

namespace pliant::fitting {

using search::Columns;
using search::Vector;
using Texts = std::vector<std::string>;

/// A table of measurements.
struct Data {
  std::string name;
  std::string bytes;
  /// Each "NAME=EXPRESSION" gives t, a probe or a parameter from the table's columns. The last for a name counts.
  Texts maps{};
  Texts ignored{};  ///< probes and parameters whose columns are not to be used
};

struct Varied {
  std::string name;
  std::optional<double> min{};
  std::optional<double> max{};
  bool is_per_file = false;
};

struct Estimate {
  std::string name;  ///< "E", or "release[2]" for the second file's own
  std::string unit;  ///< that it is shown in
  double start = 0;
  double value = 0;
  double error = 0;  ///< standard; not finite if the data do not bound it
};

struct Task {
  std::vector<Data> data;
  std::vector<Varied> varied;  ///< With none, the scene is only compared with the data.
  double start_time = 0;       ///< Earlier rows are left out.
  /// A loop whose calls may run side by side.
  std::function<void(int count, const std::function<void(int)>& body)> for_each =
      [](int count, const std::function<void(int)>& body) {
        for (int i = 0; i < count; ++i) body(i);
      };
  std::function<void(const std::string&)> warn = [](const std::string& /*warning*/) {};
  /// Is told the values at each iteration.
  std::function<void(const std::vector<Estimate>&)> progress = [](const std::vector<Estimate>& /*now*/) {};
};

/// One measured column of one file, beside the simulation.
struct Curve {
  std::string file;
  std::string settings;  ///< such as "P = 4 kPa", if the file has several runs in time
  std::string name;      ///< "tip.y"
  std::string unit;
  std::string x_name;  ///< "t", a parameter, or "row"
  std::string x_unit;
  Vector x{};
  Vector measured{};
  Vector simulated{};
  Vector times{};  ///< of every step, if x is t
  Vector trace{};  ///< the simulation at those times
  double rms = 0;
};

struct Result {
  Scene scene;  ///< with the fitted values that all files share
  std::vector<Estimate> estimates;
  Columns correlations;
  /// Sets of estimates that can change together, or one alone, with no effect on the fit.
  std::vector<Texts> indistinguishable;
  Texts verdict;  ///< sentences on what the data determine
  /// Of the misfit: in SI if all columns have one unit, and else as a share of their sizes, with the unit "%".
  double rms = 0;
  std::string rms_unit;
  std::vector<Curve> curves;
  int iterations = 0;
  bool has_converged = true;
  bool used_adjoint = false;
};

/// Throws InputError if the data do not suit the scene, and SolveError if the start cannot be run.
Result fit(const Scene& scene, const Task& task);

/// The data as a fit would read them, with nothing simulated. Throws InputError.
std::vector<Curve> measured_curves(const Scene& scene, const Task& task);

}  // namespace pliant::fitting
