#pragma once

// Meshes a figure so that the triangles follow an arrangement and a size field.
//
// As in figure_mesh.hpp, the choices are made on a quantised copy. Rounding keeps every vertex on its side of every
// box's edge, so a layer that is thinner than a quantum is still a layer there, whatever its true thickness.

#include "mesh/arrangement.hpp"
#include "mesh/figure_mesh.hpp"
#include "mesh/size_field.hpp"

namespace pliant::core {

/// Gives nothing if it takes too many triangles, and a mesh without any if the pieces are too close to tell apart.
std::optional<FigureMesh> mesh_arrangement(const Figure& figure, const Arrangement& graph, const Sizing& sizing,
                                           int max_triangles);

}  // namespace pliant::core
