#pragma once

// A deep copy on the device of a struct of Arrays, with its pointers relocated. A step changes no Array's size, so the
// two copies can be synchronised in either direction, whole or in part.

#include <memory>
#include <unordered_map>
#include <vector>

#include "cuda/staging_buffer.hpp"
#include "math/storage.hpp"

namespace pliant::cuda {

/// The allocator, the staging buffer and the constants that all mirrors on a device share.
struct Link {
  Heap heap;
  StagingBuffer staging;
  /// The device's copy of each array that is borrowed from a Pool, by its address on the host.
  std::unordered_map<const void*, std::weak_ptr<std::byte>> constants;

  Link(Device& device, std::size_t bytes) : heap(device), staging(device, heap, bytes) {}
};

/// A "part" is the object itself or any member of it, however deep. Transfers complete at StagingBuffer::flush.
class Mirror {
 public:
  template <class Object>
  Mirror(Link& link, const Object& object) : link_(link), host_(bytes_of(&object)) {
    build(sizeof(Object), core::ArrayVisitor::arrays_of(&object));
  }

  /// The device address of the whole object. The host's copy need not exist any more.
  template <class Object>
  [[nodiscard]] const Object* address() const {
    return reinterpret_cast<const Object*>(buffer_.get());
  }

  template <class Part>
  [[nodiscard]] Part* address_of(Part& part) const {
    return reinterpret_cast<Part*>(on_device(&part));
  }

  template <class Part>
  void send(const Part& part) const {
    transfer(Way::upload, bytes_of(&part), on_device(&part), sizeof(Part), core::ArrayVisitor::arrays_of(&part));
  }

  template <class Part>
  void fetch(Part& part) const {
    transfer(Way::download, bytes_of(&part), on_device(&part), sizeof(Part), core::ArrayVisitor::arrays_of(&part));
  }

 private:
  using Arrays = std::vector<core::FoundArray>;
  enum class Way { upload, download };

  static const std::byte* bytes_of(const void* memory) { return static_cast<const std::byte*>(memory); }
  [[nodiscard]] std::byte* on_device(const void* part) const { return buffer_.get() + (bytes_of(part) - host_); }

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
