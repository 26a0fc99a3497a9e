#pragma once

#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <utility>

#include "driver/scratch.hpp"
#include "math/pool.hpp"
#include "sparse/structure.hpp"

namespace pliant::core {

/// What the engines of a batch have in common. Several threads may use it at once.
class Commons {
 public:
  struct Analysis {
    Pattern pattern;
    FactorStructure structure;
  };

  /// `scratch` gives each thread that calls it one of its own.
  explicit Commons(std::function<Scratch&()> scratch) : scratch_(std::move(scratch)) {}

  [[nodiscard]] Scratch& scratch() const { return scratch_(); }
  [[nodiscard]] Pool& pool() { return pool_; }

  /// That of a model at rest, whose arrays must be the pool's. It is worked out once for all that lead to the same.
  const Analysis& first_analysis(const Model& model, const Topology& topology);

 private:
  /// The arrays that a FactorStructure is made from. In a pool, equal ones have one address.
  using Inputs = std::array<const void*, 4>;
  struct Entry {
    std::mutex mutex;
    std::optional<Analysis> analysis;
  };

  std::function<Scratch&()> scratch_;
  Pool pool_;
  std::mutex mutex_;
  std::map<Inputs, Entry> analyses_;
};

}  // namespace pliant::core
