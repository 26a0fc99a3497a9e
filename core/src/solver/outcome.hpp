#pragma once

#include "math/portable.hpp"

namespace pliant::core {

/// How a step, or a stage of one, ended.
struct Outcome {
  enum Kind {
    done,
    unconverged,  ///< as a step's outcome it is a failure, which is worst at node `detail`

    // The step is suspended until the driver has provided this.
    needs_room,  ///< for `detail` near pairs
    needs_pattern,
    needs_precision,
    interrupted,  ///< the driver is to take the step back instead

    // The step has no answer.
    bad_signal,  ///< signal `detail` is out of its range
    failed,      ///< for the reason `detail` of Directory::failures
    adrift,      ///< body `detail` has no equilibrium
    locked,      ///< a rubber is stretched to its limit at node `detail`
    overflow,
  };

  Kind kind = done;
  int detail = 0;

  PLIANT_SHARED bool is_done() const { return kind == done; }
  PLIANT_SHARED bool is_request() const { return kind >= needs_room && kind <= interrupted; }
};

}  // namespace pliant::core
