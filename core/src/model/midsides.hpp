#pragma once

// Hidden midside nodes. Users of a body that hides them see its corners, which come first, and its whole triangles.
// The compiler and the step work with all nodes; what users read or give is translated by these.

#include "model/model.hpp"

namespace pliant::core {

/// The points that users see of a body.
inline Range visible_nodes(const Body& body) { return {body.nodes.first, body.nodes.count - body.midsides.count}; }

/// Puts the body's hidden nodes between their ends in `x`, with each side bowed as it is in `like`.
void interpolate_midsides(const Model& model, const Body& body, const Array<Vec2>& like, Array<Vec2>& x);
/// The transpose of that, for sides as they are at rest: adds the force on each hidden node to its ends.
void lump_midsides(const Model& model, const Body& body, Array<Vec2>& forces);

/// Gives the hidden nodes a motion to suit the new one of the others. Sides stay bent if the body is only moved as a
/// whole from `old_x`, and otherwise take their rest shape.
void move_midsides(const Model& model, const Body& body, const Array<Vec2>& old_x, const Array<Vec2>& old_v,
                   Array<Vec2>& x, Array<Vec2>& v);

}  // namespace pliant::core
