#pragma once

// The values that the structs of definitions.hpp hold.

#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace pliant::parts {

/// A number in SI units, an expression such as "2 * P" or "4 mm", or nothing.
struct Number {
  Number() = default;
  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  Number(T number) : value(static_cast<double>(number)) {}
  Number(const char* expression) : value(std::string(expression)) {}
  Number(std::string expression) : value(std::move(expression)) {}

  std::variant<std::monostate, double, std::string> value;
};

/// Also a keyframe, (time, value), and a size, (width, height).
struct Pair {
  Number x{};
  Number y{};
};

/// Two opposite corners.
struct Corners {
  Pair low{};
  Pair high{};
};

struct Keyframes {
  std::vector<Pair> keyframes{};
  std::string ease{};  ///< "linear" or "smooth" ["linear"]
  bool repeat = false;
};

/// A Number, whose expression may also use `t` and named signals, or Keyframes.
struct Signal {
  Signal() = default;
  template <class T, std::enable_if_t<std::is_convertible_v<T, Number>, int> = 0>
  Signal(T number) : value(Number(std::move(number))) {}
  Signal(Keyframes keyframes) : value(std::move(keyframes)) {}

  std::variant<Number, Keyframes> value;
};

struct SignalPair {
  Signal x{};
  Signal y{};
};

/// A value for each element, or else for each pixel before `refine`: pixels[iy][ix], with row 0 at the bottom.
struct ElementMap {
  std::vector<double> elements{};
  std::vector<std::vector<double>> pixels{};
};

}  // namespace pliant::parts
