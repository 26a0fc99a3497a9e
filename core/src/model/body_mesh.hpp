#pragma once

// A body's `pixels`, `mesh` or `shape`, and its `pose`.

#include "model/builder.hpp"

namespace pliant::core {

inline constexpr std::uint32_t no_paint = '.';

/// How many elements users will see of a body, computed without meshing it. For a shape it is an estimate.
double count_elements(const Value& body);
/// Whether it is a mesh that gets six-node triangles without asking for them.
bool wants_hidden_midsides(const Value& body);
double estimate_shape_triangles(const Value& body);

void apply_pose(const Value& pose, MeshedBody& body);
/// Adds a node in the middle of every side. A shape does so itself, to put those of its arcs on them.
void make_quadratic(MeshedBody& body);

/// Fills in the body's mesh, boundary, edge lengths, drawing and element size.
void read_body_mesh(const Value& scene, MeshedBody& body, bool has_room_for_midsides);
/// Fills in only the mesh, the nodes and the element size. It applies the pose too, as the scene's boxes come after it.
void read_body_shape(const Value& scene, MeshedBody& body);
/// The centroid of a shape's true outline, if its mesh is fitted to that, and so turned about it.
std::optional<Vec2> fitted_centroid(const Value& scene, const MeshedBody& body);

/// Whether a body of quadrilaterals has nearly incompressible material in a layer of a few cells, between two faces
/// that it is bonded to: holds, rigid pieces or far stiffer material. Such a layer gives way by bulging, which so few
/// cells cannot do. A pad that is four cells thick would be 8 % too stiff, and one of a single cell fifty times.
bool has_confined_layer(ModelBuilder& builder, const MeshedBody& body);
/// Turns quadrilaterals whose regions have been read into six-node triangles, with the same numbering.
void add_hidden_midsides(MeshedBody& body);

}  // namespace pliant::core
