#include <cstring>
#include <new>

#include "module.hpp"
#include "simulation/impl.hpp"

namespace pliant::python {
namespace {

using Progress = core::Engine::Progress;

std::string stamp() { return PLIANT_VERSION " " + std::to_string(sizeof(Progress)) + "\n"; }

void put(std::size_t number, std::string& out) { out.append(reinterpret_cast<const char*>(&number), sizeof number); }

void take(std::string_view& in, void* place, std::size_t size) {
  if (size > in.size()) throw InputError("this pickled simulation has been cut short.");
  if (size > 0) std::memcpy(place, in.data(), size);
  in.remove_prefix(size);
}

std::size_t take_number(std::string_view& in) {
  std::size_t number = 0;
  take(in, &number, sizeof number);
  return number;
}

/// Writes an object's bytes, and then the offset and the items of each Array in it.
void write_object(const void* object, std::size_t size, const std::vector<core::FoundArray>& arrays, std::string& out) {
  const char* start = static_cast<const char*>(object);
  out.append(start, start + size);
  put(arrays.size(), out);
  for (const core::FoundArray& array : arrays) {
    put(reinterpret_cast<const char*>(array.storage) - start, out);
    put(array.storage->size, out);
    put(array.bytes, out);
    write_object(array.storage->items, array.bytes, array.inner, out);
  }
}

/// The inverse of write_object, into uninitialised memory.
void read_object(void* object, std::size_t size, std::string_view& in) {
  take(in, object, size);
  for (std::size_t left = take_number(in); left > 0; --left) {
    void* place = static_cast<char*>(object) + take_number(in);
    const std::size_t count = take_number(in);
    const std::size_t bytes = take_number(in);
    const auto* storage = new (place) core::Storage(static_cast<int>(count), count == 0 ? 1 : bytes / count);
    read_object(storage->items, bytes, in);
  }
}

}  // namespace

std::string freeze(const Simulation& simulation) {
  const Progress& progress = simulation.impl()->recalled().progress();
  std::string bytes = stamp();
  write_object(&progress, sizeof progress, core::ArrayVisitor::arrays_of(&progress), bytes);
  return bytes + simulation.impl()->failure;
}

void thaw(std::string_view bytes, Simulation& simulation) {
  if (!bytes.starts_with(stamp())) {
    throw InputError("this simulation was pickled by another version of Pliant. Only scenes pass between versions.");
  }
  bytes.remove_prefix(stamp().size());
  alignas(Progress) char memory[sizeof(Progress)];
  read_object(memory, sizeof memory, bytes);
  Progress* progress = std::launder(reinterpret_cast<Progress*>(memory));
  simulation.impl()->recalled().progress() = std::move(*progress);
  progress->~Progress();
  simulation.impl()->failure = bytes;
}

}  // namespace pliant::python
