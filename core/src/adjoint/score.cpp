#include "adjoint/score.hpp"

#include <algorithm>

#include "pliant/gradient.hpp"
#include "simulation/impl.hpp"

namespace pliant {
namespace core {

Score::Score(const CompiledScene& scene, std::string_view expression)
    : named_channels_(scene.model.signals.named_channels()) {
  const Signals& signals = scene.model.signals;
  for (int i = 0; i < signals.named_count; ++i) {
    const Signal& signal = signals.definitions[i];
    if (!signal.is_probe()) continue;
    parts_.push_back({signals.channel_of(i), signal.probe, signal.kind == Signal::probe_y});
  }
  program_ = compile_score(expression, scene.directory.names);
}

bool Score::reads(int probe, bool at_every_step) const {
  const auto reads_in = [&](const Program& program) {
    return std::any_of(parts_.begin(), parts_.end(), [&](const Part& part) {
      return part.probe == probe &&
             std::count(program.begin(), program.end(), Instruction{Op::channel, part.channel}) > 0;
    });
  };
  return at_every_step ? std::any_of(program_.means.begin(), program_.means.end(), reads_in)
                       : reads_in(program_.result);
}

}  // namespace core

struct Objective::Formula : core::Score {
  using Score::Score;

  std::vector<double> row_at(const core::State& state) const {
    return row_of(state.channels.data(), state.readings.data());
  }
};

Objective::Objective(const Simulation& simulation, std::string_view expression)
    : formula_(std::make_shared<const Formula>(simulation.impl()->scene(), expression)),
      sums_(formula_->mean_count()) {}

bool Objective::averages() const { return !sums_.empty(); }

void Objective::observe(const Simulation& simulation) {
  if (!averages()) return;
  formula_->add_terms(formula_->row_at(simulation.impl()->state()), simulation.time(), sums_);
  ++observed_;
}

double Objective::value(const Simulation& simulation) const {
  if (averages() && observed_ == 0) throw InputError("a mean needs at least one observed step.");
  std::vector<double> means = sums_;
  for (double& mean : means) mean /= observed_;
  return formula_->result(formula_->row_at(simulation.impl()->state()), means, simulation.time());
}

}  // namespace pliant
