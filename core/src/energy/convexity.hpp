#pragma once

#include "math/portable.hpp"

namespace pliant::core {

/// Every Hessian takes a convexity: 0 asks for the exact one and 1 for a positive semi-definite stand-in.
template <class T>
PLIANT_SHARED T blend(T exact, T convex, double convexity) {
  return exact + static_cast<T>(convexity) * (convex - exact);
}

}  // namespace pliant::core
