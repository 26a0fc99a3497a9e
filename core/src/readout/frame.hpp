#pragma once

#include "contact/contact.hpp"
#include "contact/surface_index.hpp"
#include "physics/elements.hpp"

namespace pliant::core {

/// The end of a step, as probes see it.
template <class T>
struct FrameOf {
  const ModelOf<T>& model;
  const SurfaceIndex& surface;
  const Array<T>& channels;
  ElementViewOf<T> elements;
  const VectorsOf<T>& positions;
  const VectorsOf<T>& velocities;
  const VectorsOf<T>& displacement;            ///< over the step
  const VectorsOf<T>& targets;                 ///< of the driven points
  const VectorsOf<T>& gradient;                ///< of the step's objective, if a probe needs it
  typename Lists<ContactOf<T>>::Row contacts;  ///< if a probe needs them
};

using Frame = FrameOf<double>;

}  // namespace pliant::core
