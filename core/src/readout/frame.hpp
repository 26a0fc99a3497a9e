#pragma once

#include "contact/contact.hpp"
#include "contact/surface_index.hpp"
#include "physics/elements.hpp"

namespace pliant::core {

/// The end of a step, as probes see it.
struct Frame {
  const Model& model;
  const SurfaceIndex& surface;
  const Array<double>& channels;
  ElementView elements;
  const Vectors& positions;
  const Vectors& velocities;
  const Vectors& displacement;  ///< over the step
  const Vectors& targets;       ///< of the driven points
  const Vectors& gradient;      ///< of the step's objective, if a probe needs it
  Contacts contacts;            ///< if a probe needs them
};

}  // namespace pliant::core
