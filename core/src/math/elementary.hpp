#pragma once

// Elementary functions built from +, −, ×, ÷ and sqrt alone. Those are exact on every processor, which a system's
// maths library is not, so these give the same bits natively, in WASM and on a GPU.

#include <cmath>
#include <cstdint>
#include <cstring>

#include "math/portable.hpp"

namespace pliant::core {

inline constexpr double pi = 3.141592653589793;
inline constexpr double infinity = HUGE_VAL;

template <class T>
PLIANT_SHARED constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
PLIANT_SHARED constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
PLIANT_SHARED constexpr T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}
template <class T>
PLIANT_SHARED constexpr T square(T x) {
  return x * x;
}

PLIANT_SHARED inline double abs(double x) { return std::fabs(x); }
PLIANT_SHARED inline double sqrt(double x) { return std::sqrt(x); }
PLIANT_SHARED inline double floor(double x) { return std::floor(x); }
PLIANT_SHARED inline bool is_finite(double x) { return abs(x) < infinity; }
/// A number that carries derivatives (math/real.hpp) may be 0 and still matter.
PLIANT_SHARED inline bool is_constant(double /*x*/) { return true; }
PLIANT_SHARED inline double plain(double x) { return x; }
/// Of two numbers that are not negative.
PLIANT_SHARED inline double harmonic_mean(double a, double b) { return a + b > 0 ? 2 * a * b / (a + b) : 0; }

PLIANT_SHARED inline std::uint64_t to_bits(double x) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &x, sizeof x);
  return bits;
}
PLIANT_SHARED inline double from_bits(std::uint64_t bits) {
  double x = 0;
  std::memcpy(&x, &bits, sizeof x);
  return x;
}
PLIANT_SHARED inline double not_a_number() { return from_bits(0x7ff8000000000000); }

namespace detail {

// ln 2 in two parts; the first has 32 significant bits, so its product with any exponent is exact.
inline constexpr double ln2_high = 0x1.62e42fee00000p-1;
inline constexpr double ln2_low = 0x1.a39ef35793c76p-33;

PLIANT_SHARED inline double power_of_two(int n) { return from_bits(static_cast<std::uint64_t>(n + 1023) << 52); }

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
template <int N>
inline constexpr double inverse_factorial = 1 / factorial(N);

/// 1 / First! + x / (First + 2)! + x² / (First + 4)! + …, as far as Last.
template <int First, int Last>
PLIANT_SHARED double alternate_terms(double x) {
  if constexpr (First < Last) return inverse_factorial<First> + x * alternate_terms<First + 2, Last>(x);
  return inverse_factorial<First>;
}

inline constexpr double log2_e = 1.4426950408889634;
inline constexpr double rounder = 0x1.8p52;  ///< adding it rounds to a whole number, which ends up in the low bits

/// e^x / 2^k, for the whole number k nearest to x / ln 2.
PLIANT_SHARED inline double reduced_exp(double x, double k) {
  const double r = (x - k * ln2_high) - k * ln2_low;
  const double z = r * r;  // the even and the odd terms are two short chains, which the processor overlaps
  return 1 + (r + z * (alternate_terms<2, 14>(z) + r * alternate_terms<3, 13>(z)));
}

/// sin(x + quarter_turns · π/2).
PLIANT_STAGE inline double shifted_sin(double x, int quarter_turns) {
  if (!(abs(x) < 1e15)) return not_a_number();  // beyond this, neighbouring doubles are a large part of a turn apart
  const double k = floor(x * (2 / pi) + 0.5);
  const double r = ((x - k * 0x1.921fb544p0) - k * 0x1.0b4611a6p-34) - k * 0x1.3198a2e037073p-69;
  const int quadrant = (static_cast<int>(k - 4 * floor(k / 4)) + quarter_turns) % 4;
  const bool is_cosine = quadrant % 2 == 1;
  const double z = -(r * r);
  const double value = is_cosine ? 1 + z * alternate_terms<2, 18>(z) : r + r * z * alternate_terms<3, 19>(z);
  return quadrant < 2 ? value : -value;
}

/// atan(x) for x in [0, 1].
PLIANT_SHARED inline double atan_to_one(double x) {
  const bool upper = x > 0.4142;
  const double r = upper ? (x - 1) / (x + 1) : x;
  double tail = 0;
  for (int n = 43; n > 1; n -= 2) tail = -(1.0 / n + tail) * (r * r);
  return (upper ? pi / 4 : 0) + (r + r * tail);
}

}  // namespace detail

/// ln x for a positive, finite, normal x. It has no branch, so loops over it vectorise.
PLIANT_SHARED inline double log_of_positive(double x) {
  // x = 2^k · m with m in [√½, √2), and ln m = 2 atanh(s) with s = (m − 1) / (m + 1).
  constexpr std::uint64_t root_half = 0x3fe6a09e667f3bcd;
  const std::uint64_t shifted = to_bits(x) + (0x3ff0000000000000 - root_half);
  const double k = from_bits((shifted >> 52) | 0x4330000000000000) - (0x1p52 + 1023);
  const double f = from_bits((shifted & 0x000fffffffffffff) + root_half) - 1;
  const double s = f / (2 + f);
  const double z = s * s;
  const double w = z * z;
  const double odd = 2.0 / 3 + w * (2.0 / 7 + w * (2.0 / 11 + w * (2.0 / 15 + w * (2.0 / 19))));
  const double even = 2.0 / 5 + w * (2.0 / 9 + w * (2.0 / 13 + w * (2.0 / 17)));
  return k * detail::ln2_high + (f - (s * (f - (z * odd + w * even)) - k * detail::ln2_low));
}

/// The same in single precision.
PLIANT_SHARED inline float log_of_positive(float x) {
  constexpr std::uint32_t root_half = 0x3f3504f3;
  std::uint32_t bits = 0;
  std::memcpy(&bits, &x, sizeof x);
  bits += 0x3f800000 - root_half;
  const auto k = static_cast<float>(static_cast<int>(bits >> 23) - 127);
  bits = (bits & 0x007fffff) + root_half;
  std::memcpy(&x, &bits, sizeof x);
  const float f = x - 1;
  const float s = f / (2 + f);
  const float z = s * s;
  const float tail = z * (2.0F / 3 + z * (2.0F / 5 + z * (2.0F / 7 + z * (2.0F / 9))));
  return k * 0.693147182F + (f - s * (f - tail));
}

PLIANT_SHARED inline double log(double x) {
  if (x == 0) return -infinity;
  if (!(x > 0)) return not_a_number();
  if (x == infinity) return x;
  return x < 0x1p-1000 ? log_of_positive(x * 0x1p100) - log_of_positive(0x1p100) : log_of_positive(x);
}

/// e^x for x within ±700. It has no branch, so loops over it vectorise.
PLIANT_SHARED inline double exp_of_moderate(double x) {
  const double rounded = x * detail::log2_e + detail::rounder;
  return detail::reduced_exp(x, rounded - detail::rounder) * from_bits((to_bits(rounded) + 1023) << 52);
}

PLIANT_STAGE inline double exp(double x) {
  if (!(x < 710)) return x * infinity;
  if (x < -746) return 0;
  const double k = (x * detail::log2_e + detail::rounder) - detail::rounder;
  const int half = static_cast<int>(k) / 2;  // in two halves, as 2^k itself may be out of range
  return detail::reduced_exp(x, k) * detail::power_of_two(half) * detail::power_of_two(static_cast<int>(k) - half);
}

PLIANT_SHARED inline double sin(double x) { return detail::shifted_sin(x, 0); }
PLIANT_SHARED inline double cos(double x) { return detail::shifted_sin(x, 1); }
PLIANT_SHARED inline double tan(double x) { return sin(x) / cos(x); }

/// In (−π, π]; 0 at the origin.
PLIANT_STAGE inline double atan2(double y, double x) {
  if (x == 0 && y == 0) return 0;
  double angle = abs(y) > abs(x) ? pi / 2 - detail::atan_to_one(abs(x / y)) : detail::atan_to_one(abs(y / x));
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

/// Small whole exponents multiply, so that 10^2 is exactly 100.
PLIANT_SHARED inline double pow(double base, double exponent) {
  const bool whole = exponent == floor(exponent);
  if (whole && abs(exponent) <= 64) {
    double product = 1;
    for (int n = static_cast<int>(abs(exponent)); n > 0; n /= 2, base *= base) {
      if (n % 2 == 1) product *= base;
    }
    return exponent < 0 ? 1 / product : product;
  }
  if (exponent == 0.5) return sqrt(base);
  if (base < 0 && whole) return (floor(exponent / 2) == exponent / 2 ? 1 : -1) * exp(exponent * log(-base));
  return exp(exponent * log(base));
}

}  // namespace pliant::core
