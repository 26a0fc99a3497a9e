#include "math/pool.hpp"

#include <mutex>
#include <string_view>
#include <unordered_map>

namespace pliant::core {

struct Pool::Shelves {
  /// Its hash is found before the lock is taken.
  struct Content {
    std::size_t hash;
    std::string_view bytes;
    bool operator==(const Content&) const = default;
  };
  struct Hash {
    std::size_t operator()(const Content& content) const { return content.hash; }
  };

  std::mutex mutex;
  std::unordered_map<Content, Storage, Hash> by_content;
  std::size_t bytes = 0;
};

Pool::Pool() : shelves_(std::make_unique<Shelves>()) {}
Pool::~Pool() = default;

std::size_t Pool::bytes() const {
  const std::lock_guard lock(shelves_->mutex);
  return shelves_->bytes;
}

void Pool::lend(const std::vector<FoundArray>& arrays) {
  for (const FoundArray& array : arrays) {
    lend(array.inner);
    if (array.bytes == 0 || !array.inner.empty() || array.storage->is_borrowed) continue;

    auto& storage = const_cast<Storage&>(*array.storage);  // of share()'s own argument
    Storage borrowed;
    borrowed.size = storage.size;
    borrowed.is_borrowed = true;
    const std::string_view bytes(static_cast<const char*>(storage.items), array.bytes);
    const Shelves::Content content{std::hash<std::string_view>{}(bytes), bytes};
    const std::lock_guard lock(shelves_->mutex);
    const auto [kept, is_new] = shelves_->by_content.try_emplace(content, std::move(storage));
    if (is_new) shelves_->bytes += array.bytes;
    borrowed.items = kept->second.items;
    storage = std::move(borrowed);
  }
}

void Pool::lend_again(const std::vector<FoundArray>& arrays, const std::vector<FoundArray>& shared) {
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    lend_again(arrays[i].inner, shared[i].inner);
    if (!shared[i].storage->is_borrowed) continue;
    Storage borrowed;
    borrowed.items = shared[i].storage->items;
    borrowed.size = shared[i].storage->size;
    borrowed.is_borrowed = true;
    const_cast<Storage&>(*arrays[i].storage) = std::move(borrowed);  // of share_again()'s own copy
  }
}

}  // namespace pliant::core
