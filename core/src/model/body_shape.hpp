#pragma once

// A body's `shape`: a disc, a rectangle or a polygon, with holes.

#include "model/builder.hpp"

namespace pliant::core {

/// About how many triangles it will have, found without making them.
double estimate_shape_triangles(const Value& shape);

/// Fills in the body's mesh, nodes and element size.
void read_body_shape(const Value& shape, MeshedBody& body);

}  // namespace pliant::core
