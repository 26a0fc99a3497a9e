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
  Storage borrow() const;
  /// Copies plain items, unless a Borrowing or an ArrayVisitor says otherwise.
  void copy(const Storage& other, std::size_t item_bytes);
};

/// While one lives, an Array that is copied on its thread borrows whatever the original does.
class Borrowing {
 public:
  Borrowing();
  Borrowing(const Borrowing&) = delete;
  Borrowing& operator=(const Borrowing&) = delete;
  ~Borrowing();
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
class ArrayVisitor {
 public:
  /// In the order of their addresses.
  template <class Object>
  static std::vector<FoundArray> arrays_of(const Object* objects, int count = 1) {
    ArrayVisitor visitor;
    for (int i = 0; i < count; ++i) static_cast<void>(Object(objects[i]));
    return std::move(visitor.found_);
  }

  /// Whether this thread is in arrays_of(). An Array that is copied must then add itself.
  static bool is_active();
  static void add(FoundArray found);

  ArrayVisitor(const ArrayVisitor&) = delete;
  ArrayVisitor& operator=(const ArrayVisitor&) = delete;

 private:
  ArrayVisitor();
  ~ArrayVisitor();

  ArrayVisitor* outer_;
  std::vector<FoundArray> found_;
};

/// The memory that a struct's Arrays have to themselves.
std::size_t own_bytes(const std::vector<FoundArray>& arrays);

}  // namespace pliant::core
