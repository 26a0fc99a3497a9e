#pragma once

// What a gradient is of: a function that seeds each step on the way back.

#include <functional>
#include <string_view>
#include <vector>

#include "adjoint/backstep.hpp"
#include "pliant/gradient.hpp"
#include "simulation/impl.hpp"

namespace pliant::core {

/// The channels that have names, and the probes, at each step of a run.
class Readings {
 public:
  explicit Readings(const Model& model)
      : channel_count_(model.signals.channel_of(model.signals.named_count)), probe_count_(model.probes.size()) {}

  void add(const State& state) {
    channels_.insert(channels_.end(), state.channels.begin(), state.channels.begin() + channel_count_);
    probes_.insert(probes_.end(), state.readings.begin(), state.readings.end());
  }
  [[nodiscard]] const double* channels(int step) const { return channels_.data() + (step - 1) * channel_count_; }
  [[nodiscard]] const Vec2* probes(int step) const { return probes_.data() + (step - 1) * probe_count_; }

 private:
  std::ptrdiff_t channel_count_;
  std::ptrdiff_t probe_count_;
  std::vector<double> channels_;
  std::vector<Vec2> probes_;
};

struct Loss {
  double value = 0;
  /// Is called with each step once that is recorded, and last with step 0, the start.
  std::function<void(Backstep& backstep, int step)> seed;
};

// These throw InputError, and must not outlive their arguments.

Loss loss_of(const Simulation::Impl& run, const Readings& readings, std::string_view objective);
Loss loss_of(const Simulation::Impl& run, const Readings& readings, const Seeds& seeds);

}  // namespace pliant::core
