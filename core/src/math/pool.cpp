#include "math/pool.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

namespace pliant::core {
namespace {

/// Folds the bytes into eight words at once, so that std::hash, which takes one word after another, has little to do.
std::size_t hash_of_content(std::string_view bytes) {
  constexpr std::hash<std::string_view> hash;
  std::uint64_t lanes[8] = {bytes.size()};
  for (; bytes.size() >= sizeof(lanes); bytes.remove_prefix(sizeof(lanes))) {
    for (std::size_t i = 0; i < std::size(lanes); ++i) {
      std::uint64_t word = 0;
      std::memcpy(&word, bytes.data() + i * sizeof(word), sizeof(word));
      lanes[i] = std::rotl((lanes[i] ^ word) * 0x9e3779b97f4a7c15, 29);
    }
  }
  return hash({reinterpret_cast<const char*>(lanes), sizeof(lanes)}) ^ hash(bytes);
}

}  // namespace

std::size_t Pool::bytes() const {
  const std::lock_guard lock(mutex_);
  return bytes_;
}

void Pool::lend(const std::vector<FoundArray>& arrays) {
  for (const FoundArray& array : arrays) {
    lend(array.inner);
    if (array.bytes == 0 || !array.inner.empty() || array.storage->is_borrowed) continue;

    auto& storage = const_cast<Storage&>(*array.storage);  // of share()'s own argument
    const std::string_view bytes(static_cast<const char*>(storage.items), array.bytes);
    const Content content{hash_of_content(bytes), bytes};
    const int size = storage.size;  // the same bytes may be kept already as items of another type
    const std::lock_guard lock(mutex_);
    const auto [kept, is_new] = by_content_.try_emplace(content, std::move(storage));
    if (is_new) bytes_ += array.bytes;
    storage = kept->second.borrow();
    storage.size = size;
  }
}

}  // namespace pliant::core
