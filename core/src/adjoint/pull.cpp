// Taking adjoints back through a recorded step.

#include <algorithm>
#include <functional>
#include <utility>

#include "adjoint/adjoint_step.hpp"
#include "pliant/error.hpp"
#include "probes/probe_reader.hpp"
#include "scene/wording.hpp"
#include "team/tape_team.hpp"
#include "terms/sensitivities.hpp"

namespace pliant::core {
namespace {

constexpr Solo solo;
constexpr auto plus_product = [](double a, double b, double c) { return a + b * c; };

}  // namespace

void AdjointStep::go_back() {
  const bool is_start = record_->is_first();
  clear(solo, weights_);
  pull_feedback();
  pull_probes();
  if (is_start) {
    clear(solo, by_displacement_);
    gather_adjoints();
  } else {
    pull_velocities();
    pull_multipliers();
  }
  pull_to_mesh(stiffness_.step(), taped_step(), weights_, tape_, adjoints_);
  adjoints_.clear(end_.positions[0].x.node, end_.gradient[0].x.node);  // the mesh's Hessian has given those
  pull_to_carried();
  pull_to_inertia();
  is_start ? copy(solo, by_positions_, by_anchored_) : pull_to_start();
  pull_to_inputs();
}

/// Seeds what the later step has read: internal variables, and what its signals feed back.
void AdjointStep::pull_feedback() {
  if (!by_internal_.empty()) {
    const Ledger& ledger = model_.ledger;
    if (ledger.is_open() && std::any_of(by_internal_.begin() + ledger.first, by_internal_.begin() + ledger.end,
                                        [](double adjoint) { return adjoint != 0; }))
      taped_end(ProbeNeeds::ledger);
    Array<Real> next = accounts_.empty() ? internal_before_ : accounts_;
    const StepEndOf<Real> end{taped_step(), velocities_, end_.gradient};
    for_each_term(model_, [&](const auto& term) { term.commit(TapeTeam{}, end, next); });
    for (int i = 0; i < next.size(); ++i) adjoints().add(next[i], by_internal_[i]);
  }
  for (int i = 0; i < by_readings_.size(); ++i) {
    if (by_readings_[i] == Vec2{}) continue;
    const RealVec2 reading = record_->after.ends_step ? probe(i) : readings_before_[i];
    adjoints().add(reading, by_readings_[i]);
  }
  adjoints_.fit();
  const Array<Real>& channels =
      record_->after.ends_step || record_->after.step == 0 ? inputs_.channels : channels_before_;
  for (int i = 0; i < by_channels_.size(); ++i) adjoints_.add(channels[i], by_channels_[i]);
}

/// v = rate · (u − lead · d)
void AdjointStep::pull_velocities() {
  add(solo, by_displacement_, by_displacement_, plain(inertia_.rate), by_velocities_);
  add(solo, product_, stiffness_.displacement(), -inertia_.lead, stiffness_.before().history.differences[0]);
  adjoints_.add(inertia_.rate, dot(solo, by_velocities_, product_));
}

void AdjointStep::pull_probes() {
  adjoints_.drain(loss_start_, tape_.size());
  if (!has_probes_ && by_internal_.empty()) return;
  if (!has_probes_) adjoints_.drain(couplings_start_, loss_start_);  // what friction's commit has read
  for (int i = 0; i < spread_.size(); ++i) {
    by_positions_[i] += adjoints_.take(end_.positions[i]);
    by_velocities_[i] += adjoints_.take(velocities_[i]);
    by_displacement_[i] += adjoints_.take(end_.displacement[i]);
    spread_[i] = adjoints_.take(end_.gradient[i]);
  }
  if (!has_probes_) return;
  pull_viscous_forces();
  prolong(solo, stiffness_.model(), spread_);
  pull_gradient(spread_);
}

/// From these weights on the gradient, and from any on the active set, to the positions and the displacement.
void AdjointStep::pull_gradient(const Vectors& weights) {
  add(solo, weights_, weights_, 1, weights);
  stiffness_.multiply(weights, product_);
  add(solo, by_positions_, by_positions_, 1, product_);
  assign(solo, by_displacement_, plus_product, by_displacement_, stiffness_.inertia(), weights);

  for (const int point : coupled_) adjoints_.add(couplings_[point], weights[point]);
  adjoints_.drain(couplings_start_, loss_start_);
  for (const int point : coupled_) {
    by_positions_[point] += adjoints_.take(end_.positions[point]);
    by_displacement_[point] += adjoints_.take(end_.displacement[point]);
  }
}

void AdjointStep::gather_adjoints() {
  add(solo, by_anchored_, by_positions_, 1, by_displacement_);
  restrict_to_anchors(solo, stiffness_.model(), by_anchored_);
}

/// Solves for λ, and weights the gradient with −λ. That leaves no adjoint on a free point.
void AdjointStep::pull_multipliers() {
  gather_adjoints();
  Vectors& right_side = product_;
  assign(solo, right_side, std::multiplies<>(), by_anchored_, stiffness_.topology().mobility);
  // What damping has all but erased would go on into numbers so small that processors are slow with them.
  const double size = largest(solo, right_side);
  greatest_ = max(greatest_, size);
  if (size <= 1e-60 * greatest_) return;

  // Tighter than the forward solve: nothing corrects these errors, and over a long run they add up.
  // The force in a stiff cable, a syringe or a penalty is a small difference of large terms, and takes more digits
  // still.
  const bool is_stiff = !model_.actuators.low_rank.empty() || model_.penalty_stiffness > 0;
  const double tolerance = (is_stiff ? 1e-5 : 1e-2) * min(model_.solver.tolerance, 1e-4);
  trial_.fit();
  trial_.clear(couplings_start_, loss_start_);
  if (!krylov_.solve(*this, right_side, tolerance)) {
    throw SolveError("the step to t = " + number_text(plain(time_)) +
                     " s has no finite derivative. The motion may be chaotic, or at the point of buckling: "
                     "shorten the run, or make it less violent.");
  }
  scale(solo, spread_, -1, krylov_.solution());
  prolong(solo, stiffness_.model(), spread_);
  pull_gradient(spread_);
  gather_adjoints();
}

void AdjointStep::multiply(const Vectors& v, Vectors& result) {
  const Model& model = stiffness_.model();
  copy(solo, spread_, v);
  prolong(solo, model, spread_);
  stiffness_.multiply(spread_, result);
  assign(solo, result, plus_product, result, stiffness_.inertia(), spread_);

  for (const int point : coupled_) trial_.add(couplings_[point], spread_[point]);
  trial_.drain(couplings_start_, loss_start_);
  for (const int point : coupled_)
    result[point] += trial_.take(end_.positions[point]) + trial_.take(end_.displacement[point]);

  restrict_to_anchors(solo, model, result);
  assign(solo, result, std::multiplies<>(), result, stiffness_.topology().mobility);
}

/// A carried node's place on its piece sways both where it is and how its force is shared out.
void AdjointStep::pull_to_carried() {
  for (const AffineBody& piece : model_.pieces) {
    const Mat2 frame = transpose(frame_of(piece, stiffness_.positions()));
    const Mat2 weights = transpose(frame_of(piece, weights_));
    for (int i = piece.carried.first; i < piece.carried.end(); ++i) {
      const auto& [node, u, v] = model_.carried[i];
      if (is_constant(u) && is_constant(v)) continue;
      adjoints_.add({u, v}, frame * (by_positions_[node] + by_displacement_[node]) +
                                weights * stiffness_.unrestricted_gradient()[node]);
    }
  }
}

void AdjointStep::pull_to_inertia() {
  const State& before = stiffness_.before();
  const Array<double>& masses = stiffness_.model().points.mass;
  Vectors& u = product_;
  Vectors& v = spread_;
  add(solo, u, stiffness_.displacement(), -inertia_.lead, before.history.differences[0]);
  scale(solo, v, 1 + inertia_.lead, before.velocities);
  if (inertia_.lead > 0) add(solo, v, v, -inertia_.lead, before.earlier_velocities);

  Vec2 total;
  double along_u = 0;
  double along_v = 0;
  for (int i = 0; i < masses.size(); ++i) {
    const Vec2 weighted = masses[i] * weights_[i];
    total += weighted;
    along_u += dot(weighted, u[i]);
    along_v += dot(weighted, v[i]);
    if (const Real mass = model_.points.mass[i]; !is_constant(mass)) {
      const Vec2 force =
          plain(inertia_.by_displacement) * u[i] - plain(inertia_.by_velocity) * v[i] - plain(inertia_.gravity);
      adjoints_.add(mass, dot(weights_[i], force));
    }
  }
  adjoints_.add(inertia_.by_displacement, along_u);
  adjoints_.add(inertia_.by_velocity, -along_v);
  adjoints_.add(inertia_.gravity, -total);
}

/// To the motion that the step started from. The adjoint of the displacement becomes that of the one before.
void AdjointStep::pull_to_start() {
  const PointTable& points = stiffness_.model().points;
  const double lead = inertia_.lead;
  const double kept = inertia_.substep.adds_speed ? 1 : 0;
  for (int i = 0; i < by_positions_.size(); ++i) {
    const Vec2 weighted = points.mass[i] * weights_[i];
    const Vec2 by_momentum = -plain(inertia_.by_velocity) * weighted;
    by_positions_[i] = -by_displacement_[i];
    by_displacement_[i] =
        -lead * (plain(inertia_.rate) * by_velocities_[i] + plain(inertia_.by_displacement) * weighted);
    by_velocities_[i] = (1 + lead) * by_momentum + by_earlier_velocities_[i] + kept * by_velocities_[i];
    by_earlier_velocities_[i] = -lead * by_momentum;
    if (points.role[i] != Role::held) continue;
    if (points.drive[i] >= 0) {
      adjoints_.add(inputs_.targets[i], by_anchored_[i]);
    } else {
      by_positions_[i] += by_anchored_[i];  // it has stayed where it was
    }
  }
}

void AdjointStep::pull_to_inputs() {
  for (int i = 0; i < weights_.size(); ++i) adjoints_.add(std::exchange(inputs_.load[i], {}), -weights_[i]);
  adjoints_.sweep(inputs_start_, couplings_start_);

  for (int i = 0; i < positions_before_.size(); ++i) {
    by_positions_[i] += adjoints_.take(positions_before_[i]);
    by_displacement_[i] += adjoints_.take(last_step_[i]);
  }
  for (int i = 0; i < by_internal_.size(); ++i) by_internal_[i] = adjoints_.take(internal_before_[i]);
  for (int i = 0; i < by_channels_.size(); ++i) by_channels_[i] = adjoints_.take(channels_before_[i]);
  for (int i = 0; i < by_readings_.size(); ++i) by_readings_[i] = adjoints_.take(readings_before_[i]);
}

void AdjointStep::finish() {
  for (int i = 0; i < by_positions_.size(); ++i) {
    adjoints_.add(model_.points.rest[i], by_positions_[i]);
    adjoints_.add(model_.points.velocity[i], by_velocities_[i]);
  }
  adjoints_.sweep(1, model_end_);
}

}  // namespace pliant::core
