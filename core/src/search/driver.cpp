#include "search/driver.hpp"

#include <algorithm>

#include "pliant/interruption.hpp"
#include "search/random.hpp"

namespace pliant::search {
namespace {

using Ending = SearchResult::Ending;

struct OutOfEvaluations {};

}  // namespace

SearchResult Driver::run(const Settings& settings) {
  settings_ = settings;
  choose(settings.method);
  try {
    if (problem_.fill) {
      drive(*problem_.fill->optimiser);
      const bool lacks_gradient = result_.evaluations < settings.evaluations && result_.best.evaluation >= 0;
      if (lacks_gradient) throw InputError(result_.first_failure);
      result_.ending = Ending::out_of_evaluations;
    } else {
      search_space();
      result_.ending = result_.why_stalled.empty() ? Ending::converged : Ending::stalled;
    }
  } catch (const OutOfEvaluations&) {
    result_.ending = Ending::out_of_evaluations;
  } catch (const Interrupted&) {
    result_.ending = Ending::cancelled;
    return result_;
  }
  if (result_.best.evaluation < 0) throw SolveError("no design could be run. The first: " + result_.first_failure);
  return result_;
}

/// Sets the method, with its population and budget.
void Driver::choose(SearchMethod method) {
  const int dimension = problem_.space ? static_cast<int>(problem_.space->axes().size()) : 1;
  const bool is_genetic = method == SearchMethod::genetic;
  population_ = settings_.population > 0 ? settings_.population : is_genetic ? 48 : default_population(dimension);
  const int generations = is_genetic ? 20 : std::min(25 + 5 * dimension, 1000);
  const int usual = follows_gradient(method) ? 100 : 1 + generations * population_;
  result_.method = method;
  result_.most_evaluations =
      std::max(settings_.evaluations > 0 ? settings_.evaluations : usual, settings_.least_evaluations);
}

void Driver::search_space() {
  Vector start = problem_.space->start();
  Evaluation first = evaluate({start})[0];
  if (result_.method == SearchMethod::automatic) {
    const bool slopes =
        std::any_of(first.gradient.begin(), first.gradient.end(), [](double slope) { return slope != 0; });
    choose(slopes ? SearchMethod::lbfgs : SearchMethod::cmaes);
  }
  if (result_.method == SearchMethod::cmaes) return drive(*cmaes(start, population_, settings_.seed));
  if (result_.method == SearchMethod::genetic) return drive(*genetic(start, first.cost, population_, settings_.seed));

  if (first.gradient.empty() && (core::is_finite(first.cost) || !settings_.replaces_failed_start)) {
    throw InputError(result_.first_failure + settings_.gradient_hint);
  }
  for (Random random(settings_.seed); first.gradient.empty(); first = evaluate({start})[0]) {
    start = random.point_in_cube(static_cast<int>(start.size()));
  }
  result_.why_stalled = descend(start, first);
}

void Driver::drive(Optimiser& optimiser) {
  for (std::vector<Vector> points; !(points = optimiser.ask()).empty(); optimiser.tell(evaluate(points))) {
    stage_ = optimiser.stage();
  }
}

std::vector<Evaluation> Driver::evaluate(const std::vector<Vector>& points) {
  const std::optional<Space>& space = problem_.space;
  std::vector<Candidate> generation(
      std::min<std::size_t>(points.size(), result_.most_evaluations - result_.evaluations));
  for (std::size_t i = 0; i < generation.size(); ++i) {
    generation[i].values = space ? space->values_at(points[i]) : points[i];
    try {
      generation[i].scene = problem_.scene_of(generation[i].values);
    } catch (const InputError& error) {
      generation[i].trial.failure = error.what();
    }
  }
  simulate(generation, follows_gradient(result_.method));
  if (generation.size() < points.size()) throw OutOfEvaluations();

  std::vector<Evaluation> evaluations(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Trial& trial = generation[i].trial;
    if (core::is_finite(trial.value)) evaluations[i].cost = cost_of(trial.value);
    evaluations[i].gradient = space ? space->gradient_at(points[i], trial.derivatives) : trial.derivatives;
    for (double& slope : evaluations[i].gradient) slope = cost_of(slope);
  }
  return evaluations;
}

void Driver::count(const Candidate& candidate) {
  const Trial& trial = candidate.trial;
  const int evaluation = result_.evaluations++;
  if (evaluation == 0) result_.start_value = trial.value;
  if (!trial.failure.empty() && result_.failures++ == 0) result_.first_failure = trial.failure;
  if (!core::is_finite(trial.value)) return;
  if (stage_ == best_stage_ && cost_of(trial.value) >= cost_of(result_.best.value)) return;
  best_stage_ = stage_;
  result_.best = {*candidate.scene,
                  Values::Map(candidate.values.data(), std::ssize(candidate.values)),
                  trial.value,
                  evaluation,
                  trial.unconverged_steps,
                  trial.warnings};
}

}  // namespace pliant::search
