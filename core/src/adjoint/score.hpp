#pragma once

// An objective's expression, and the row of numbers that it reads at each step: the channels that have names,
// with that step's own readings of the probes, and then its means.

#include <string_view>
#include <vector>

#include "model/compile.hpp"
#include "scene/expression.hpp"

namespace pliant::core {

class Score {
 public:
  /// Throws InputError.
  Score(const CompiledScene& scene, std::string_view expression);

  int mean_count() const { return static_cast<int>(program_.means.size()); }
  /// Whether it reads a probe: at the end, or at every step.
  bool reads(int probe, bool at_every_step) const;

  template <class T>
  std::vector<T> row_of(const T* channels, const Vector2<T>* readings) const {
    std::vector<T> row(channels, channels + named_channels_);
    for (const Part& part : parts_) row[part.channel] = part.is_y ? readings[part.probe].y : readings[part.probe].x;
    return row;
  }

  /// What a mean takes from one step.
  template <class T>
  T term(int mean, const std::vector<T>& row, T time) const {
    return run(program_.means[mean], row, time);
  }
  void add_terms(const std::vector<double>& row, double time, std::vector<double>& sums) const {
    for (int mean = 0; mean < mean_count(); ++mean) sums[mean] += term(mean, row, time);
  }

  /// From the last step's row.
  template <class T>
  T result(std::vector<T> row, const std::vector<T>& means, T time) const {
    row.insert(row.end(), means.begin(), means.end());
    return run(program_.result, row, time);
  }

 private:
  struct Part {
    int channel = 0;
    int probe = 0;
    bool is_y = false;
  };

  template <class T>
  static T run(const Program& program, const std::vector<T>& row, T time) {
    return run_program(program.data(), static_cast<int>(program.size()), row.data(), time);
  }

  int named_channels_;
  std::vector<Part> parts_;
  ScoreProgram program_;
};

}  // namespace pliant::core
