#pragma once

// How long loops hear of an interruption. Shared code asks, and returns an outcome; the host's own code throws.

#include "math/portable.hpp"
#include "pliant/interruption.hpp"

namespace pliant::core {

/// Once true, it stays so for the rest of the call. A GPU never hears of it.
PLIANT_SHARED inline bool is_interrupted() {
#ifdef __CUDA_ARCH__
  return false;
#else
  return Interruptible::is_raised(Interruptible::innermost());
#endif
}

/// Throws Interrupted if it is time to. Call it only where all that is half done can be dropped.
void heed_interruption();

/// While one lives, nothing interrupts its thread.
class Uninterruptible {
  std::atomic<bool> never_ = false;
  Interruptible scope_{never_, nullptr};
};

}  // namespace pliant::core
