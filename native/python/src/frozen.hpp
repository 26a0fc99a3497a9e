#pragma once

// Serialises a simulation's whole state, as bytes for a pickle.

#include <string>
#include <string_view>

#include "pliant/simulation.hpp"

namespace pliant::python {

std::string freeze(const Simulation& simulation);
/// Needs a simulation of the same scene, and trusts the bytes like any pickle. Throws InputError for another version.
void thaw(std::string_view bytes, Simulation& simulation);

}  // namespace pliant::python
