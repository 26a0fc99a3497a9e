#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pliant/scene.hpp"

namespace pliant::bench {

/// One whole run of a scene. Its time is that of stepping alone.
struct Run {
  double steps_per_second = 0;
  double iterations_per_step = 0;
  int elements = 0;
  std::vector<double> coordinates;  ///< of all nodes at the end, so that contenders can be seen to agree
};

Run run_pliant(const Scene& scene);
/// Newton's method on the same energies, with Eigen's SimplicialLDLT.
Run run_baseline(const Scene& scene);

/// Steps a second, or nothing if the program is not there.
std::optional<double> run_wasm(const std::string& scene_file);

/// The most heap in use at once during some work, in bytes.
std::size_t peak_memory_of(const std::function<void()>& work);

}  // namespace pliant::bench
