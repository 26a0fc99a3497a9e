#include "optimize/evaluator.hpp"

#include <algorithm>

#include "study/hash.hpp"

namespace pliant::search {

Evaluator::Evaluator(const Problem& problem, const SearchOptions& options, SearchResult& result)
    : problem_(problem), options_(options), result_(result) {
  if (!options.history.empty()) history_.emplace(options.history, options.existing, problem.shape);
}

std::vector<Evaluation> Evaluator::operator()(const std::vector<Vector>& points, int stage) {
  // To stop short of the history's end would pass off an earlier design as the best.
  if (history_) result_.most_evaluations = std::max(result_.most_evaluations, history_->rows_to_resume());
  std::vector<Candidate> candidates;
  for (const Vector& point : points) {
    if (result_.evaluations + std::ssize(candidates) == result_.most_evaluations) break;
    candidates.push_back(candidate_at(point));
  }

  std::size_t replayed = 0;
  for (; history_ && replayed < candidates.size(); ++replayed) {
    const std::optional<Trial> trial = history_->replay(candidates[replayed].design);
    if (!trial) break;
    candidates[replayed].trial = *trial;
    count(candidates[replayed], stage);
    ++result_.resumed;
  }
  if (replayed < candidates.size()) {
    simulate(candidates, replayed);
    for (std::size_t i = replayed; i < candidates.size(); ++i) {
      const Candidate& candidate = candidates[i];
      count(candidate, stage);
      if (!history_) continue;
      history_->add(
          {generation_, candidate.design, problem_.shown(candidate.values), candidate.trial, result_.best.value});
    }
    if (options_.progress) options_.progress(result_);
  }
  ++generation_;
  if (candidates.size() < points.size()) end(SearchResult::Ending::out_of_evaluations);

  std::vector<Evaluation> evaluations(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Trial& trial = candidates[i].trial;
    if (core::is_finite(trial.value)) evaluations[i].cost = cost_of(trial.value);
    evaluations[i].gradient = problem_.gradient_at(points[i], trial.derivatives);
    for (double& slope : evaluations[i].gradient) slope = cost_of(slope);
  }
  return evaluations;
}

void Evaluator::drive(Optimiser& search) {
  for (std::vector<Vector> points; !(points = search.ask()).empty();) search.tell((*this)(points, search.stage()));
}

void Evaluator::finish() const {
  if (history_) history_->check_all_replayed();
}

Evaluator::Candidate Evaluator::candidate_at(const Vector& point) const {
  Candidate candidate{problem_.values_at(point)};
  try {
    candidate.scene = problem_.scene_of(candidate.values);
  } catch (const InputError& error) {
    candidate.trial.failure = error.what();
  }
  if (!history_) return candidate;
  if (candidate.scene) history_->check_not_overwriting(*candidate.scene);
  study::Hash hash;
  hash.add(problem_.goal.maximize ? "maximize" : "minimize");
  hash.add(problem_.goal.objective);
  for (const double value : problem_.shown(candidate.values)) hash.add(study::number_cell(value));
  if (candidate.scene) hash.add(candidate.scene->to_json());
  candidate.design = hash.digits(16);
  return candidate;
}

void Evaluator::simulate(std::vector<Candidate>& candidates, std::size_t first) {
  const bool with_gradient = follows_gradient(result_.method);
  const auto scene_at = [&](int index) {
    const Candidate& candidate = candidates[first + index];
    if (!candidate.scene) throw InputError(candidate.trial.failure);
    return *candidate.scene;
  };
  const auto keep = [&](const Score& score) {
    Trial& trial = candidates[first + score.index].trial = {
        score.value, {}, score.message, score.unconverged_steps, score.warnings};
    if (!with_gradient || score.status != Status::ok) return;
    try {
      Vector derivatives = problem_.derivatives_in(score.gradient);
      if (!std::all_of(derivatives.begin(), derivatives.end(), core::is_finite)) {
        throw InputError("the objective's gradient is not finite for this design.");
      }
      trial.derivatives = std::move(derivatives);
    } catch (const InputError& error) {
      trial.failure = error.what();
    }
  };
  const auto run = with_gradient ? gradient_batch : options_.scorer;
  const int size = static_cast<int>(candidates.size() - first);
  if (!run(size, scene_at, problem_.goal.objective, {keep, options_.carry_on}, options_.batch)) {
    end(SearchResult::Ending::cancelled);
  }
}

void Evaluator::count(const Candidate& candidate, int stage) {
  const Trial& trial = candidate.trial;
  const int evaluation = result_.evaluations++;
  if (evaluation == 0) result_.start_value = trial.value;
  if (!trial.failure.empty() && result_.failures++ == 0) result_.first_failure = trial.failure;
  if (!core::is_finite(trial.value)) return;
  if (stage == best_stage_ && cost_of(trial.value) >= cost_of(result_.best.value)) return;
  best_stage_ = stage;
  result_.best = {*candidate.scene,
                  Values::Map(candidate.values.data(), std::ssize(candidate.values)),
                  trial.value,
                  evaluation,
                  trial.unconverged_steps,
                  trial.warnings};
}

void Evaluator::end(SearchResult::Ending ending) {
  result_.ending = ending;
  throw SearchEnded();
}

}  // namespace pliant::search
