#pragma once

// The library's objects are for one thread at a time. The GIL cannot ensure that, since stepping releases it.

#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "module.hpp"

namespace pliant::python {

/// The thread that is using an object, as in a recursive lock. It is read and written only under the GIL.
struct Owner {
  std::thread::id thread;
  int depth = 0;
};

template <class T>
class Lease {
 public:
  Lease(T& object, Owner& owner) : object_(object), owner_(owner) {
    if (owner.depth > 0 && owner.thread != std::this_thread::get_id()) {
      throw Error("another thread is using this simulation, or its batch. Give each thread its own.");
    }
    owner = {std::this_thread::get_id(), owner.depth + 1};
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { --owner_.depth; }

  T* operator->() const { return &object_; }
  T& operator*() const { return object_; }

 private:
  T& object_;
  Owner& owner_;
};

template <class T>
class Guarded {
 public:
  /// A batch shares its owner with its environments.
  explicit Guarded(T object, std::shared_ptr<Owner> owner = std::make_shared<Owner>())
      : object_(std::move(object)), owner_(std::move(owner)) {}

  Lease<T> lease() { return {object_, *owner_}; }
  /// Leases it for the rest of the expression.
  Lease<T> operator->() { return lease(); }
  [[nodiscard]] const std::shared_ptr<Owner>& owner() const { return owner_; }

 private:
  T object_;
  std::shared_ptr<Owner> owner_;
};

using GuardedBatch = Guarded<Batch>;

struct GuardedSimulation : Guarded<Simulation> {
  using Guarded::Guarded;

  std::optional<Rollout> rollout;  ///< If there is one, it takes the simulation's steps.
};

}  // namespace pliant::python
