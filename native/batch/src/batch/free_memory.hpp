#pragma once

#include <cstddef>
#include <string>

namespace pliant::batch {

/// The bytes that this process may still take: the least that the machine, its control groups and its own limit leave.
/// `root` is the folder that holds Linux's proc and sys.
std::size_t free_memory(const std::string& root = "");

}  // namespace pliant::batch
