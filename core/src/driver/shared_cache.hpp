#pragma once

#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "driver/scratch.hpp"
#include "math/pool.hpp"
#include "sparse/structure.hpp"

namespace pliant::core {

/// What the engines of a batch have in common. Several threads may use it at once.
class SharedCache {
 public:
  struct Analysis {
    Pattern pattern;
    SymbolicFactor structure;
  };

  /// `scratch` gives each thread that calls it one of its own.
  explicit SharedCache(std::function<Scratch&()> scratch) : scratch_(std::move(scratch)) {}

  Scratch& scratch() const { return scratch_(); }
  Pool& pool() { return pool_; }

  // Each of these is worked out once for all models that lead to the same. The model's arrays must be the pool's.
  Incidence incidence(const Model& model);
  /// That of the model at rest.
  const Analysis& first_analysis(const Model& model, const Topology& topology);

 private:
  /// Results, by the arrays that they are made from. In a pool, equal ones have one address.
  template <class Result>
  class Memo {
   public:
    using Inputs = std::array<const void*, 7>;

    const Result& find_or(const Inputs& inputs, const auto& make) {
      std::unique_lock all(mutex_);
      Entry& entry = entries_[inputs];
      all.unlock();

      const std::lock_guard one(entry.mutex);
      if (!entry.result) entry.result.emplace(make());
      return *entry.result;
    }

   private:
    struct Entry {
      std::mutex mutex;
      std::optional<Result> result;
    };

    std::mutex mutex_;
    std::map<Inputs, Entry> entries_;
  };

  std::function<Scratch&()> scratch_;
  Pool pool_;
  Memo<Incidence> incidences_;
  Memo<Analysis> analyses_;
};

}  // namespace pliant::core
