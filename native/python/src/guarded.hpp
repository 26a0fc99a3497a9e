#pragma once

// The library's objects are for one thread at a time, which the interpreter's lock cannot see to while they step.

#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "module.hpp"

namespace pliant::python {

/// Who is using an object. It is read and written only under the interpreter's lock.
struct Tenancy {
  std::thread::id thread;
  int depth = 0;
};

template <class T>
class Lease {
 public:
  Lease(T& object, Tenancy& tenancy) : object_(object), tenancy_(tenancy) {
    if (tenancy.depth > 0 && tenancy.thread != std::this_thread::get_id()) {
      throw Error("another thread is using this simulation, or its batch. Give each thread its own.");
    }
    tenancy = {std::this_thread::get_id(), tenancy.depth + 1};
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { --tenancy_.depth; }

  T* operator->() const { return &object_; }
  T& operator*() const { return object_; }

 private:
  T& object_;
  Tenancy& tenancy_;
};

template <class T>
class Guarded {
 public:
  /// A batch shares its tenancy with its environments.
  explicit Guarded(T object, std::shared_ptr<Tenancy> tenancy = std::make_shared<Tenancy>())
      : object_(std::move(object)), tenancy_(std::move(tenancy)) {}

  Lease<T> lease() { return {object_, *tenancy_}; }
  /// Leases it for the rest of the expression.
  Lease<T> operator->() { return lease(); }
  [[nodiscard]] const std::shared_ptr<Tenancy>& tenancy() const { return tenancy_; }

 private:
  T object_;
  std::shared_ptr<Tenancy> tenancy_;
};

using GuardedBatch = Guarded<Batch>;

struct GuardedSimulation : Guarded<Simulation> {
  using Guarded::Guarded;

  std::optional<Rollout> rollout;  ///< If there is one, it takes the simulation's steps.
};

}  // namespace pliant::python
