#pragma once

// The nodes and elements of a body that a scene refers to, in the body's own numbering.

#include <vector>

#include "model/meshed_body.hpp"

namespace pliant::core {

struct ModelBuilder;

/// Sorted indices, never empty. A missing selection selects everything. The choice is among what users see, and then
/// takes in the hidden nodes between two chosen ones, or all the parts of a chosen triangle.
std::vector<int> select_nodes(ModelBuilder& builder, const MeshedBody& body, const Value& selection);
std::vector<int> select_elements(ModelBuilder& builder, const MeshedBody& body, const Value& selection);

/// The direction in which a selection's `side` faces.
Vec2 read_side(const Value& side);
/// A box picks whole elements by their centres. This refuses one whose pick misrepresents the material that is in it,
/// as that of a layer thinner than the elements does. `chosen` are those that users see, ascending, and may be none.
void check_box_fit(const MeshedBody& body, const Value& box, const std::vector<int>& chosen);

/// For each of some sorted nodes, its share of the length of the boundary's edges that have both ends among them.
std::vector<Real> boundary_shares(const MeshedBody& body, const std::vector<int>& nodes);

/// These count nodes or elements towards the scene's limits.
void count_search(ModelBuilder& builder, double count, const Value& place);
void count_selected(ModelBuilder& builder, int count, const Value& place);

/// The visible node nearest to a point, which must be on the body or within one element of it.
int snap_to_node(const MeshedBody& body, const Vec2& point, const Value& place);
/// Reads a point and snaps it to a node. This counts towards the scene's search limit.
int read_node(ModelBuilder& builder, const MeshedBody& body, const Value& at);

/// The tolerance within which two points of a body count as coincident.
double rounding_allowance(const MeshedBody& body);

}  // namespace pliant::core
