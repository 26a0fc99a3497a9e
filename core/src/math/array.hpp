#pragma once

#include <cassert>
#include <iterator>
#include <new>
#include <utility>
#include <vector>

#include "math/portable.hpp"

namespace pliant::core {

/// The indices first, first + 1, …, first + count − 1.
struct Range {
  int first = 0;
  int count = 0;

  [[nodiscard]] PLIANT_SHARED int end() const { return first + count; }
  [[nodiscard]] PLIANT_SHARED bool contains(int i) const { return i >= first && i < end(); }
};

/// Whether a value is among ascending ones.
PLIANT_SHARED inline bool holds(const int* ascending, int count, int value) {
  for (; count > 1; count -= count / 2) {
    if (ascending[count / 2] <= value) ascending += count / 2;
  }
  return count == 1 && *ascending == value;
}

/// Starts each array on a cache line, so that no vector load straddles two.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t line{64};

  LineAllocator() = default;
  template <class U>
  explicit LineAllocator(const LineAllocator<U>& /*other*/) {}
  T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), line)); }
  void deallocate(T* data, std::size_t /*count*/) { ::operator delete(data, line); }
  bool operator==(const LineAllocator&) const = default;
};

/// A flat array of plain values, with a fixed size. Shared code sees only its pointer and size.
template <class T>
class Array {
 public:
  Array() = default;
  explicit Array(int size, const T& value = T{}) : storage_(size, value) {}
  Array(std::vector<T> values)  // NOLINT(google-explicit-constructor): builders fill a vector, then hand it over
      : storage_(std::make_move_iterator(values.begin()), std::make_move_iterator(values.end())) {}
  Array(const Array& other) : storage_(other.storage_) {}
  Array(Array&& other) noexcept { swap(other); }
  Array& operator=(Array other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() = default;

  [[nodiscard]] PLIANT_SHARED int size() const { return size_; }
  [[nodiscard]] PLIANT_SHARED bool empty() const { return size_ == 0; }
  [[nodiscard]] PLIANT_SHARED T* data() { return data_; }
  [[nodiscard]] PLIANT_SHARED const T* data() const { return data_; }
  [[nodiscard]] PLIANT_SHARED const T* begin() const { return data_; }
  [[nodiscard]] PLIANT_SHARED const T* end() const { return data_ + size_; }
  PLIANT_SHARED T& operator[](int i) {
    assert(i >= 0 && i < size_);
    return data_[i];
  }
  PLIANT_SHARED const T& operator[](int i) const {
    assert(i >= 0 && i < size_);
    return data_[i];
  }

 private:
  void swap(Array& other) noexcept {
    storage_.swap(other.storage_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  std::vector<T, LineAllocator<T>> storage_;
  T* data_ = storage_.data();
  int size_ = static_cast<int>(storage_.size());
};

/// A list of lists, stored flat.
template <class T>
struct Lists {
  struct Row {
    const T* first = nullptr;
    const T* last = nullptr;

    [[nodiscard]] PLIANT_SHARED const T* begin() const { return first; }
    [[nodiscard]] PLIANT_SHARED const T* end() const { return last; }
    [[nodiscard]] PLIANT_SHARED int size() const { return static_cast<int>(last - first); }
  };

  Array<int> starts;  ///< one more than there are lists
  Array<T> items;

  PLIANT_SHARED Row operator[](int i) const { return {items.data() + starts[i], items.data() + starts[i + 1]}; }
};

/// Sorts items into `count` lists. `visit(add)` is run twice and calls `add(list, item)`; lists keep that order.
template <class T, class Visit>
Lists<T> make_lists(int count, const Visit& visit) {
  std::vector<int> starts(count + 1, 0);
  visit([&](int list, const T&) { ++starts[list + 1]; });
  for (int i = 0; i < count; ++i) starts[i + 1] += starts[i];
  Array<T> items(starts.back());
  std::vector<int> next = starts;
  visit([&](int list, const T& item) { items[next[list]++] = item; });
  return {starts, std::move(items)};
}

}  // namespace pliant::core
