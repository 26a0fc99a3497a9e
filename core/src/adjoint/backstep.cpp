#include "adjoint/backstep.hpp"

#include <algorithm>
#include <functional>

#include "pliant/error.hpp"
#include "readout/probes.hpp"
#include "solver/inputs.hpp"

namespace pliant::core {
namespace {

constexpr Solo solo;

/// The team of a tape, whose terms are Reals. Of equal terms the first counts.
struct TapeTeam {
  template <class Body>
  void for_each(int count, const Body& body) const {
    for (int i = 0; i < count; ++i) body(i);
  }
  template <class Body>
  void stream(int count, const Body& body) const {
    for_each(count, body);
  }
  template <class Body>
  [[nodiscard]] auto once(const Body& body) const {
    return body();
  }
  template <class Term>
  [[nodiscard]] Real sum(int count, const Term& term) const {
    Real total;
    for_each(count, [&](int i) { total += term(i); });
    return total;
  }
  template <class Term>
  [[nodiscard]] Real max(int count, const Term& term) const {
    Real most;
    for_each(count, [&](int i) { most = core::max(most, term(i)); });
    return most;
  }
  template <class Term>
  [[nodiscard]] Real min(int count, Real limit, const Term& term) const {
    for_each(count, [&](int i) { limit = core::min(limit, term(i)); });
    return limit;
  }
};

struct CouplingSink : SinkOf<Real> {
  VectorsOf<Real>& total;
  std::vector<int>& points;

  void gradient(int point, const RealVec2& value) {
    total[point] += value;
    points.push_back(point);
  }
};

VectorsOf<Real> variables(int count) {
  VectorsOf<Real> vectors(count);
  for (int i = 0; i < count; ++i) vectors[i] = {variable(0), variable(0)};
  return vectors;
}

void set_values(VectorsOf<Real>& vectors, const Vectors& values) {
  for (int i = 0; i < values.size(); ++i) vectors[i] = with_value(vectors[i], values[i]);
}

}  // namespace

Backstep::Backstep(const Model& model, const Trace& trace, Tape& tape)
    : trace_(trace),
      model_(trace.model),
      tape_(tape),
      trace_end_(tape.size()),
      stiffness_(model),
      krylov_(model.point_count()),
      by_elements_(model.elements.count()),
      adjoints_(tape),
      trial_(tape),
      inputs_(model_) {
  const int count = model.point_count();
  for (VectorsOf<Real>* vectors : {&reached_, &positions_before_, &velocities_before_, &elastic_}) {
    *vectors = variables(count);
  }
  inputs_start_ = tape.size();
  positions_ = displacement_ = couplings_ = gradient_ = velocities_ = VectorsOf<Real>(count);
  by_positions_ = by_velocities_ = by_points_ = weights_ = plain_positions_ = spread_ = product_ = Vectors(count);
}

void Backstep::record(const Moment& moment) {
  adjoints().clear(inputs_start_, tape_.size());
  tape_.truncate(inputs_start_);
  copy(solo, plain_positions_, moment.positions);
  set_values(reached_, moment.positions);
  set_values(positions_before_, moment.positions_before);
  set_values(velocities_before_, moment.velocities_before);
  record_inputs(moment);

  motion_start_ = tape_.size();
  std::copy(reached_.begin(), reached_.end(), positions_.data());
  carry(TapeTeam{}, model_, positions_);
  for (int i = 0; i < positions_.size(); ++i) displacement_[i] = positions_[i] - positions_before_[i];

  couplings_start_ = tape_.size();
  record_couplings();
  balance_start_ = tape_.size();
  record_balance();
}

void Backstep::record_inputs(const Moment& moment) {
  const Signals& signals = model_.signals;
  const Commands& commands = moment.commands;
  Array<Real>& channels = inputs_.channels;
  time_ = static_cast<double>(moment.step) * model_.dt;
  for (int i = 0; i < signals.parameters.size(); ++i) {
    // One that has been set during the run no longer follows the scene's.
    channels[i] = commands.values[i] == signals.parameters[i] ? trace_.scope.parameters[i] : commands.values[i];
  }
  for (int signal = 0; signal < signals.count(); ++signal) {
    const int channel = signals.channel_of(signal);
    channels[channel] = commands.has_value[channel] ? variable(commands.values[channel])
                                                    : evaluate_signal(signals, signal, channels.data(), time_);
  }
  for (const auto& [channel, value] : trace_.derived_channels) {
    if (!commands.has_value[channel]) channels[channel] = value;
  }
  complete_inputs(TapeTeam{}, model_, commands, velocities_before_, momentum_of(model_), inputs_);

  Array<double> values(channels.size());
  for (int i = 0; i < channels.size(); ++i) values[i] = plain(channels[i]);
  stiffness_.move_to(moment, values);
}

void Backstep::record_couplings() {
  for (const int point : coupled_) couplings_[point] = {};
  coupled_.clear();
  contacts_.clear();
  CouplingSink sink{{}, couplings_, coupled_};
  add_actuators(model_, inputs_.channels, positions_, sink);
  for (const Contact& found : stiffness_.contacts()) {
    find_contact(model_, found.pair, positions_, [&](const ContactOf<Real>& contact) {
      add_opposed(contact, -force_of(model_, contact, displacement_), sink);
      contacts_.push_back(contact);
    });
  }
  std::sort(coupled_.begin(), coupled_.end());
  coupled_.erase(std::unique(coupled_.begin(), coupled_.end()), coupled_.end());
}

void Backstep::record_balance() {
  stiffness_.elastic_gradient(product_);
  set_values(elastic_, product_);
  const Real per_dt = 1 / model_.dt;
  for (int i = 0; i < gradient_.size(); ++i) {
    gradient_[i] = (inputs_.inertia[i].x * displacement_[i] - inputs_.load[i]) + elastic_[i] + couplings_[i];
    velocities_[i] = per_dt * displacement_[i];
  }
  gather_on_anchors(TapeTeam{}, model_, gradient_);
}

RealVec2 Backstep::probe(int index, const Vec2& reading) {
  const FrameOf<Real> frame{model_,           stiffness_.topology().surface,
                            inputs_.channels, {model_.elements, inputs_.active},
                            positions_,       velocities_,
                            displacement_,    inputs_.targets,
                            gradient_,        {contacts_.data(), contacts_.data() + contacts_.size()}};
  Array<std::uint32_t> unused;
  return read_probe(TapeTeam{}, frame, model_.probes[index], reading, unused);
}

void Backstep::go_back() {
  adjoints_.fit();
  for (int i = 0; i < positions_.size(); ++i) {
    adjoints_.add(positions_[i], by_positions_[i]);
    adjoints_.add(velocities_[i], by_velocities_[i]);
  }
  clear(solo, weights_);
  clear(solo, by_points_);
  pull_to_points();
  solve_for_multipliers();
  pull_to_points();
  pull_to_coefficients();

  for (int i = 0; i < by_points_.size(); ++i) {
    if (model_.points.role[i] != Role::held) continue;
    adjoints_.add(model_.points.drive[i] >= 0 ? inputs_.targets[i] : positions_before_[i], by_points_[i]);
  }
  adjoints_.sweep(inputs_start_, motion_start_);
  for (int i = 0; i < positions_.size(); ++i) {
    by_positions_[i] = adjoints_.take(positions_before_[i]);
    by_velocities_[i] = adjoints_.take(velocities_before_[i]);
  }
}

/// From all that has been seeded to the points that are not carried, and to the inputs.
void Backstep::pull_to_points() {
  adjoints_.drain(balance_start_, tape_.size());
  for (int i = 0; i < spread_.size(); ++i) spread_[i] = adjoints_.take(elastic_[i]);
  if (largest(solo, spread_) > 0) {
    add(solo, weights_, weights_, 1, spread_);
    stiffness_.multiply(spread_, product_);
    for (int i = 0; i < product_.size(); ++i) adjoints_.add(positions_[i], product_[i]);
  }
  adjoints_.drain(motion_start_, balance_start_);
  for (int i = 0; i < by_points_.size(); ++i) by_points_[i] += adjoints_.take(reached_[i]);
}

/// Seeds the gradient with −λ.
void Backstep::solve_for_multipliers() {
  Vectors right_side = by_points_;
  for (int i = 0; i < right_side.size(); ++i) {
    if (model_.points.role[i] != Role::free) right_side[i] = {};
  }
  // What damping has all but erased would go on into numbers so small that processors are slow with them.
  const double size = largest(solo, right_side);
  greatest_ = max(greatest_, size);
  if (size <= 1e-60 * greatest_) return;

  trial_.fit();
  trial_.clear(motion_start_, balance_start_);
  if (!krylov_.solve(*this, right_side, min(model_.solver.tolerance, 1e-4))) {
    throw SolveError("the step to t = " + number_text(plain(time_)) +
                     " s has no finite derivative. The motion may be chaotic, or at the point of buckling: "
                     "shorten the run, or make it less violent.");
  }
  for (int i = 0; i < gradient_.size(); ++i) adjoints_.add(gradient_[i], -krylov_.solution()[i]);
}

void Backstep::multiply(const Vectors& v, Vectors& result) {
  const Model& model = stiffness_.model();
  copy(solo, spread_, v);
  carry(solo, model, spread_);
  stiffness_.multiply(spread_, result);
  const auto with_inertia = [](double elastic, double inertia, double u) { return elastic + inertia * u; };
  assign(solo, result, with_inertia, result, stiffness_.inertia(), spread_);

  for (const int point : coupled_) trial_.add(couplings_[point], spread_[point]);
  trial_.drain(couplings_start_, balance_start_);
  for (const int point : coupled_) result[point] += trial_.take(positions_[point]) + trial_.take(displacement_[point]);

  gather_on_anchors(solo, model, result);
  assign(solo, result, std::multiplies<>(), result, stiffness_.topology().mobility);
}

void Backstep::pull_to_coefficients() {
  const ElementsOf<Real>& elements = model_.elements;
  const bool is_active = !inputs_.active.area.empty();
  const Array<Real>& areas = is_active ? inputs_.active.area : elements.area;
  const Array<Real>* shapes = is_active ? inputs_.active.inverse_rest : elements.inverse_rest;
  const auto varies = [](const Array<Real>& values) {
    return !std::all_of(values.begin(), values.end(), [](Real value) { return is_constant(value); });
  };
  const auto add_all = [&](const Array<Real>& values, const Array<double>& amounts) {
    for (int e = 0; e < values.size(); ++e) adjoints_.add(values[e], amounts[e]);
  };

  const Elements& plain_elements = stiffness_.model().elements;
  if (varies(areas) || std::any_of(shapes, shapes + 4, varies)) {
    by_elements_.find<true>(plain_elements, stiffness_.elements(), plain_positions_, weights_);
    add_all(areas, by_elements_.area);
    for (int k = 0; k < 4; ++k) add_all(shapes[k], by_elements_.inverse_rest[k]);
  } else {
    by_elements_.find<false>(plain_elements, stiffness_.elements(), plain_positions_, weights_);
  }
  add_all(elements.mu, by_elements_.mu);
  add_all(elements.lambda, by_elements_.lambda);
}

void Backstep::finish() {
  for (int i = 0; i < by_positions_.size(); ++i) {
    adjoints_.add(model_.points.rest[i], by_positions_[i]);
    adjoints_.add(model_.points.velocity[i], by_velocities_[i]);
  }
  adjoints_.sweep(1, trace_end_);
}

}  // namespace pliant::core
