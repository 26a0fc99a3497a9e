#pragma once

// The probes. Listing one here is all that it needs (CONTRIBUTING.md). Those of an actuator are in its own file.

#include "math/kinds.hpp"
#include "probes/contact.hpp"
#include "probes/contact_length.hpp"
#include "probes/energy.hpp"
#include "probes/formula.hpp"
#include "probes/hold.hpp"
#include "probes/motion.hpp"
#include "probes/peak.hpp"
#include "probes/torque.hpp"

namespace pliant::core {

using ProbeKinds = Kinds<Position, Displacement, Velocity, Angle, ContactForce, ContactLength, ColliderForce,
                         HoldReaction, HoldLag, MaxStress, MaxStrain, MinGap, Energy, WorkDone, Torque, Formula>;

}  // namespace pliant::core
