#include "batch/free_memory.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>
#include <optional>
#include <sstream>

namespace pliant::batch {
namespace {

using Bytes = std::uint64_t;
constexpr Bytes unlimited = std::numeric_limits<std::size_t>::max();

/// The number that follows `key` at the start of a line. "max" and "unlimited" are none.
std::optional<Bytes> number_in(const std::string& file, const std::string& key = "") {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    Bytes number = 0;
    if (line.starts_with(key) && std::istringstream(line.substr(key.size())) >> number) return number;
  }
  return std::nullopt;
}

Bytes left_of(std::optional<Bytes> limit, Bytes used) { return limit ? *limit - std::min(*limit, used) : unlimited; }

/// The files in which one version of cgroups reports memory.
struct CgroupFiles {
  const char* mount;
  const char* limit;
  const char* usage;
  const char* cache;  ///< key in memory.stat: the reclaimable page cache
};
constexpr CgroupFiles version_1{"/sys/fs/cgroup/memory", "/memory.limit_in_bytes", "/memory.usage_in_bytes",
                                "total_inactive_file "};
constexpr CgroupFiles version_2{"/sys/fs/cgroup", "/memory.max", "/memory.current", "inactive_file "};

/// Each of a group's ancestors limits it too.
Bytes left_in_group(const std::string& root, const CgroupFiles& files, std::string group) {
  Bytes least = unlimited;
  for (;; group.resize(group.rfind('/'))) {
    const std::string folder = std::string(root).append(files.mount).append(group);
    const Bytes usage = number_in(folder + files.usage).value_or(0);
    const Bytes cache = number_in(folder + "/memory.stat", files.cache).value_or(0);
    least = std::min(least, left_of(number_in(folder + files.limit), usage - std::min(usage, cache)));
    if (!group.starts_with('/')) return least;
  }
}

Bytes left_in_groups(const std::string& root) {
  Bytes least = unlimited;
  std::ifstream stream(root + "/proc/self/cgroup");
  for (std::string id, controllers, group;
       std::getline(stream, id, ':') && std::getline(stream, controllers, ':') && std::getline(stream, group);) {
    if (controllers.empty()) least = std::min(least, left_in_group(root, version_2, group));
    if (controllers.find("memory") != std::string::npos) least = std::min(least, left_in_group(root, version_1, group));
  }
  return least;
}

}  // namespace

std::size_t free_memory(const std::string& root) {
  constexpr Bytes kilobytes_elsewhere = Bytes{2} << 20;  // a modest guess for systems that do not say
  const Bytes machine = 1024 * number_in(root + "/proc/meminfo", "MemAvailable:").value_or(kilobytes_elsewhere);
  const Bytes addresses = left_of(number_in(root + "/proc/self/limits", "Max address space"),
                                  1024 * number_in(root + "/proc/self/status", "VmSize:").value_or(0));
  return static_cast<std::size_t>(std::min({machine, addresses, left_in_groups(root)}));
}

}  // namespace pliant::batch
