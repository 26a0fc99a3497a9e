#pragma once

// The CPU that a GPU is measured against.

#include <functional>
#include <memory>

#include "driver/backend.hpp"

namespace pliant::cuda {

/// Those that this process may use.
int core_count();

/// A parallel for, on threads that are started once. It must not be nested.
void on_all_cores(int count, const std::function<void(int)>& body);

/// Each core takes one engine at a time to its goal, as in a Batch.
std::unique_ptr<core::Backend> open_cpu();

}  // namespace pliant::cuda
