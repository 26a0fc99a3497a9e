#pragma once

#include <mutex>
#include <string_view>
#include <unordered_map>

#include "math/storage.hpp"

namespace pliant::core {

/// Interns constant arrays: it keeps one copy of each. Several threads may use it at once.
class Pool {
 public:
  /// The same struct, with Arrays that are borrowed from the pool: they must not be written, nor outlive it.
  /// Moving it keeps them so, while a copy has Arrays of its own.
  template <class Object>
  Object share(Object object) {
    lend(ArrayVisitor::arrays_of(&object));
    return object;
  }

  /// A copy that borrows whatever the original does.
  template <class Object>
  static Object share_again(const Object& shared) {
    const Borrowing borrowing;
    return shared;
  }

  /// Of all its arrays.
  std::size_t bytes() const;

 private:
  /// Its hash is found before the lock is taken.
  struct Content {
    std::size_t hash;
    std::string_view bytes;
    bool operator==(const Content&) const = default;
  };
  struct Hash {
    std::size_t operator()(const Content& content) const { return content.hash; }
  };

  void lend(const std::vector<FoundArray>& arrays);

  mutable std::mutex mutex_;
  std::unordered_map<Content, Storage, Hash> by_content_;
  std::size_t bytes_ = 0;
};

}  // namespace pliant::core
