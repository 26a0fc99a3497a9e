// A step's probes and its ledger, on the tape.

#include "adjoint/adjoint_step.hpp"
#include "probes/bookkeeper.hpp"
#include "probes/probes.hpp"
#include "team/tape_team.hpp"
#include "terms/sensitivities.hpp"

namespace pliant::core {
namespace {

template <class Kind>
constexpr bool is_viscosity = false;
template <class Shape>
constexpr bool is_viscosity<Viscosity<Shape>> = true;

/// Calls visit(term, row) for each row of the viscosity whose adjoint has a closed form.
void for_viscous_rows(const Model& model, const auto& visit) {
  for_each_mesh_term(model, [&]<class Kind>(const Kind& term) {
    if constexpr (is_viscosity<Kind>) {
      for (int row = 0; row < term.range.count; ++row) visit(term, row);
    }
  });
}

}  // namespace

StepEndOf<Real> AdjointStep::taped_end(ProbeNeeds needs) {
  has_probes_ = true;
  if (needs >= ProbeNeeds::gradient && !std::exchange(has_gradient_, true)) {
    copy(Solo{}, product_, stiffness_.unrestricted_gradient());
    restrict_to_anchors(Solo{}, stiffness_.model(), product_);
    set_values(end_.gradient, product_);
  }
  if (needs == ProbeNeeds::ledger && accounts_.empty()) record_ledger();
  return {taped_step(), velocities_, end_.gradient, {}, accounts_.data(), readings_.data(), time_};
}

RealVec2 AdjointStep::probe(int index) {
  // In their order, so that a chain of formulas is no chain of calls.
  if (model_.probes[index].needs == ProbeNeeds::readings) {
    for (; formulas_read_ <= index; ++formulas_read_) {
      const Probe& formula = model_.probes[formulas_read_];
      if (formula.needs != ProbeNeeds::readings) continue;
      formula.as<Formula>().for_operands(model_, [&](int /*channel*/, const Signal* part) {
        if (part != nullptr) read(part->probe);
      });
      read(formulas_read_);
    }
  }
  return read(index);
}

RealVec2 AdjointStep::read(int index) {
  if (is_read_[index]) return readings_[index];
  is_read_[index] = true;
  StepEndOf<Real> end = taped_end(model_.probes[index].needs);
  end.last_reading = record_->readings[index];
  return readings_[index] = with_value(read_probe(TapeTeam{}, end, model_.probes[index]), end.last_reading);
}

void AdjointStep::record_ledger() {
  const StepEndOf<Real> end = taped_end(ProbeNeeds::gradient);
  const Step step = stiffness_.step();
  clear(Solo{}, product_);
  for_viscous_rows(step.model, [&](const auto& term, int row) {
    row_gradient(term, step, row, [&](int node, const Vec2& gradient) { product_[node] += gradient; });
  });
  set_values(viscous_, product_);

  VectorsOf<Real> dissipative = viscous_;
  VectorsOf<Real> contact(viscous_.size());
  VectorsOf<Real> buoyant(viscous_.size());
  AccountedForces<Real> forces{dissipative, contact, buoyant};
  forces.gather(end, [&]<class Kind>(const Kind& term, VectorsOf<Real>& sum) {
    Real energy;
    if constexpr (!is_viscosity<Kind>) {
      for (int row = 0; row < term.rows(end); ++row)
        energy += row_gradient(term, end, row, [&](int point, const RealVec2& gradient) { sum[point] += gradient; });
    }
    return energy;
  });
  accounts_ = internal_before_;
  Bookkeeper(TapeTeam{}, end, accounts_).enter(forces);
}

void AdjointStep::pull_viscous_forces() {
  if (accounts_.empty()) return;
  const Step step = stiffness_.step();
  Vectors& weights = product_;
  for (int i = 0; i < weights.size(); ++i) weights[i] = adjoints_.take(viscous_[i]);
  if (largest(Solo{}, weights) == 0) return;
  for_viscous_rows(step.model, [&](const auto& term, int row) {
    row_hessian(term, step, row, /*convexity=*/0, [&](int a, int b, const Mat2& block) {
      by_positions_[a] += block * weights[b];
      if (a != b) by_positions_[b] += transpose(block) * weights[a];
    });
  });
  pull_to_viscosity(step, taped_step(), weights, tape_, adjoints_);
}

}  // namespace pliant::core
