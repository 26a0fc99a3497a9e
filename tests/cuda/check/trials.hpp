#pragma once

// What the check of a GPU does. It takes any device, so that it is itself tested where there is no GPU.

#include <functional>
#include <ostream>

#include "cuda/backend.hpp"
#include "cuda/check/scenes.hpp"

namespace pliant::cuda {

struct Trial {
  std::function<std::unique_ptr<Device>()> open_device;
  std::ostream& report;  ///< gets Markdown
  double seconds = 0;    ///< after which a run is cut short
};

/// Runs the scenes as one batch, and each alone on the CPU. Returns whether all took steps and have the same bits.
bool compare_with_cpu(const Trial& trial, const std::vector<NamedScene>& scenes, int lanes);

struct BatchShape {
  int environments = 0;
  int lanes = 0;  ///< 0: the back end's choice
};

/// Reports environment-steps a second, set-up time and memory, beside one thread of the CPU.
void measure_throughput(const Trial& trial, const NamedScene& scene, const std::vector<BatchShape>& shapes);

}  // namespace pliant::cuda
