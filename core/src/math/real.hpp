#pragma once

// Reverse-mode differentiation. A Real computes the same bits as a double, and writes to the thread's tape how it
// depends on the variables, if it does. Where there is no variable, no tape is needed.

#include <type_traits>
#include <vector>

#include "math/array.hpp"
#include "math/shapes.hpp"

namespace pliant::core {

class Tape {
 public:
  /// While this lives, the thread's Reals write to the tape.
  class Recording {
   public:
    explicit Recording(Tape& tape);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

   private:
    Tape* before_;
  };

  /// The node of a result that has these derivatives by the nodes of its operands. Node 0 stands for every constant.
  static int link(int a, double by_a, int b = 0, double by_b = 0) { return (a | b) == 0 ? 0 : join(a, by_a, b, by_b); }
  /// A node that no other value shares, and that follows `source`; 0 if nothing is recording.
  static int branch(int source);

  int size() const { return static_cast<int>(nodes_.size()); }
  void truncate(int size) { nodes_.resize(size); }
  /// Hands the adjoint of each of these nodes, from the last to the first, on to its operands.
  void sweep(std::vector<double>& adjoints, Range nodes) const;

 private:
  struct Node {
    int a = 0;
    int b = 0;
    double by_a = 0;
    double by_b = 0;
  };

  static int join(int a, double by_a, int b, double by_b);

  std::vector<Node> nodes_{1};
};

struct Real {
  double value = 0;
  int node = 0;

  Real() = default;
  Real(double constant) : value(constant) {}  // NOLINT(google-explicit-constructor): formulas mix the two freely
  Real(double number, int tape_node) : value(number), node(tape_node) {}

  friend Real operator+(Real a, Real b) { return {a.value + b.value, Tape::link(a.node, 1, b.node, 1)}; }
  friend Real operator-(Real a, Real b) { return {a.value - b.value, Tape::link(a.node, 1, b.node, -1)}; }
  friend Real operator-(Real a) { return {-a.value, Tape::link(a.node, -1)}; }
  friend Real operator*(Real a, Real b) { return {a.value * b.value, Tape::link(a.node, b.value, b.node, a.value)}; }
  friend Real operator/(Real a, Real b) {
    const double quotient = a.value / b.value;
    return (a.node | b.node) == 0 ? quotient
                                  : Real(quotient, Tape::link(a.node, 1 / b.value, b.node, -quotient / b.value));
  }
  Real& operator+=(Real b) { return *this = *this + b; }
  Real& operator-=(Real b) { return *this = *this - b; }
  Real& operator*=(Real b) { return *this = *this * b; }

  friend bool operator==(Real a, Real b) { return a.value == b.value; }
  friend bool operator<(Real a, Real b) { return a.value < b.value; }
  friend bool operator>(Real a, Real b) { return a.value > b.value; }
  friend bool operator<=(Real a, Real b) { return a.value <= b.value; }
  friend bool operator>=(Real a, Real b) { return a.value >= b.value; }
};

using RealVec2 = Vector2<Real>;

/// The same number, whose own adjoint can be read after a sweep. Of a constant, it is a new independent variable.
inline Real variable(Real source) { return {source.value, Tape::branch(source.node)}; }
inline bool is_constant(Real x) { return x.node == 0; }

inline double plain(Real x) { return x.value; }
inline Vec2 plain(const RealVec2& v) { return {v.x.value, v.y.value}; }

namespace detail {

struct Anything {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor): it stands for any member
};

template <class Struct, class... Members>
constexpr int member_count() {
  if constexpr (requires { Struct{Members{}..., Anything{}}; }) return member_count<Struct, Members..., Anything>();
  return sizeof...(Members);
}

}  // namespace detail

/// Anything else without its derivatives.
auto plain(const auto& item) { return item; }
template <class Item>
auto plain(const Array<Item>& items);

/// A struct's twin in doubles, member by member. One with a base class or a C array says how in its own plain().
template <template <class> class Struct>
std::enable_if_t<std::is_aggregate_v<Struct<Real>>, Struct<double>> plain(const Struct<Real>& item) {
  if constexpr (requires { item.plain(); }) {
    return item.plain();
  } else {
    constexpr int count = detail::member_count<Struct<Real>>();
    static_assert(count <= 11, "group some members in a struct of their own");
#define PLIANT_TWIN(n, ...)                                                                       \
  if constexpr (count == (n)) {                                                                   \
    const auto& [__VA_ARGS__] = item;                                                             \
    return [](const auto&... members) { return Struct<double>{plain(members)...}; }(__VA_ARGS__); \
  }
    PLIANT_TWIN(1, a);
    PLIANT_TWIN(2, a, b);
    PLIANT_TWIN(3, a, b, c);
    PLIANT_TWIN(4, a, b, c, d);
    PLIANT_TWIN(5, a, b, c, d, e);
    PLIANT_TWIN(6, a, b, c, d, e, f);
    PLIANT_TWIN(7, a, b, c, d, e, f, g);
    PLIANT_TWIN(8, a, b, c, d, e, f, g, h);
    PLIANT_TWIN(9, a, b, c, d, e, f, g, h, i);
    PLIANT_TWIN(10, a, b, c, d, e, f, g, h, i, j);
    PLIANT_TWIN(11, a, b, c, d, e, f, g, h, i, j, k);
#undef PLIANT_TWIN
  }
}

template <class Item>
auto plain(const Array<Item>& items) {
  return mapped(items, [](const Item& item) { return plain(item); });
}

/// The derivatives of x, with a value that has been worked out in another way.
inline Real with_value(Real x, double value) { return {value, x.node}; }
inline RealVec2 with_value(const RealVec2& v, const Vec2& value) {
  return {with_value(v.x, value.x), with_value(v.y, value.y)};
}

inline Real abs(Real x) { return {abs(x.value), Tape::link(x.node, x.value < 0 ? -1 : 1)}; }
inline Real floor(Real x) { return floor(x.value); }
Real sqrt(Real x);
Real log_of_positive(Real x);
Real log(Real x);
Real exp(Real x);
inline Real exp_of_moderate(Real x) { return exp(x); }
Real sin(Real x);
Real cos(Real x);
Real tan(Real x);
Real atan2(Real y, Real x);
Real pow(Real base, Real exponent);
Real harmonic_mean(Real a, Real b);
/// At the tip of its cone it is taken to be level.
Real norm(const RealVec2& v);

}  // namespace pliant::core
