// Recording a step.

#include "adjoint/adjoint_step.hpp"

#include <algorithm>
#include <utility>

#include "readout/probes.hpp"
#include "team/tape_team.hpp"

namespace pliant::core {
namespace {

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

AdjointStep::AdjointStep(const Model& model, const TapedModel& taped, Tape& tape)
    : taped_(taped),
      model_(taped.model),
      tape_(tape),
      model_end_(tape.size()),
      stiffness_(model),
      krylov_(model.point_count()),
      by_elements_(model.elements.count()),
      adjoints_(tape),
      trial_(tape),
      inputs_(model_),
      couplings_(model.point_count()) {
  const int count = model.point_count();
  for (VectorsOf<Real>* vectors : {&positions_, &displacement_, &velocities_, &gradient_}) *vectors = variables(count);
  if (model.is_viscous) {
    positions_before_ = variables(count);
    positions_earlier_ = variables(count);
  }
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
  record_inputs(record);
  set_values(positions_, stiffness_.positions());
  set_values(displacement_, stiffness_.displacement());
  has_probes_ = false;
  couplings_start_ = tape_.size();
  record_couplings();
  loss_start_ = tape_.size();
}

void AdjointStep::record_signals(const StepRecord& record) {
  const Signals& signals = model_.signals;
  const Commands& commands = record.commands;
  Array<Real>& channels = inputs_.channels;
  time_ = static_cast<double>(record.step) * model_.dt;
  const Real dt = record.step > 0 ? model_.dt : 0;
  for (int i = 0; i < channels_before_.size(); ++i)
    channels[i] = with_value(channels_before_[i], record.before.channels[i]);
  VectorsOf<Real> readings = signals.has_feedback ? readings_before_ : VectorsOf<Real>(model_.probes.size());
  for (int i = 0; i < readings.size(); ++i) readings[i] = with_value(readings[i], record.before.readings[i]);
  for (int i = 0; i < signals.parameters.size(); ++i) {
    // One that has been set during the run no longer follows the scene's.
    channels[i] = commands.values[i] == signals.parameters[i] ? taped_.scope.parameters[i] : commands.values[i];
  }
  for (int signal = 0; signal < signals.count(); ++signal) {
    const int channel = signals.channel_of(signal);
    channels[channel] = commands.has_value[channel]
                            ? variable(commands.values[channel])
                            : evaluate_signal(signals, signal, channels.data(), readings.data(), time_, dt);
  }
  for (const auto& [channel, value] : taped_.derived_channels) {
    if (!commands.has_value[channel]) channels[channel] = value;
  }
}

void AdjointStep::record_inputs(const StepRecord& record) {
  record_signals(record);
  const Array<Real>& channels = inputs_.channels;
  inertia_ = {model_, channels, record.phase()};
  apply_actuators(TapeTeam{}, model_, record.commands, inputs_);
  if (model_.is_viscous) {
    set_values(positions_before_, record.before.positions);
    if (inertia_.lead > 0) add(Solo{}, product_, record.before.positions, -1, record.before.last_step);
    set_values(positions_earlier_, product_);
    remember_strains(TapeTeam{}, model_, inertia_, positions_before_, positions_earlier_, inputs_.past);
  }

  Array<double> values(channels.size());
  for (int i = 0; i < channels.size(); ++i) values[i] = plain(channels[i]);
  stiffness_.move_to(record, values);
}

void AdjointStep::record_couplings() {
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

RealVec2 AdjointStep::probe(int index) {
  if (!std::exchange(has_probes_, true)) {
    add(Solo{}, product_, stiffness_.displacement(), -inertia_.lead, stiffness_.before().history.differences[0]);
    scale(Solo{}, product_, plain(inertia_.rate), product_);
    set_values(velocities_, record_->step > 0 ? product_ : record_->before.velocities);
  }
  if (needs_of(stiffness_.model().probes[index]) == ProbeNeeds::gradient) {
    copy(Solo{}, product_, stiffness_.ungathered_gradient());
    restrict_to_anchors(Solo{}, stiffness_.model(), product_);
    set_values(gradient_, product_);
  }
  const FrameOf<Real> frame{model_,           stiffness_.topology().surface,
                            inputs_.channels, {model_.elements, inputs_.active},
                            positions_,       velocities_,
                            displacement_,    inputs_.targets,
                            gradient_,        {contacts_.data(), contacts_.data() + contacts_.size()}};
  Array<std::uint32_t> unused;
  const Vec2 reading = record_->readings[index];
  return with_value(read_probe(TapeTeam{}, frame, model_.probes[index], reading, unused), reading);
}

}  // namespace pliant::core
