#pragma once

// Reverse-mode differentiation. A Real computes the same bits as a double, and writes to the thread's tape how it
// depends on the variables, if it does. Where there is no variable, no tape is needed.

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

  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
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
inline Shape<double> plain(const Shape<Real>& shape) { return {shape.kind, plain(shape.size), plain(shape.rounding)}; }

/// Anything else without its derivatives: a struct says how in its own plain(), or has none.
template <class Item>
auto plain(const Item& item) {
  if constexpr (requires { item.plain(); }) {
    return item.plain();
  } else {
    return item;
  }
}
template <class Item>
auto plain(const Array<Item>& items) {
  return mapped(items, [](const Item& item) { return plain(item); });
}
/// For a struct's plain(): its twin in doubles, from all of its members in order.
template <template <class> class Struct, class... Members>
Struct<double> plain_twin(const Members&... members) {
  return {plain(members)...};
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
