#pragma once

// A deep copy on the device of a struct of Arrays, with its pointers relocated. A step changes no Array's size, so the
// host's copy can be brought up to date, whole or in part.

#include <memory>
#include <utility>
#include <vector>

#include "cuda/interned.hpp"
#include "cuda/staging_buffer.hpp"
#include "math/storage.hpp"

namespace pliant::cuda {

class Mirror;

/// What all mirrors on a device share.
struct Link {
  Heap heap;
  Bus bus;
  /// The arrays that are borrowed from a Pool.
  Interned<const void*, std::byte> constants;
  /// The schedules of the structures that are, by the two arrays of their rows.
  Interned<std::pair<const void*, const void*>, const Mirror> schedules;

  Link(Device& device, std::size_t bytes) : heap(device), bus(device, heap, bytes) {}
};

/// A "part" is the object itself or any member of it, however deep. Transfers complete at StagingBuffer::flush.
class Mirror {
 public:
  template <class Object>
  Mirror(Link& link, StagingBuffer& staging, const Object& object) : link_(link), host_(bytes_of(&object)) {
    build(staging, sizeof(Object), core::ArrayVisitor::arrays_of(&object));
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

  /// The device address of the items of an Array; null for a shared constant, or one that is left to the host.
  [[nodiscard]] std::byte* items_of(const core::Storage* array) const;
  /// No fetch will overwrite that Array.
  void leave_to_host(const core::Storage* array);

  template <class Part>
  void fetch(StagingBuffer& staging, Part& part) const {
    fetch(staging, reinterpret_cast<std::byte*>(&part), on_device(&part), sizeof(Part),
          core::ArrayVisitor::arrays_of(&part));
  }

 private:
  using Arrays = std::vector<core::FoundArray>;

  static const std::byte* bytes_of(const void* memory) { return static_cast<const std::byte*>(memory); }
  [[nodiscard]] std::byte* on_device(const void* part) const { return buffer_.get() + (bytes_of(part) - host_); }

  void build(StagingBuffer& staging, std::size_t bytes, const Arrays& arrays);
  std::byte* place(StagingBuffer& staging, const std::byte* host, std::size_t bytes, const Arrays& arrays,
                   std::byte*& free);
  std::byte* share(StagingBuffer& staging, const core::FoundArray& array);
  void fetch(StagingBuffer& staging, std::byte* host, const std::byte* device, std::size_t bytes,
             const Arrays& arrays) const;

  Link& link_;
  const std::byte* host_;
  Buffer buffer_;  ///< the object, and then its own arrays
  std::vector<std::shared_ptr<std::byte>> constants_;
  std::vector<std::pair<const core::Storage*, std::byte*>> own_arrays_;
};

}  // namespace pliant::cuda
