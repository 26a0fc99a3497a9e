#pragma once

// Random numbers that are the same on every platform, which <random>'s distributions are not.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

namespace pliant::test {

/// Draw once in a statement, or within braces: elsewhere C++ leaves the order of evaluation open.
class Random {
 public:
  explicit Random(int seed) : state_(seed) {}

  /// Both ends are included.
  int whole(int low, int high) { return low + static_cast<int>(next() % (high - low + 1)); }
  bool chance(double probability) { return between(0, 1) < probability; }

  /// It has four digits, so that a scene is easy to read.
  double between(double low, double high) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.4g", low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53);
    return std::strtod(digits, nullptr);
  }
  double within(double limit) { return between(-limit, limit); }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[whole(0, static_cast<int>(choices.size()) - 1)];
  }

 private:
  /// SplitMix64.
  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace pliant::test
