#pragma once

#include "fitting/experiment.hpp"

namespace pliant::fitting {

/// A number to be found, and the coordinate in which it is sought. A step of 1 in that changes a large value by a
/// factor of e, so a start may be off by orders of magnitude.
struct Unknown {
  [[nodiscard]] bool acts_on(const Run& run) const { return file < 0 || file == run.file; }
  [[nodiscard]] double value_at(double x) const;
  /// Of the value by the coordinate.
  [[nodiscard]] double slope_at(double x) const;
  [[nodiscard]] double coordinate_of(double value) const;

  std::string name;
  std::string parameter;
  std::string unit;
  int file = -1;  ///< or -1 for all
  double start = 0;
  double min = 0;
  double max = 0;
  double scale = 1;
  bool is_logarithmic = false;  ///< It is scale × exp x; or else scale × sinh x, which can change its sign.
};

/// Throws InputError.
std::vector<Unknown> unknowns_of(const Experiment& experiment, const std::vector<Varied>& varied);

}  // namespace pliant::fitting
