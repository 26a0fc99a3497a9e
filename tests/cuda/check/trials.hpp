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
  int lanes = 0;               ///< 0: the back end's choice
  bool is_controlled = false;  ///< one step a call, each under a new command that depends on a reading
};

/// Of a batch on one processor.
struct Timing {
  double set_up = 0;  ///< s, to start the processor, build the environments and take them there
  double seconds = 0;
  double steps = 0;  ///< taken in those
  double total_steps = 0;

  [[nodiscard]] double rate() const { return steps / seconds; }
  /// From nothing to the last result, s. The steps that were cut off are taken to go at the same rate.
  [[nodiscard]] double whole() const { return set_up + total_steps / rate(); }
};

Timing time_batch(const std::function<std::unique_ptr<core::Backend>()>& open, const Scene& scene,
                  const BatchShape& shape, double seconds);

/// Reports the GPU beside all of the CPU's cores. `start_up` is the time that a process takes to start CUDA, once.
void measure_throughput(const Trial& trial, const NamedScene& scene, const std::vector<BatchShape>& shapes,
                        double start_up);

}  // namespace pliant::cuda
