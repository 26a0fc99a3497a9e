#pragma once

#include "team/vectors.hpp"

namespace pliant::core {

using Flags = Array<unsigned char>;

/// A hand that pulls a patch of a body towards a point (terms/grab.hpp).
struct Grab {
  int node = -1;  ///< at the patch's centre; -1 while nothing is held
  Vec2 target;
  Range nodes;           ///< of its body
  double radius = 0;     ///< of the patch, at rest
  double reach = 0;      ///< a target further away pulls no harder
  double stiffness = 0;  ///< per unit of share_in, Pa
  double damping = 0;    ///< likewise, Pa s

  bool operator==(const Grab&) const = default;
};

/// What the user has put in place of the scene's signals.
struct Commands {
  Array<double> values;  ///< per channel; the parameters are always taken from here
  Flags has_value;       ///< per channel
  Vectors targets;       ///< per entry of Model::driven
  Flags has_targets;     ///< per drive
  Vectors forces;        ///< per node of each actuator that takes them: see Directory::Actuator::forces
  Flags has_forces;      ///< likewise, but only an actuator's first counts
  Array<Grab> grabs = Array<Grab>(1);

  bool operator==(const Commands&) const = default;
  /// Why a step under these has no derivative; null if it has one.
  const char* why_no_derivative() const {
    return grabs[0].node >= 0 ? "a grab has no derivative. Use a force or a spring." : nullptr;
  }
};

}  // namespace pliant::core
