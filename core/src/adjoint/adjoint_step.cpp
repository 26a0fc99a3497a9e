// Recording a step.

#include "adjoint/adjoint_step.hpp"

#include "team/tape_team.hpp"

namespace pliant::core {
namespace {

VectorsOf<Real> variables(int count) {
  VectorsOf<Real> vectors(count);
  for (int i = 0; i < count; ++i) vectors[i] = {variable(0), variable(0)};
  return vectors;
}

}  // namespace

void AdjointStep::set_values(VectorsOf<Real>& vectors, const Vectors& values) {
  for (int i = 0; i < values.size(); ++i) vectors[i] = with_value(vectors[i], values[i]);
}

AdjointStep::AdjointStep(const Model& model, const TapedModel& taped, Tape& tape)
    : taped_(taped),
      model_(taped.model),
      tape_(tape),
      model_end_(tape.size()),
      stiffness_(model),
      krylov_(model.point_count()),
      adjoints_(tape),
      trial_(tape),
      inputs_(model_),
      targets_(model.point_count()),
      couplings_(model.point_count()) {
  const int count = model.point_count();
  for (VectorsOf<Real>* vectors :
       {&end_.positions, &end_.displacement, &end_.gradient, &velocities_, &positions_before_, &last_step_}) {
    *vectors = variables(count);
  }
  if (model.ledger.is_open()) viscous_ = variables(count);
  readings_ = VectorsOf<Real>(model.probes.size());
  by_internal_ = Array<double>(model.internal_variables);
  internal_before_ = mapped(by_internal_, [](double zero) { return variable(zero); });
  if (model.signals.has_feedback) {
    channels_before_ = Array<Real>(model.signals.named_channels());
    for (int i = 0; i < channels_before_.size(); ++i) channels_before_[i] = variable(0);
    readings_before_ = variables(model.probes.size());
  }
  by_channels_ = Array<double>(channels_before_.size());
  by_readings_ = Vectors(readings_before_.size());
  inputs_start_ = tape.size();
  by_positions_ = by_velocities_ = by_displacement_ = by_earlier_velocities_ = by_anchored_ = weights_ = spread_ =
      product_ = Vectors(count);
}

void AdjointStep::retrace(const StepRecord& record) {
  record_ = &record;
  adjoints().clear(inputs_start_, tape_.size());
  tape_.truncate(inputs_start_);
  record_signals(record);
  stiffness_.move_to(record, plain(inputs_.goals));
  set_values(positions_before_, record.before.positions);
  set_values(last_step_, stiffness_.before().history.differences[0]);
  for (int i = 0; i < internal_before_.size(); ++i) internal_before_[i].value = record.before.internal[i];
  interpolate_signals(TapeTeam{}, taped_step(), record.after.substep);
  inertia_ = {model_, inputs_.channels, record.after.substep};
  place_targets(TapeTeam{}, model_, record.commands, inputs_);
  for (const int point : model_.driven) {
    RealVec2& target = inputs_.targets[point];
    targets_[point] = target = {variable(target.x), variable(target.y)};
  }
  begin_terms(TapeTeam{}, taped_step());
  set_values(end_.positions, stiffness_.positions());
  set_values(end_.displacement, stiffness_.displacement());
  set_values(velocities_, record.after.velocities);
  has_probes_ = has_gradient_ = false;
  accounts_ = {};
  is_read_.assign(readings_.size(), false);
  formulas_read_ = 0;
  couplings_start_ = tape_.size();
  record_couplings();
  loss_start_ = tape_.size();
}

StepOf<Real> AdjointStep::taped_step() {
  return {model_,
          stiffness_.topology().surface,
          record_->commands,
          inputs_,
          stiffness_.step().scratch,
          near_,  //
          positions_before_,
          last_step_,
          internal_before_,
          end_.positions,
          end_.displacement,
          active_};
}

void AdjointStep::record_signals(const StepRecord& record) {
  const Signals& signals = model_.signals;
  const Commands& commands = record.commands;
  Array<Real>& channels = inputs_.goals;
  const int step = record.after.step;
  time_ = static_cast<double>(step) * model_.dt;
  const Real dt = step > 0 ? model_.dt : 0;
  for (int i = 0; i < channels_before_.size(); ++i)
    channels[i] = with_value(channels_before_[i], record.before.channels[i]);
  VectorsOf<Real> readings = signals.has_feedback ? readings_before_ : VectorsOf<Real>(model_.probes.size());
  for (int i = 0; i < readings.size(); ++i) readings[i] = with_value(readings[i], record.readings_before[i]);
  for (int i = 0; i < signals.parameters.size(); ++i) {
    // One that has been set during the run no longer follows the scene's.
    channels[i] = commands.values[i] == signals.parameters[i] ? taped_.scope.parameters[i] : commands.values[i];
  }
  for (int signal = 0; signal < signals.count(); ++signal) {
    const int channel = signals.channel_of(signal);
    channels[channel] = commands.has_value[channel]
                            ? variable(commands.values[channel])
                            : evaluate_signal(signals, signal, channels.data(), readings.data(), time_, dt);
    // A signal need not have a value at t = 0.
    if (step == 0 && !(channels[channel] == record.before.channels[channel]))
      channels[channel] = record.before.channels[channel];
  }
  for (const auto& [channel, value] : taped_.derived_channels) {
    if (!commands.has_value[channel]) channels[channel] = value;
  }
}

void AdjointStep::record_couplings() {
  for (const int point : coupled_) couplings_[point] = {};
  coupled_.clear();
  near_ = neighbours_of(stiffness_.step().active);
  end_.fit(near_);
  active_ = find_active_set(TapeTeam{}, model_, near_, end_);
  StepOf<Real> step = taped_step();
  prepare_coupling_terms(TapeTeam{}, step);
  const auto add = [&](int point, const RealVec2& gradient) {
    couplings_[point] += gradient;
    coupled_.push_back(point);
  };
  for_each_coupling_term(step, [&](const auto& term) {
    for (int row = 0; row < term.rows(step); ++row) row_gradient(term, step, row, add);
  });
  sort_unique(coupled_);
}

}  // namespace pliant::core
