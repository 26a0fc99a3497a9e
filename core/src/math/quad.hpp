#pragma once

// Four numbers that are worked on together: a 2 × 2 block (xx, xy, yx, yy) in one SIMD register.

#include "math/linear.hpp"

namespace pliant::core {

template <class T>
struct alignas(16) PlainQuad {
  T lanes[4];

  PLIANT_SHARED T operator[](int i) const { return lanes[i]; }
  PLIANT_SHARED friend PlainQuad operator+(const PlainQuad& a, const PlainQuad& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
  }
  PLIANT_SHARED friend PlainQuad operator-(const PlainQuad& a, const PlainQuad& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]};
  }
  PLIANT_SHARED friend PlainQuad operator*(const PlainQuad& a, const PlainQuad& b) {
    return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]};
  }
  PLIANT_SHARED friend PlainQuad operator*(T a, const PlainQuad& b) { return {a * b[0], a * b[1], a * b[2], a * b[3]}; }
};

#if defined(__GNUC__) && !defined(__CUDACC__)
/// A bare vector of this width would be passed and aligned in one way with AVX, and in another without.
struct WideQuad {
  using Lanes [[gnu::vector_size(32), gnu::aligned(16)]] = double;
  Lanes lanes;

  PLIANT_INLINE double operator[](int i) const { return lanes[i]; }
  PLIANT_INLINE friend WideQuad operator+(const WideQuad& a, const WideQuad& b) { return {a.lanes + b.lanes}; }
  PLIANT_INLINE friend WideQuad operator-(const WideQuad& a, const WideQuad& b) { return {a.lanes - b.lanes}; }
  PLIANT_INLINE friend WideQuad operator*(const WideQuad& a, const WideQuad& b) { return {a.lanes * b.lanes}; }
  PLIANT_INLINE friend WideQuad operator*(double a, const WideQuad& b) { return {a * b.lanes}; }
};
#endif

template <class T>
struct QuadOf {
  using Type = PlainQuad<T>;
};

// Laid out as PlainQuad<float> is, so a factor can move between a CPU and a GPU.
#if defined(__GNUC__) && !defined(__CUDACC__)
template <>
struct QuadOf<float> {
  using Type [[gnu::vector_size(16)]] = float;
};
template <>
struct QuadOf<double> {
  using Type = WideQuad;
};
#endif

template <class T>
using Quad = typename QuadOf<T>::Type;

template <int A, int B, int C, int D, class Lanes>
PLIANT_SHARED Lanes shuffle(const Lanes& q) {
  return Lanes{q[A], q[B], q[C], q[D]};
}

template <class T>
PLIANT_SHARED Quad<T> to_quad(const Mat2& a) {
  return Quad<T>{static_cast<T>(a.xx), static_cast<T>(a.xy), static_cast<T>(a.yx), static_cast<T>(a.yy)};
}

template <class Lanes>
PLIANT_SHARED Lanes transposed(const Lanes& q) {
  return shuffle<0, 2, 1, 3>(q);
}

template <class Lanes>
PLIANT_SHARED Mat2 to_matrix(const Lanes& q) {
  return {q[0], q[1], q[2], q[3]};
}

/// A block laid out to multiply many others from the right, at one shuffle each.
template <class Lanes>
class RightFactor {
 public:
  RightFactor() = default;
  PLIANT_SHARED explicit RightFactor(const Lanes& b)
      : straight_(shuffle<0, 3, 0, 3>(b)), crossed_(shuffle<2, 1, 2, 1>(b)) {}

  PLIANT_SHARED friend Lanes operator*(const Lanes& a, const RightFactor& b) {
    return a * b.straight_ + shuffle<1, 0, 3, 2>(a) * b.crossed_;
  }

 private:
  Lanes straight_;
  Lanes crossed_;
};

}  // namespace pliant::core
