#pragma once

// A struct of Arrays on the device, as it is on the host but for its pointers. A step changes no Array's size, so
// the two can be brought into line again in either direction, whole or in part.

#include <memory>
#include <unordered_map>
#include <vector>

#include "cuda/courier.hpp"
#include "math/storage.hpp"

namespace pliant::cuda {

/// What mirrors have in common.
struct Link {
  Heap heap;
  Courier courier;
  /// The device's copy of each array that is borrowed from a Pool, by its address on the host.
  std::unordered_map<const void*, std::weak_ptr<std::byte>> constants;

  Link(Device& device, std::size_t load) : heap(device), courier(device, heap, load) {}
};

/// A "part" is the object itself or any member of it, however deep. All transfers wait for the courier's delivery.
class Mirror {
 public:
  template <class Object>
  Mirror(Link& link, const Object& object) : link_(link), host_(bytes_of(&object)) {
    build(sizeof(Object), core::ArrayVisitor::arrays_of(&object));
  }

  /// Of the whole object, which the host need not have kept.
  template <class Object>
  [[nodiscard]] const Object* address() const {
    return reinterpret_cast<const Object*>(buffer_.get());
  }

  template <class Part>
  [[nodiscard]] Part* address_of(Part& part) const {
    return reinterpret_cast<Part*>(twin_of(&part));
  }

  template <class Part>
  void send(const Part& part) const {
    transfer(Way::out, bytes_of(&part), twin_of(&part), sizeof(Part), core::ArrayVisitor::arrays_of(&part));
  }

  template <class Part>
  void fetch(Part& part) const {
    transfer(Way::back, bytes_of(&part), twin_of(&part), sizeof(Part), core::ArrayVisitor::arrays_of(&part));
  }

 private:
  using Arrays = std::vector<core::FoundArray>;
  enum class Way { out, back };

  static const std::byte* bytes_of(const void* memory) { return static_cast<const std::byte*>(memory); }
  [[nodiscard]] std::byte* twin_of(const void* part) const { return buffer_.get() + (bytes_of(part) - host_); }

  void build(std::size_t bytes, const Arrays& arrays);
  std::byte* place(const std::byte* host, std::size_t bytes, const Arrays& arrays, std::byte*& free);
  std::byte* share(const core::FoundArray& array);
  void transfer(Way way, const std::byte* host, std::byte* device, std::size_t bytes, const Arrays& arrays) const;

  Link& link_;
  const std::byte* host_;
  Buffer buffer_;  ///< the object, and then its own arrays
  std::vector<std::shared_ptr<std::byte>> constants_;
  std::vector<std::pair<const core::Storage*, std::byte*>> own_arrays_;
};

}  // namespace pliant::cuda
