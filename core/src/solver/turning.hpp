#pragma once

// Stiff things that turn. A straight move through the angle ω swells them by ω²/2, and a factor made before a turn
// takes them to be far stiffer against turning than they are. Left alone, either would slow the solver to a crawl.

#include "physics/rigid.hpp"
#include "physics/syringe.hpp"
#include "solver/workspace.hpp"

namespace pliant::core {

/// The angle by which a move turns an element, to first order.
PLIANT_SHARED inline double turn_of(const Elements& elements, int e, const Vectors& x, const Vectors& move) {
  return similarity_of(ElementView::edges_of(elements, e, move) * inverse(ElementView::edges_of(elements, e, x))).y;
}

/// Adds the forces that would take it out of the syringes' chambers, and returns its energy there.
PLIANT_SHARED inline double unswell_chambers(const Model& model, const Vectors& x, const Vectors& direction,
                                             double length, Vectors& forces) {
  GradientSink sink(forces);
  double energy = 0;
  for (const Syringe& syringe : model.syringes) {
    double swelling = 0;  // an area is quadratic in the positions, so this is all that the linear term leaves
    for (int c = syringe.chambers.first; c < syringe.chambers.end(); ++c) {
      swelling -= square(length) * signed_area(model, model.chambers[c], direction);
    }
    add_inflation(model, syringe, syringe.stiffness * swelling, x, sink);
    energy += 0.5 * syringe.stiffness * square(swelling);
  }
  return energy;
}

/// The forces that would take the swelling out of the move `length · direction`. Returns the swelling's energy.
template <class Team>
PLIANT_STAGE double unswelling_forces(const Context<Team>& context, const Vectors& x, const Vectors& direction,
                                      double length, Vectors& forces) {
  const Elements& elements = context.model.elements;
  Vectors& corners = context.work.elements.corners;
  const int count = elements.count();
  double energy = context.team.sum(count, [&](int e) {
    const double shrink = sqrt(1 - square(length * turn_of(elements, e, x, direction))) - 1;
    const double push = 2 * elements.area[e] * (elements.mu[e] + elements.lambda[e]) * shrink;
    if (elements.widest > 3) {
      const Stencil& stencil = elements.stencils[e];
      const Mat2 gradient = push * transpose(inverse(stencil.edges(x)));
      for (int k = 0; k < stencil.size; ++k) corners[k * count + e] = gradient * stencil.slope(k);
      return push * shrink;
    }
    const Mat2 shape_gradients = push * inverse(ElementView::edges_of(elements, e, x));
    const Vec2 first{shape_gradients.xx, shape_gradients.xy};
    const Vec2 second{shape_gradients.yx, shape_gradients.yy};
    corners[e] = -(first + second);
    corners[count + e] = first;
    corners[2 * count + e] = second;
    return push * shrink;
  });
  context.team.for_each(forces.size(), [&](int point) {
    forces[point] = {};
    for (const int corner : context.topology.corners[point]) forces[point] += corners[corner];
  });
  if (!context.model.syringes.empty()) {
    energy += context.team.once([&] { return unswell_chambers(context.model, x, direction, length, forces); });
  }
  restrict_to_anchors(context.team, context.model, forces);
  return energy;
}

/// Turns the vectors on each rotor by the angle that it has turned since the factor was made, or back by it.
template <class Team>
PLIANT_STAGE void follow_rotors(const Context<Team>& context, const Vectors& x, Vectors& v, bool back) {
  const Topology& topology = context.topology;
  for (int r = 0; r < topology.rotors.size(); ++r) {
    const Rotor& rotor = topology.rotors[r];
    const Vec2 before = context.state.record.headings[r];
    const Vec2 heading = x[rotor.head] - x[rotor.tail];
    const Vec2 turn{dot(before, heading), cross(before, heading)};
    if (abs(turn.y) <= rotor.negligible_turn * turn.x || turn == Vec2{}) continue;
    const Vec2 unit = Vec2{turn.x, back ? -turn.y : turn.y} / norm(turn);
    const auto points = topology.rotor_points[r];
    context.team.for_each(points.size(), [&](int i) {
      Vec2& vector = v[points.first[i]];
      vector = unit.x * vector + unit.y * perpendicular(vector);
    });
  }
}

}  // namespace pliant::core
