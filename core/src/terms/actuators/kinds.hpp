#pragma once

// The actuators. Listing one here is all that it needs (CONTRIBUTING.md). Holds are Dirichlet conditions, not energies.

#include "terms/actuators/active.hpp"
#include "terms/actuators/force.hpp"
#include "terms/actuators/joint.hpp"
#include "terms/actuators/magnet.hpp"
#include "terms/actuators/pin.hpp"
#include "terms/actuators/pressure.hpp"
#include "terms/actuators/spring.hpp"
#include "terms/actuators/tendon.hpp"

namespace pliant::core {

template <class T>
using ActuatorsOf = ActuatorTables<T, Pressure, Active, Force, Magnet, Tendon, Spring, Pin, Joint>;

}  // namespace pliant::core
