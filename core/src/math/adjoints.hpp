#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "math/real.hpp"

namespace pliant::core {

/// The derivative of one number by each node of a tape.
class Adjoints {
 public:
  explicit Adjoints(const Tape& tape) : tape_(tape), values_(tape.size()) {}

  /// Makes room for what has been recorded since.
  void fit() { values_.resize(std::max<std::size_t>(values_.size(), tape_.size())); }

  void add(Real x, double amount) {
    if (!is_constant(x)) values_[x.node] += amount;
  }
  void add(const RealVec2& v, const Vec2& amount) {
    add(v.x, amount.x);
    add(v.y, amount.y);
  }
  void add(const Matrix2<Real>& m, const Mat2& amount) {
    add(RealVec2{m.xx, m.xy}, {amount.xx, amount.xy});
    add(RealVec2{m.yx, m.yy}, {amount.yx, amount.yy});
  }
  double of(Real x) const { return is_constant(x) ? 0 : values_[x.node]; }
  /// Reads a variable's adjoint, and leaves 0.
  double take(Real x) { return std::exchange(values_[x.node], 0); }
  Vec2 take(const RealVec2& v) { return {take(v.x), take(v.y)}; }

  /// Hands those of the nodes from `first` up to `end` on to their operands.
  void sweep(int first, int end) { tape_.sweep(values_, {first, end - first}); }
  void clear(int first, int end) { std::fill(values_.begin() + first, values_.begin() + end, 0); }
  /// Both, so that the same nodes can be swept again with other seeds.
  void drain(int first, int end) {
    sweep(first, end);
    clear(first, end);
  }

 private:
  const Tape& tape_;
  std::vector<double> values_;
};

}  // namespace pliant::core
