#pragma once

// All that decides a simulation's future, as bytes for a pickle.

#include <string>
#include <string_view>

#include "pliant/simulation.hpp"

namespace pliant::python {

std::string freeze(const Simulation& simulation);
/// The simulation must be of the same scene. Like any pickle, the bytes are trusted. Throws InputError if they are from
/// another version.
void thaw(std::string_view bytes, Simulation& simulation);

}  // namespace pliant::python
