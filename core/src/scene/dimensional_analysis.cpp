#include "scene/dimensional_analysis.hpp"

namespace pliant::core {
namespace {

/// In the bases that `slack` does not leave open.
bool agree(const Dimension& a, const Dimension& b, const Inferred& slack) {
  for (int i = 0; i < Dimension::bases; ++i) {
    const bool is_open =
        i == Dimension::second ? slack.any_time : i == Dimension::radian && (slack.any_angle || slack.any_time);
    if (!is_open && abs(a.powers[i] - b.powers[i]) > 1e-9) return false;
  }
  return true;
}

Inferred slack_of(const Inferred& a, const Inferred& b) {
  return {{}, a.any_angle || b.any_angle, a.any_time || b.any_time, a.any_gain || b.any_gain};
}

/// Of values that are added or compared.
Inferred common_to(std::span<const Inferred> operands, std::string& fault) {
  Inferred known;
  for (const Inferred& next : operands) {
    Inferred both = slack_of(known, next);
    if (known.dimension && next.dimension && !agree(*known.dimension, *next.dimension, both)) {
      fault = "adds or compares " + describe(*known.dimension) + " and " + describe(*next.dimension) + ".";
    }
    both.dimension = known.dimension && !(known.any_time && next.dimension) ? known.dimension : next.dimension;
    known = both;
  }
  return known;
}

/// a bᵖ
Inferred product_of(const Inferred& a, const Inferred& b, double power) {
  Inferred product = slack_of(a, b);
  product.any_angle = true;
  if (product.any_gain) return Inferred::unknown();
  const Dimension dimension = a.dimension.value_or(Dimension()).times(b.dimension.value_or(Dimension()), power);
  product.has_bare_factor = !a.dimension || !b.dimension || a.has_bare_factor || b.has_bare_factor;
  // In "1000 * w / h" and in "1000 * t", the bare number is all that could carry a dimension.
  const bool is_bare = (product.has_bare_factor || product.any_time) && agree(dimension, {}, product);
  if (!is_bare) product.dimension = dimension;
  return product;
}

void require_pure(Inferred operand, const std::string& what, std::string& fault) {
  operand.any_angle = true;
  if (!operand.fits({})) fault = "has " + describe(*operand.dimension) + " " + what + ", which takes a pure number.";
}

}  // namespace

Inferred Inferred::time() { return {.dimension = read_unit("s").dimension, .any_time = true}; }

bool Inferred::fits(const Dimension& wanted) const {
  return !dimension || agree(*dimension, wanted, *this) || (any_time && agree(*dimension, {}, *this));
}

Inferred infer(Op op, std::span<const Inferred> operands, std::optional<double> exponent, std::string& fault) {
  switch (op) {
    case Op::multiply: return product_of(operands[0], operands[1], 1);
    case Op::divide: return product_of(operands[0], operands[1], -1);
    case Op::sqrt: return product_of({}, operands[0], 0.5);
    case Op::power:
      require_pure(operands[1], "in an exponent", fault);
      return exponent ? product_of({}, operands[0], *exponent) : Inferred::unknown();
    case Op::ramp:
    case Op::ease: {
      Inferred compared[] = {operands[0], operands[1], operands[2]};
      if (compared[0].dimension == Inferred::time().dimension) compared[0].any_time = false;  // it is t itself
      common_to(compared, fault);
      return {};
    }
    case Op::sin:
    case Op::cos:
    case Op::tan:
    case Op::exp:
    case Op::log: require_pure(operands[0], "in a function", fault); return {};
    case Op::floor: require_pure(operands[0], "in floor", fault); return {.any_gain = operands[0].any_gain};
    default: return common_to(operands, fault);
  }
}

}  // namespace pliant::core
