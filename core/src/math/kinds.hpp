#pragma once

#include "math/portable.hpp"

namespace pliant::core {

/// A registry of types, which shared code dispatches on without a virtual call. A kind's number is its place in it.
template <class... Kind>
struct Kinds {
  static void for_each(const auto& visit) {
    int number = 0;
    (visit(Kind{}, number++), ...);
  }

  /// Calls visit(Kind{}) for the kind with this number.
  PLIANT_SHARED static void with(int number, const auto& visit) { ((number-- == 0 ? visit(Kind{}) : void()), ...); }
};

}  // namespace pliant::core
