#pragma once

// The list of terms, through which assembly/, solver/ and adjoint/ reach them.

#include "terms/actuators/actuator_term.hpp"
#include "terms/cable_friction.hpp"
#include "terms/contact/foresight.hpp"
#include "terms/contact/friction.hpp"
#include "terms/contact/search.hpp"
#include "terms/elements/corner_relief.hpp"
#include "terms/elements/elasticity.hpp"
#include "terms/elements/fibers.hpp"
#include "terms/elements/hoop.hpp"
#include "terms/elements/inversion_barrier.hpp"
#include "terms/elements/locking.hpp"
#include "terms/elements/viscosity.hpp"
#include "terms/fixed_radii.hpp"
#include "terms/fluid/added_mass.hpp"
#include "terms/fluid/buoyancy.hpp"
#include "terms/fluid/drag.hpp"
#include "terms/fluid/face_pressure.hpp"
#include "terms/grab.hpp"
#include "terms/penalty_holds.hpp"
#include "terms/rigid_holds.hpp"
#include "terms/strokes.hpp"

namespace pliant::core {

template <class T, class Visit>
PLIANT_SHARED void for_each_term(const ModelOf<T>& model, const Visit& visit) {
  const ElementGroups& groups = model.elements.groups;
  const bool is_ring = model.is_axisymmetric;
  visit(HoopElasticity{{{}, model.rings.cells}});
  // A loop, so that the code for soft and for rigid triangles is compiled once.
  for (int is_rigid = 0; is_rigid < 2; ++is_rigid) {
    visit(Elasticity<LinearTriangles>{{{}, is_rigid ? groups.rigid : groups.linear}, is_ring && !is_rigid, !is_rigid});
  }
  visit(Elasticity<Quadrilaterals>{{{}, groups.quadrilaterals}, is_ring});
  visit(Elasticity<QuadraticTriangles>{{{}, {0, groups.quadratic.size()}}, is_ring});
  visit(CornerRelief{{}, {0, model.elements.corner_cells.size()}});
  visit(Viscosity<LinearTriangles>{{{}, groups.viscous_linear}});
  visit(Viscosity<Quadrilaterals>{{{}, groups.viscous_quadrilaterals}});
  visit(Viscosity<QuadraticTriangles>{{{}, groups.viscous_quadratic}});
  visit(HoopViscosity{{{}, model.rings.viscous_cells}});
  visit(Fibers{{{}, model.reinforcement.cells}});
  visit(FixedRadii{{}, model.rings.stiffness});
  visit(InversionBarrier{});
  visit(Locking{});
  visit(BarrierContact{});
  visit(Foresight{});
  visit(NodeContact{});
  visit(Friction{});
  visit(CableFriction{});
  visit(Buoyancy{});
  visit(FacePressure{{{}, model.fluid.sheets}});
  visit(Wetting{});
  visit(Drag{});
  visit(AddedMass{});
  visit(Grabbing{});
  visit(RigidHolds{});
  visit(PenaltyHolds{});
  visit(Strokes{});
  model.actuators.for_each_table([&]<class Kind>(const ActuatorTable<Kind>& table) {
    visit(ActuatorTerm<Kind>{{}, table});
  });
}

/// Those with fixed nodes, whose Hessian is the mesh's stiffness matrix.
template <class T, class Visit>
PLIANT_SHARED void for_each_mesh_term(const ModelOf<T>& model, const Visit& visit) {
  for_each_term(model, [&]<class Kind>(const Kind& term) {
    if constexpr (Kind::width > 0) {
      if (term.range.count > 0) visit(term);
    }
  });
}

/// The others, which couple points sparsely or only at times, as far as they have any row in this step.
template <class T, class Visit>
PLIANT_SHARED void for_each_coupling_term(const StepOf<T>& step, const Visit& visit) {
  for_each_term(step.model, [&]<class Kind>(const Kind& term) {
    if constexpr (Kind::width == 0 && Kind::has_rows) {
      if (term.rows(step) > 0) visit(term);
    }
  });
}

/// Lets those work out what their rows share.
template <class Team, class T>
PLIANT_SHARED void prepare_coupling_terms(const Team& team, StepOf<T>& step) {
  for_each_term(step.model, [&]<class Kind>(const Kind& term) {
    if constexpr (Kind::width == 0) term.prepare(team, step);
  });
}

/// Whether test(term) holds for any term. It stops at the first.
PLIANT_SHARED bool any_term(const Model& model, const auto& test) {
  bool found = false;
  for_each_term(model, [&](const auto& term) { found = found || test(term); });
  return found;
}

}  // namespace pliant::core
