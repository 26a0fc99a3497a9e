#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>

namespace pliant::cuda {

/// The device's copies of constants, by their addresses on the host. Each lasts while an environment uses it. Several
/// threads may ask at once.
template <class Key, class Copy>
class Interned {
 public:
  /// Threads that miss at the same time each make a copy, rather than wait.
  std::shared_ptr<Copy> find_or(const Key& key, const auto& make) {
    if (std::shared_ptr<Copy> copy = find(key)) return copy;
    std::shared_ptr<Copy> copy = make();
    const std::lock_guard lock(mutex_);
    copies_[key] = copy;
    return copy;
  }

 private:
  std::shared_ptr<Copy> find(const Key& key) const {
    const std::shared_lock lock(mutex_);
    const auto found = copies_.find(key);
    return found == copies_.end() ? nullptr : found->second.lock();
  }

  mutable std::shared_mutex mutex_;
  std::map<Key, std::weak_ptr<Copy>> copies_;
};

}  // namespace pliant::cuda
