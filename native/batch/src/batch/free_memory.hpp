#pragma once

#include <cstddef>
#include <string>

namespace pliant::batch {

/// The bytes that this process may still allocate: the least of what the machine, its cgroups and RLIMIT_AS leave.
/// `root` is the folder that holds Linux's proc and sys.
std::size_t free_memory(const std::string& root = "");

}  // namespace pliant::batch
