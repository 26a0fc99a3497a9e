#pragma once

// What a term sees of a step.

#include <cstdint>

#include "math/plane_tensor.hpp"
#include "model/model.hpp"
#include "terms/commands.hpp"
#include "terms/contact/box_tree.hpp"
#include "terms/contact/contact.hpp"
#include "terms/contact/surface_index.hpp"
#include "terms/elements/scratch.hpp"
#include "terms/inertia.hpp"

namespace pliant::core {

/// What follows from the signals, and so is fixed for a sub-step.
template <class T>
struct InputsOf {
  Array<T> goals;     ///< the channels as the step ends
  Array<T> channels;  ///< and as the sub-step does
  Array<T> bends;     ///< how far that is off the straight way from the last sub-step to the goals
  Array<T> samples;   ///< scratch for those
  Inertia<T> integrator;
  Vectors inertia;                  ///< m / h² for each coordinate
  VectorsOf<T> load;                ///< momentum, gravity, and all other forces that do not depend on the positions
  VectorsOf<T> targets;             ///< of the prescribed points
  RestShapesOf<T> stretched;        ///< empty unless an actuator changes the elements' rest shapes
  Matrices<T> past_metrics;         ///< per element, if any is viscous: the FᵀF at which it has no viscous stress
  VectorsOf<T> past_bending;        ///< and likewise the q of a quadrilateral
  Array<Potential<T>> potentials;   ///< per actuator that has one. Unless it is linear, it follows the iterate
  Array<T> slip_weights;            ///< per internal variable, for friction's commit
  Array<WettingOf<T>> wetting;      ///< per point of the fluid
  Array<SpanState<T>> span_states;  ///< per rough span. They follow the iterate
  VectorsOf<T> knots;               ///< scratch for those

  explicit InputsOf(const ModelOf<T>& model)
      : goals(model.signals.channel_of(model.signals.count())),
        channels(goals),
        bends(goals),
        samples(goals),
        inertia(model.point_count()),
        load(model.point_count()),
        targets(load),
        stretched(model.has_active_material ? model.elements.as_built() : RestShapesOf<T>{}),
        past_metrics(Matrices<T>::zeros(model.elements.viscosity.size())),
        past_bending(model.elements.viscosity.size()),
        potentials(model.actuators.count),
        slip_weights(model.internal_variables),
        wetting(model.fluid.points.size()),
        span_states(model.rough_spans.size()),
        knots(2 * model.rough_spans.size()) {}
};

/// Positions, and what has been found out about them.
template <class T>
struct IterateOf {
  VectorsOf<T> positions;
  VectorsOf<T> displacement;  ///< since the step's start
  /// Zero on carried nodes. On a held node it is the force that holds it.
  VectorsOf<T> gradient;
  Array<ContactOf<T>> contacts;  ///< room for one for each near pair

  void fit(const NeighbourList& near) {
    if (contacts.size() < near.pairs.size()) contacts = Array<ContactOf<T>>(near.pairs.size());
  }
};

/// Coefficients that the lagged terms use in place of the iterate's own. By default there are none.
struct Lagged {
  Span<Contact> frictions;
};

/// What acts at an iterate. Each lane has a copy.
template <class T>
struct ActiveSetOf {
  Span<ContactOf<T>> contacts;
  int barrier_count = 0;  ///< the first contacts, which have a barrier
  Lagged lagged;
  double clearance = infinity;  ///< no element is thinner than this
  bool is_crushed = false;      ///< a six-node triangle is nearly flat
};

/// The terms' scratch. It is always in doubles: a tape reads what the solver's own evaluation has left in it.
struct TermScratch {
  ElementScratch elements;
  FrictionScratch friction;
  Array<Expectation> expectations;  ///< per point
  bool foresees = false;            ///< any of them has a force
  BoxTree tree;
  Array<std::uint32_t> covered;        ///< per end of a boundary edge, for contact_length
  Vectors pressing;                    ///< per point, likewise
  Array<PlaneTensor<double>> tensors;  ///< for max_stress and max_strain
  Array<double> peak_values;
  Array<SpanScratch> spans;  ///< per rough span

  TermScratch() = default;
  explicit TermScratch(const Model& model)
      : elements(model),
        friction{Vectors(model.point_count()), Array<int>(model.point_count())},
        expectations(model.point_count()),
        tree(model.surface.edges.size()),
        covered(2 * model.surface.edges.size()),
        pressing(model.point_count()),
        tensors(model.peak_room),
        peak_values(model.peak_room),
        spans(model.rough_spans.size()) {}

  void make_room_to_lag(const NeighbourList& near) {
    if (friction.lags.size() >= near.pairs.size()) return;
    friction.lagged = Array<Contact>(near.pairs.size());
    friction.lags = Array<Lag>(near.pairs.size());
  }
};

template <class T>
struct StepOf {
  using Scalar = T;

  const ModelOf<T>& model;
  const SurfaceIndex& surface;
  const Commands& commands;
  InputsOf<T>& inputs;
  TermScratch& scratch;
  const NeighbourList& near;
  const VectorsOf<T>& previous;   ///< the positions that the step starts from
  const VectorsOf<T>& last_step;  ///< the displacement that led there, for BDF2
  const Array<T>& internal;       ///< the internal variables, as the step starts
  const VectorsOf<T>& x;
  const VectorsOf<T>& u;  ///< x − previous
  ActiveSetOf<T> active;
  const RestShapesOf<T>& rest_shapes = model.has_active_material ? inputs.stretched : model.elements.as_built();

  PLIANT_SHARED T signal(int channel) const { return inputs.channels[channel]; }
  PLIANT_SHARED Vector2<T> vector_signal(int channel) const { return vector_at(inputs.channels, channel); }
  /// What turns a change over the step into a rate, about 1 / h. It is 0 for a state that no step has led to.
  PLIANT_SHARED T rate() const { return inputs.integrator.rate; }
  PLIANT_SHARED Sliding<T> sliding() const {
    return {model.surface.slips, internal, u, model.contact.epsv * inputs.integrator.h};
  }
  /// A point's velocity at the iterate, by the scene's integrator. Its derivative by the position is rate().
  PLIANT_SHARED Vector2<T> velocity(int point) const {
    return rate() * (u[point] - T(inputs.integrator.lead) * last_step[point]);
  }
};

using Inputs = InputsOf<double>;
using Iterate = IterateOf<double>;
using ActiveSet = ActiveSetOf<double>;

}  // namespace pliant::core
