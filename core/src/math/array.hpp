#pragma once

#include <algorithm>
#include <cassert>
#include <compare>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "math/portable.hpp"
#include "math/storage.hpp"

namespace pliant::core {

/// The indices first, first + 1, …, first + count − 1.
struct Range {
  int first = 0;
  int count = 0;

  PLIANT_SHARED int end() const { return first + count; }
  PLIANT_SHARED bool contains(int i) const { return i >= first && i < end(); }
  bool operator==(const Range&) const = default;
};

/// Two points.
struct Edge {
  int a = 0;
  int b = 0;

  auto operator<=>(const Edge&) const = default;  // NOLINT(modernize-use-nullptr): it takes <=> 0 for a pointer
};

int count_of(const auto& container) { return static_cast<int>(container.size()); }

/// Appends items to a table, and returns where they are in it.
template <class T>
Range append(std::vector<T>& table, const std::vector<T>& items) {
  const Range range{count_of(table), count_of(items)};
  table.insert(table.end(), items.begin(), items.end());
  return range;
}

template <class T>
void sort_unique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Whether a value is among ascending ones.
PLIANT_SHARED inline bool contains_sorted(const int* ascending, int count, int value) {
  for (; count > 1; count -= count / 2) {
    if (ascending[count / 2] <= value) ascending += count / 2;
  }
  return count == 1 && *ascending == value;
}

/// A flat array of plain values, with a fixed size. Shared code sees only its pointer and size.
template <class T>
class Array {
 public:
  Array() = default;
  explicit Array(int size, const T& value = T{}) : storage_(size, sizeof(T)) {
    std::uninitialized_fill_n(data(), size, value);
  }
  Array(std::vector<T> values)  // NOLINT(google-explicit-constructor): builders fill a vector, then hand it over
      : storage_(static_cast<int>(values.size()), sizeof(T)) {
    std::uninitialized_move(values.begin(), values.end(), data());
  }
  Array(const Array& other) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      storage_.copy(other.storage_, sizeof(T));
    } else if (ArrayVisitor::is_active()) {
      ArrayVisitor::add(
          {&other.storage_, other.size() * sizeof(T), ArrayVisitor::arrays_of(other.data(), other.size())});
    } else {
      storage_ = Storage(other.size(), sizeof(T));
      std::uninitialized_copy(other.begin(), other.end(), data());
    }
  }
  Array(Array&& other) noexcept = default;
  Array& operator=(Array other) noexcept {
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~Array() { std::destroy_n(data(), size()); }

  bool operator==(const Array& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

  PLIANT_SHARED int size() const { return storage_.size; }
  PLIANT_SHARED bool empty() const { return size() == 0; }
  PLIANT_SHARED T* data() { return static_cast<T*>(PLIANT_GLOBAL(storage_.items)); }
  PLIANT_SHARED const T* data() const { return static_cast<const T*>(PLIANT_GLOBAL(storage_.items)); }
  PLIANT_SHARED const T* begin() const { return data(); }
  PLIANT_SHARED const T* end() const { return data() + size(); }
  PLIANT_SHARED T& operator[](int i) {
    assert(i >= 0 && i < size());
    return data()[i];
  }
  PLIANT_SHARED const T& operator[](int i) const {
    assert(i >= 0 && i < size());
    return data()[i];
  }

 private:
  Storage storage_;
};

template <class T, class Function>
auto mapped(const Array<T>& items, const Function& function) {
  Array<decltype(function(items[0]))> result(items.size());
  for (int i = 0; i < items.size(); ++i) result[i] = function(items[i]);
  return result;
}

/// The indices below `count` that pass a test.
std::vector<int> indices_where(int count, const auto& test) {
  std::vector<int> indices;
  for (int i = 0; i < count; ++i) {
    if (test(i)) indices.push_back(i);
  }
  return indices;
}

/// Some items of an Array.
template <class T>
struct Span {
  const T* first = nullptr;
  const T* last = nullptr;

  PLIANT_SHARED const T* begin() const { return first; }
  PLIANT_SHARED const T* end() const { return last; }
  PLIANT_SHARED int size() const { return static_cast<int>(last - first); }
  PLIANT_SHARED const T& operator[](int i) const { return first[i]; }
};

/// Takes the items of a team's `collect`. It counts those that it has no room for too.
template <class Item>
struct Emitter {
  Item* items;
  int room;
  int count;

  PLIANT_SHARED void operator()(const Item& item) {
    if (count < room) items[count] = item;
    ++count;
  }
};

/// A list of lists, in compressed sparse rows.
template <class T>
struct Lists {
  Array<int> starts;  ///< one more than there are lists
  Array<T> items;

  PLIANT_SHARED Span<T> operator[](int i) const { return {items.data() + starts[i], items.data() + starts[i + 1]}; }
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
  return {std::move(starts), std::move(items)};
}

}  // namespace pliant::core
