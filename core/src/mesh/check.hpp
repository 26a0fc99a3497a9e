#pragma once

// Checks of a mesh that a user gave.

#include <string>
#include <vector>

#include "mesh/boundary.hpp"

namespace pliant::core {

/// Turns clockwise triangles counter-clockwise; nodes and triangles keep their numbers. Throws InputError at `path`,
/// naming the vertex or triangle and the cure, for: no triangles; a vertex that is not finite or not used; an index
/// out of range or repeated; a duplicate or zero-area triangle; an edge of three triangles; a fold; coincident
/// vertices or a crack; an outline that crosses itself; one part on top of another.
/// Loops that share a node are no defect: see Boundary::Loop::hinge.
void check_mesh(Mesh& mesh, const std::string& path);

/// Checks that triangles 2k and 2k + 1 of a sound mesh are the halves of a rectangle, and starts each at the corner at
/// which mesh_pixels would. Throws InputError at `path`.
void pair_triangles(Mesh& mesh, const std::string& path);

/// What may make a sound mesh slow or inaccurate: slivers, and element sizes beyond 10 : 1.
/// Each warning is a sentence with its cure, to follow the body's path.
std::vector<std::string> quality_warnings(const Mesh& mesh);

/// How many elements span the material's typical thickness.
double elements_across(const Mesh& mesh, const Boundary& boundary);

/// A warning like those above if a body of linear triangles has too few across to bend well, and otherwise empty.
/// `pixels` chooses the cure that it offers.
std::string coarseness_warning(const Mesh& mesh, const Boundary& boundary, bool pixels);

}  // namespace pliant::core
