#pragma once

// The memory behind an Array, whatever its items, and a way to find all of it in any struct.

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace pliant::core {

struct Storage {
  void* items = nullptr;  ///< on a cache line, so that no vector load straddles two
  int size = 0;
  bool is_borrowed = false;   ///< from a Pool, and so constant
  unsigned char padding = 0;  ///< the bytes of its allocation that come before the items

  Storage() = default;
  Storage(int count, std::size_t item_bytes);
  Storage(Storage&& other) noexcept { *this = std::move(other); }
  Storage& operator=(Storage&& other) noexcept {
    std::swap(items, other.items);
    std::swap(size, other.size);
    std::swap(is_borrowed, other.is_borrowed);
    std::swap(padding, other.padding);
    return *this;
  }
  ~Storage();

  /// The same items, which must outlive it.
  [[nodiscard]] Storage borrow() const;
};

/// While one lives, an Array that is copied on its thread borrows whatever the original does.
class Borrowing {
 public:
  Borrowing();
  Borrowing(const Borrowing&) = delete;
  Borrowing& operator=(const Borrowing&) = delete;
  ~Borrowing();

  static bool is_on();
};

/// An Array somewhere in a struct.
struct FoundArray {
  const Storage* storage = nullptr;
  std::size_t bytes = 0;
  std::vector<FoundArray> inner;  ///< the Arrays in its own items
};

/// Finds the Arrays of a struct of Arrays and plain values, so that they can be shared or sent to a GPU.
///
/// A list of members would go stale. The compiler already keeps one, in the copy constructor: so the struct is copied
/// while each Array, instead of copying its items, reports itself.
class Census {
 public:
  /// In the order of their addresses.
  template <class Object>
  static std::vector<FoundArray> of(const Object* objects, int count = 1) {
    Census census;
    for (int i = 0; i < count; ++i) static_cast<void>(Object(objects[i]));
    return std::move(census.found_);
  }

  /// Whether a census is being taken on this thread. If so, the array is now in it.
  template <class Item>
  static bool counts(const Storage& storage, const Item* items) {
    Census* census = current();
    if (census == nullptr) return false;
    FoundArray found{&storage, storage.size * sizeof(Item)};
    if constexpr (!std::is_trivially_copyable_v<Item>) found.inner = of(items, storage.size);
    census->add(std::move(found));
    return true;
  }

  Census(const Census&) = delete;
  Census& operator=(const Census&) = delete;

 private:
  Census();
  ~Census();
  static Census* current();
  void add(FoundArray found);

  Census* outer_;
  std::vector<FoundArray> found_;
};

/// The memory that a struct's Arrays have to themselves.
std::size_t own_bytes(const std::vector<FoundArray>& arrays);

}  // namespace pliant::core
