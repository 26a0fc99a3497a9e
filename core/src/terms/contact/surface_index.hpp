#pragma once

#include "model/model.hpp"

namespace pliant::core {

/// Constant look-ups over the Model's surface.
struct SurfaceIndex {
  Lists<int> edges_at;  ///< per point
  /// Per edge: whether it speaks for its first node. Two edges start at a hinge, and only one may.
  Array<unsigned char> leads;
  Array<int> points;  ///< all that can touch anything: boundary nodes and colliders
  /// How much wider than contact's reach the list of near pairs is, m. It is under an edge's length, so that a
  /// straight boundary is not near itself.
  double skin = 0;

  explicit SurfaceIndex(const Model& model);
};

}  // namespace pliant::core
