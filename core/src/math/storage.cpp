#include "math/storage.hpp"

#include <cstdint>
#include <cstring>
#include <new>

namespace pliant::core {
namespace {

#ifdef PLIANT_SANITIZE
constexpr std::size_t storage_alignment = 1;  // padding would hide an overrun
#else
constexpr std::size_t storage_alignment = 64;
#endif

thread_local ArrayVisitor* active_visitor = nullptr;
thread_local int borrowings = 0;

}  // namespace

Storage::Storage(int count, std::size_t item_bytes) : size(count) {
  // Where size_t has 32 bits the product could wrap.
  if (count < 0 || static_cast<std::size_t>(count) > (~std::size_t{0} >> 1) / item_bytes) throw std::bad_alloc();
  if (count == 0) return;
  // An aligned `new` is slow in glibc, and leaves gaps that are each just too small for the next array of that size.
  auto* block = static_cast<std::byte*>(::operator new((count * item_bytes) + storage_alignment - 1));
  padding = static_cast<unsigned char>((0 - reinterpret_cast<std::uintptr_t>(block)) % storage_alignment);
  items = block + padding;
}

Storage::~Storage() {
  if (!is_borrowed) ::operator delete(static_cast<std::byte*>(items) - padding);
}

Storage Storage::borrow() const {
  Storage borrowed;
  borrowed.items = items;
  borrowed.size = size;
  borrowed.is_borrowed = true;
  return borrowed;
}

void Storage::copy(const Storage& other, std::size_t item_bytes) {
  if (ArrayVisitor::is_active()) return ArrayVisitor::add({&other, other.size * item_bytes});
  *this = other.is_borrowed && borrowings > 0 ? other.borrow() : Storage(other.size, item_bytes);
  if (items != other.items) std::memcpy(items, other.items, size * item_bytes);
}

Borrowing::Borrowing() { ++borrowings; }
Borrowing::~Borrowing() { --borrowings; }

ArrayVisitor::ArrayVisitor() : outer_(std::exchange(active_visitor, this)) {}
ArrayVisitor::~ArrayVisitor() { active_visitor = outer_; }
bool ArrayVisitor::is_active() { return active_visitor != nullptr; }
void ArrayVisitor::add(FoundArray found) { active_visitor->found_.push_back(std::move(found)); }

std::size_t own_bytes(const std::vector<FoundArray>& arrays) {
  std::size_t total = 0;
  for (const FoundArray& array : arrays) {
    if (!array.storage->is_borrowed) total += array.bytes + own_bytes(array.inner);
  }
  return total;
}

}  // namespace pliant::core
