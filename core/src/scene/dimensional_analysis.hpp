#pragma once

// Dimensional analysis of expressions. A bare number is SI, and so may stand for any quantity: only what the units in
// an expression prove is held against it.

#include <optional>
#include <span>
#include <string>

#include "pliant/error.hpp"
#include "scene/bytecode.hpp"
#include "scene/units.hpp"

namespace pliant::core {

/// A mistake that only dimensions show.
class UnitError : public InputError {
 public:
  using InputError::InputError;
};

/// What is known of the dimension of a value.
struct Inferred {
  std::optional<Dimension> dimension;  ///< none for a bare number
  bool any_angle = false;              ///< radians come and go in products: r θ is a length
  bool any_time = false;               ///< seconds do with t: "5 mm * t" is a length, and so is "5 mm/s * t"
  bool any_gain = false;               ///< a product with it may be anything, as with a probe or a bare parameter
  bool has_bare_factor = false;

  static Inferred unknown() { return {.any_gain = true}; }
  static Inferred time();

  /// Whether it may be of this dimension.
  [[nodiscard]] bool fits(const Dimension& wanted) const;
};

/// The result of an operation. `exponent` is that of a power, if it is constant. Operands that do not go together put
/// the cause into `fault`.
Inferred infer(Op op, std::span<const Inferred> operands, std::optional<double> exponent, std::string& fault);

}  // namespace pliant::core
