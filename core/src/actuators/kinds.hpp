#pragma once

// The actuators that have an energy of their own. Listing one here is all that it needs (CONTRIBUTING.md).

#include "actuators/joint.hpp"
#include "actuators/pin.hpp"
#include "actuators/spring.hpp"
#include "actuators/tables.hpp"
#include "actuators/tendon.hpp"

namespace pliant::core {

template <class T>
using ActuatorsOf = Tables<T, Tendon, Spring, Pin, Joint>;

}  // namespace pliant::core
