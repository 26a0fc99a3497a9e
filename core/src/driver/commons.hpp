#pragma once

#include <functional>
#include <utility>

#include "driver/scratch.hpp"

namespace pliant::core {

/// What the engines of a batch have in common. Several threads may use it at once.
class Commons {
 public:
  /// `scratch` gives each thread that calls it one of its own.
  explicit Commons(std::function<Scratch&()> scratch) : scratch_(std::move(scratch)) {}

  [[nodiscard]] Scratch& scratch() const { return scratch_(); }

 private:
  std::function<Scratch&()> scratch_;
};

}  // namespace pliant::core
