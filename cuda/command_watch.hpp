#pragma once

// Finds what a controller has changed in an engine's commands, by comparing them with a copy.

#include <cstring>
#include <vector>

#include "terms/commands.hpp"

namespace pliant::cuda {

class CommandWatch {
 public:
  /// Some bytes of one of the arrays of the Commands.
  struct Change {
    int array = 0;
    int offset = 0;
    int bytes = 0;
  };

  explicit CommandWatch(const core::Commands& commands) : arrays_(core::ArrayVisitor::arrays_of(&commands)) {
    assert(arrays_.size() * sizeof(core::Storage) == sizeof(commands) && "a plain member would go unwatched");
    for (const core::FoundArray& array : arrays_)
      seen_.insert(seen_.end(), items_of(array), items_of(array) + array.bytes);
  }

  [[nodiscard]] const std::vector<core::FoundArray>& arrays() const { return arrays_; }

  /// Calls visit(change, new bytes) for each array that differs from the last look, with the least span that does.
  void for_each_change(const auto& visit) {
    std::byte* seen = seen_.data();
    for (int i = 0; i < static_cast<int>(arrays_.size()); seen += arrays_[i++].bytes) {
      const std::byte* now = items_of(arrays_[i]);
      int end = static_cast<int>(arrays_[i].bytes);
      if (end == 0 || std::memcmp(now, seen, end) == 0) continue;
      int first = 0;
      while (now[first] == seen[first]) ++first;
      while (now[end - 1] == seen[end - 1]) --end;
      visit(Change{i, first, end - first}, now + first);
      std::memcpy(seen + first, now + first, end - first);
    }
  }

 private:
  static const std::byte* items_of(const core::FoundArray& array) {
    return static_cast<const std::byte*>(array.storage->items);
  }

  std::vector<core::FoundArray> arrays_;
  std::vector<std::byte> seen_;
};

}  // namespace pliant::cuda
