#include "adjoint/backstep.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "pliant/error.hpp"
#include "readout/probes.hpp"
#include "scene/wording.hpp"
#include "team/tape_team.hpp"

namespace pliant::core {
namespace {

constexpr Solo solo;
constexpr auto plus_product = [](double a, double b, double c) { return a + b * c; };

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
      inputs_(model_),
      couplings_(model.point_count()) {
  const int count = model.point_count();
  for (VectorsOf<Real>* vectors : {&positions_, &displacement_, &velocities_, &gradient_}) *vectors = variables(count);
  inputs_start_ = tape.size();
  by_positions_ = by_velocities_ = by_displacement_ = by_anchored_ = weights_ = spread_ = product_ = Vectors(count);
}

void Backstep::record(const Moment& moment) {
  adjoints().clear(inputs_start_, tape_.size());
  tape_.truncate(inputs_start_);
  record_inputs(moment);
  set_values(positions_, stiffness_.positions());
  set_values(displacement_, stiffness_.displacement());
  has_probes_ = false;
  couplings_start_ = tape_.size();
  record_couplings();
  loss_start_ = tape_.size();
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
  inertia_ = {model_, channels};
  apply_actuators(TapeTeam{}, model_, commands, inputs_);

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

RealVec2 Backstep::probe(int index, const Vec2& reading) {
  if (!std::exchange(has_probes_, true)) {
    scale(solo, product_, 1 / plain(model_.dt), stiffness_.displacement());
    set_values(velocities_, product_);
  }
  if (needs_of(stiffness_.model().probes[index]) == ProbeNeeds::gradient) {
    copy(solo, product_, stiffness_.ungathered_gradient());
    gather_on_anchors(solo, stiffness_.model(), product_);
    set_values(gradient_, product_);
  }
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
  clear(solo, weights_);
  clear(solo, by_displacement_);
  pull_probes();
  // v = u / dt
  const double dt = plain(model_.dt);
  add(solo, by_displacement_, by_displacement_, 1 / dt, by_velocities_);
  adjoints_.add(model_.dt, -dot(solo, by_velocities_, stiffness_.displacement()) / square(dt));

  pull_multipliers();
  pull_to_elements();
  pull_to_carried();
  pull_to_start();
  pull_to_inputs();
}

void Backstep::pull_probes() {
  adjoints_.drain(loss_start_, tape_.size());
  if (!has_probes_) return;
  for (int i = 0; i < spread_.size(); ++i) {
    by_positions_[i] += adjoints_.take(positions_[i]);
    by_velocities_[i] += adjoints_.take(velocities_[i]);
    by_displacement_[i] += adjoints_.take(displacement_[i]);
    spread_[i] = adjoints_.take(gradient_[i]);
  }
  carry(solo, stiffness_.model(), spread_);
  pull_gradient(spread_);
}

/// From these weights on the gradient, and from any on the contacts, to the positions and the displacement.
void Backstep::pull_gradient(const Vectors& weights) {
  add(solo, weights_, weights_, 1, weights);
  stiffness_.multiply(weights, product_);
  add(solo, by_positions_, by_positions_, 1, product_);
  assign(solo, by_displacement_, plus_product, by_displacement_, stiffness_.inertia(), weights);

  for (const int point : coupled_) adjoints_.add(couplings_[point], weights[point]);
  adjoints_.drain(couplings_start_, loss_start_);
  for (const int point : coupled_) {
    by_positions_[point] += adjoints_.take(positions_[point]);
    by_displacement_[point] += adjoints_.take(displacement_[point]);
  }
}

void Backstep::gather_adjoints() {
  add(solo, by_anchored_, by_positions_, 1, by_displacement_);
  gather_on_anchors(solo, stiffness_.model(), by_anchored_);
}

/// Solves for λ, and weights the gradient with −λ. That leaves no adjoint on a free point.
void Backstep::pull_multipliers() {
  gather_adjoints();
  Vectors& right_side = product_;
  assign(solo, right_side, std::multiplies<>(), by_anchored_, stiffness_.topology().mobility);
  // What damping has all but erased would go on into numbers so small that processors are slow with them.
  const double size = largest(solo, right_side);
  greatest_ = max(greatest_, size);
  if (size <= 1e-60 * greatest_) return;

  trial_.fit();
  trial_.clear(couplings_start_, loss_start_);
  if (!krylov_.solve(*this, right_side, min(model_.solver.tolerance, 1e-4))) {
    throw SolveError("the step to t = " + number_text(plain(time_)) +
                     " s has no finite derivative. The motion may be chaotic, or at the point of buckling: "
                     "shorten the run, or make it less violent.");
  }
  scale(solo, spread_, -1, krylov_.solution());
  carry(solo, stiffness_.model(), spread_);
  pull_gradient(spread_);
  gather_adjoints();
}

void Backstep::multiply(const Vectors& v, Vectors& result) {
  const Model& model = stiffness_.model();
  copy(solo, spread_, v);
  carry(solo, model, spread_);
  stiffness_.multiply(spread_, result);
  assign(solo, result, plus_product, result, stiffness_.inertia(), spread_);

  for (const int point : coupled_) trial_.add(couplings_[point], spread_[point]);
  trial_.drain(couplings_start_, loss_start_);
  for (const int point : coupled_) result[point] += trial_.take(positions_[point]) + trial_.take(displacement_[point]);

  gather_on_anchors(solo, model, result);
  assign(solo, result, std::multiplies<>(), result, stiffness_.topology().mobility);
}

void Backstep::pull_to_elements() {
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
    by_elements_.find<true>(plain_elements, stiffness_.elements(), stiffness_.positions(), weights_);
    add_all(areas, by_elements_.area);
    for (int k = 0; k < 4; ++k) add_all(shapes[k], by_elements_.inverse_rest[k]);
  } else {
    by_elements_.find<false>(plain_elements, stiffness_.elements(), stiffness_.positions(), weights_);
  }
  add_all(elements.mu, by_elements_.mu);
  add_all(elements.lambda, by_elements_.lambda);
}

/// A carried node's place on its piece sways both where it is and how its force is shared out.
void Backstep::pull_to_carried() {
  for (const Piece& piece : model_.pieces) {
    const Mat2 frame = transpose(frame_of(piece, stiffness_.positions()));
    const Mat2 weights = transpose(frame_of(piece, weights_));
    for (int i = piece.carried.first; i < piece.carried.end(); ++i) {
      const auto& [node, u, v] = model_.carried[i];
      if (is_constant(u) && is_constant(v)) continue;
      adjoints_.add({u, v}, frame * (by_positions_[node] + by_displacement_[node]) +
                                weights * stiffness_.ungathered_gradient()[node]);
    }
  }
}

/// To the positions and velocities that the step started from, and to the terms of Inertia.
void Backstep::pull_to_start() {
  const Array<double>& masses = stiffness_.model().points.mass;
  const Vectors& u = stiffness_.displacement();
  const Vectors& v = stiffness_.velocities_before();
  const double by_displacement = plain(inertia_.by_displacement);
  const double by_velocity = plain(inertia_.by_velocity);
  Vec2 total;
  double along_u = 0;
  double along_v = 0;
  for (int i = 0; i < masses.size(); ++i) {
    const Vec2 weighted = masses[i] * weights_[i];
    total += weighted;
    along_u += dot(weighted, u[i]);
    along_v += dot(weighted, v[i]);
    by_positions_[i] = -by_displacement_[i];
    by_velocities_[i] = -by_velocity * weighted;
    if (const Real mass = model_.points.mass[i]; !is_constant(mass)) {
      adjoints_.add(mass, dot(weights_[i], by_displacement * u[i] - by_velocity * v[i] - plain(inertia_.gravity)));
    }
  }
  adjoints_.add(inertia_.by_displacement, along_u);
  adjoints_.add(inertia_.by_velocity, -along_v);
  adjoints_.add(inertia_.gravity, -total);
}

void Backstep::pull_to_inputs() {
  for (int i = 0; i < by_anchored_.size(); ++i) {
    if (model_.points.role[i] != Role::held) continue;
    if (model_.points.drive[i] >= 0) {
      adjoints_.add(inputs_.targets[i], by_anchored_[i]);
    } else {
      by_positions_[i] += by_anchored_[i];  // it has stayed where it was
    }
  }
  // A node may have several shares, and its load is seeded once.
  for (const ShareOf<Real>& share : model_.shares) {
    adjoints_.add(std::exchange(inputs_.load[share.node], {}), -weights_[share.node]);
  }
  adjoints_.sweep(inputs_start_, couplings_start_);
}

void Backstep::finish() {
  for (int i = 0; i < by_positions_.size(); ++i) {
    adjoints_.add(model_.points.rest[i], by_positions_[i]);
    adjoints_.add(model_.points.velocity[i], by_velocities_[i]);
  }
  adjoints_.sweep(1, trace_end_);
}

}  // namespace pliant::core
