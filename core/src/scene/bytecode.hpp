#pragma once

// Expressions as bytecode for a small stack machine, which runs on the CPU and the GPU alike.

#include "math/elementary.hpp"

namespace pliant::core {

/// Grouped by the number of operands, which `operand_count` relies on.
enum class Op {
  constant,
  channel,
  time,

  negate,
  sin,
  cos,
  tan,
  exp,
  log,
  sqrt,
  abs,
  floor,

  add,
  subtract,
  multiply,
  divide,
  power,
  min,
  max,
  mod,

  clamp,
  ramp,
  ease,
};

PLIANT_SHARED constexpr int operand_count(Op op) {
  return op < Op::negate ? 0 : op < Op::add ? 1 : op < Op::clamp ? 2 : 3;
}

struct Instruction {
  Op op = Op::constant;
  int channel = 0;
  double constant = 0;

  bool operator==(const Instruction&) const = default;
};

inline constexpr int stack_capacity = 32;

/// k · dt may round to just below the time of a jump. Within this fraction of it, the jump has happened.
inline constexpr double jump_tolerance = 1e-12;

template <class T>
PLIANT_SHARED T ramp(T t, T start, T end) {
  if (start == end) return T(t + jump_tolerance * abs(t) >= start ? 1 : 0);
  return clamp((t - start) / (end - start), T(0), T(1));
}

/// Cosine easing: takes 0 to 0 and 1 to 1, with zero slope at both.
template <class T>
PLIANT_SHARED T smooth(T fraction) {
  return fraction == 0 ? T(0) : fraction == 1 ? T(1) : (1 - cos(pi * fraction)) / 2;
}

/// Runs a program that leaves one value and never holds more than `stack_capacity`.
template <class T>
PLIANT_STAGE T run_program(const Instruction* code, int length, const T* channels, T time) {
  if (length == 1 && code[0].op == Op::constant) return T(code[0].constant);  // as most are
  T stack[stack_capacity]{};
  int size = 0;
  for (int i = 0; i < length; ++i) {
    size -= operand_count(code[i].op);
    T* x = stack + size++;  // the operands, the first of which the result replaces
    switch (code[i].op) {
      case Op::constant: x[0] = T(code[i].constant); break;
      case Op::channel: x[0] = channels[code[i].channel]; break;
      case Op::time: x[0] = time; break;
      case Op::negate: x[0] = -x[0]; break;
      case Op::sin: x[0] = sin(x[0]); break;
      case Op::cos: x[0] = cos(x[0]); break;
      case Op::tan: x[0] = tan(x[0]); break;
      case Op::exp: x[0] = exp(x[0]); break;
      case Op::log: x[0] = log(x[0]); break;
      case Op::sqrt: x[0] = sqrt(x[0]); break;
      case Op::abs: x[0] = abs(x[0]); break;
      case Op::floor: x[0] = floor(x[0]); break;
      case Op::add: x[0] = x[0] + x[1]; break;
      case Op::subtract: x[0] = x[0] - x[1]; break;
      case Op::multiply: x[0] = x[0] * x[1]; break;
      case Op::divide: x[0] = x[0] / x[1]; break;
      case Op::power: x[0] = pow(x[0], x[1]); break;
      case Op::min: x[0] = min(x[0], x[1]); break;
      case Op::max: x[0] = max(x[0], x[1]); break;
      case Op::mod: x[0] = x[0] - x[1] * floor(x[0] / x[1]); break;
      case Op::clamp: x[0] = clamp(x[0], x[1], x[2]); break;
      case Op::ramp: x[0] = ramp(x[0], x[1], x[2]); break;
      case Op::ease: x[0] = smooth(ramp(x[0], x[1], x[2])); break;
    }
  }
  return stack[0];
}

}  // namespace pliant::core
