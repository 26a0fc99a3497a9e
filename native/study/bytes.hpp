#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <string>

namespace pliant::study {

/// All of a file or a pipe. Throws InputError, without the name.
std::string read_bytes(const std::filesystem::path& path, std::size_t most = std::numeric_limits<std::size_t>::max());

}  // namespace pliant::study
