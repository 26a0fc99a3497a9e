#include "math/real.hpp"

#include <utility>

namespace pliant::core {
namespace {

thread_local Tape* recording_tape = nullptr;

}  // namespace

Tape::Recording::Recording(Tape& tape) : before_(std::exchange(recording_tape, &tape)) {}
Tape::Recording::~Recording() { recording_tape = before_; }

int Tape::join(int a, double by_a, int b, double by_b) {
  // Besides saving room, this keeps an infinite slope further on from meeting a zero here.
  const bool has_a = a != 0 && by_a != 0;
  const bool has_b = b != 0 && by_b != 0;
  if (!has_a && !has_b) return 0;
  if (!has_b && by_a == 1) return a;
  if (!has_a && by_b == 1) return b;
  std::vector<Node>& nodes = recording_tape->nodes_;
  nodes.push_back({has_a ? a : 0, has_b ? b : 0, by_a, by_b});
  return static_cast<int>(nodes.size()) - 1;
}

int Tape::branch(int source) {
  if (recording_tape == nullptr) return 0;
  recording_tape->nodes_.push_back({source, 0, 1, 0});
  return recording_tape->size() - 1;
}

void Tape::sweep(std::vector<double>& adjoints, Range nodes) const {
  for (int i = nodes.end() - 1; i >= nodes.first; --i) {
    const double adjoint = adjoints[i];
    if (adjoint == 0) continue;
    const Node& node = nodes_[i];
    // Adding to the constants' node would make every turn of the loop wait for the one before.
    if (node.a != 0) adjoints[node.a] += adjoint * node.by_a;
    if (node.b != 0) adjoints[node.b] += adjoint * node.by_b;
  }
}

Real sqrt(Real x) {
  const double root = sqrt(x.value);
  return {root, Tape::link(x.node, 0.5 / root)};
}

Real log_of_positive(Real x) { return {log_of_positive(x.value), Tape::link(x.node, 1 / x.value)}; }
Real log(Real x) { return {log(x.value), Tape::link(x.node, 1 / x.value)}; }

Real exp(Real x) {
  const double power = exp(x.value);
  return {power, Tape::link(x.node, power)};
}

Real sin(Real x) { return {sin(x.value), is_constant(x) ? 0 : Tape::link(x.node, cos(x.value))}; }
Real cos(Real x) { return {cos(x.value), is_constant(x) ? 0 : Tape::link(x.node, -sin(x.value))}; }
Real tan(Real x) { return sin(x) / cos(x); }

Real atan2(Real y, Real x) {
  const double squared = square(x.value) + square(y.value);
  return {atan2(y.value, x.value), Tape::link(y.node, x.value / squared, x.node, -y.value / squared)};
}

Real pow(Real base, Real exponent) {
  const double power = pow(base.value, exponent.value);
  const double by_base = exponent == 0 ? 0 : exponent.value * pow(base.value, exponent.value - 1);
  const double by_exponent = power == 0 ? 0 : power * log(base.value);
  return {power, Tape::link(base.node, by_base, exponent.node, by_exponent)};
}

Real harmonic_mean(Real a, Real b) {
  if (a + b > 0) return 2 * a * b / (a + b);
  return a.node == b.node ? a : 0;  // it leaves 0 only if both do
}

Real norm(const RealVec2& v) {
  const double length = norm(plain(v));
  return length == 0 ? 0 : Real(length, Tape::link(v.x.node, v.x.value / length, v.y.node, v.y.value / length));
}

}  // namespace pliant::core
