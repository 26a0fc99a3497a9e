#pragma once

#include <memory>

#include "math/storage.hpp"

namespace pliant::core {

/// Interns constant arrays: it keeps one copy of each. Several threads may use it at once.
class Pool {
 public:
  Pool();
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  /// The same struct, with Arrays that are borrowed from the pool: they must not be written, nor outlive it.
  /// Moving it keeps them so, while a copy has Arrays of its own.
  template <class Object>
  Object share(Object object) {
    lend(ArrayVisitor::arrays_of(&object));
    return object;
  }

  /// A copy that borrows whatever the original does.
  template <class Object>
  static Object share_again(const Object& shared) {
    const Borrowing borrowing;
    return shared;
  }

  /// Of all its arrays.
  std::size_t bytes() const;

 private:
  void lend(const std::vector<FoundArray>& arrays);

  struct Table;
  std::unique_ptr<Table> table_;
};

}  // namespace pliant::core
