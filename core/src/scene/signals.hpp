#pragma once

// Signals as bytecode and flat tables, which the step evaluates itself.

#include "math/array.hpp"
#include "math/elementary.hpp"

namespace pliant::core {

/// The values that a signal may take, besides being finite.
enum class Domain { any, positive, not_negative };

/// A step keeps one row of numbers, the channels: the parameters, then each signal in order.
/// A signal reads only parameters and the named signals before it. A vector takes two neighbouring channels.
struct Signals {
  Array<double> parameters;
  int named_count = 0;    ///< the scene's named signals, which come first
  Array<Domain> domains;  ///< per signal

  [[nodiscard]] PLIANT_SHARED int count() const { return domains.size(); }
  [[nodiscard]] PLIANT_SHARED int channel_of(int signal) const { return parameters.size() + signal; }
};

template <class T>
PLIANT_SHARED T evaluate_signal(const Signals& signals, int signal, const T* channels, T time);

}  // namespace pliant::core
