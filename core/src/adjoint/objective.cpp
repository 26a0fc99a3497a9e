#include "adjoint/score.hpp"
#include "pliant/gradient.hpp"
#include "simulation/impl.hpp"

namespace pliant {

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
