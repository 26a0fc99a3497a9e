#pragma once

namespace pliant::bench {

struct BatchMethod {
  bool whole = false;     ///< large batches run to the scene's end too
  bool lockstep = false;  ///< one step a call, as under a controller
};

/// Prints the table of throughput, set-up time and memory against the number of environments.
void bench_batches(const BatchMethod& method);

}  // namespace pliant::bench
