#include "pliant/optimize.hpp"

#include <numeric>

#include "optimize/history.hpp"
#include "optimize/local.hpp"
#include "scene/wording.hpp"
#include "study/hash.hpp"

namespace pliant {
namespace search {
namespace {

constexpr int largest_population = 1'000'000;
constexpr int fill_iterations = 80;

void check_options(const SearchOptions& options) {
  if (options.evaluations < 0) throw InputError("the number of evaluations must not be negative.");
  if (options.population != 0 && (options.population < 4 || options.population > largest_population)) {
    throw InputError("the population must be from 4 to " + core::count_text(largest_population) + ", but is " +
                     std::to_string(options.population) + ".");
  }
  if (!follows_gradient(options.method)) return;
  if (options.population != 0) throw InputError("only the methods cmaes and genetic have a population.");
  if (options.batch.backend == BackendKind::cuda) {
    throw InputError("gradients are computed on the CPU. Only the methods cmaes and genetic can use CUDA.");
  }
}

History::Shape shape_of(const Problem& problem, SearchMethod method) {
  if (problem.fill) return {{"mean fill"}, problem.fill->shares.size(), /*derivatives_apart=*/true};
  History::Shape shape{.derivatives = follows_gradient(method) ? problem.space->axes().size() : 0};
  for (const Axis& axis : problem.space->axes()) shape.shown.push_back(axis.name);
  return shape;
}

/// Takes each generation from the history, or else runs it as a batch. NLopt follows gradients.
class BatchDriver : public Driver {
 public:
  BatchDriver(Problem problem, SearchOptions options) : Driver(std::move(problem)), options_(std::move(options)) {}

  SearchResult search() {
    check_options(options_);
    if (!options_.history.empty())
      history_.emplace(options_.history, options_.existing, shape_of(problem_, options_.method));
    // To stop short of the history's end would pass off an earlier design as the best.
    run({.method = options_.method,
         .evaluations = options_.evaluations,
         .population = options_.population,
         .seed = options_.seed,
         .least_evaluations = history_ ? history_->rows_to_resume() : 0,
         .gradient_hint = " The methods cmaes and genetic need no gradient.",
         .replaces_failed_start = true});
    if (history_ && result_.ending != SearchResult::Ending::cancelled) history_->check_all_replayed();
    return result_;
  }

 private:
  void simulate(std::span<Candidate> generation, bool with_gradient) override {
    const int number = generations_++;
    for (; history_ && !generation.empty(); generation = generation.subspan(1), ++result_.resumed) {
      if (generation[0].scene) history_->check_not_overwriting(*generation[0].scene);
      const std::optional<Trial> trial = history_->replay(digest(generation[0]));
      if (!trial) break;
      generation[0].trial = *trial;
      count(generation[0]);
    }
    if (generation.empty()) return;
    for (const Candidate& candidate : generation) {
      if (history_ && candidate.scene) history_->check_not_overwriting(*candidate.scene);
    }
    score(generation, with_gradient);
    for (const Candidate& candidate : generation) {
      count(candidate);
      if (history_) history_->add({number, digest(candidate), shown(candidate), candidate.trial, result_.best.value});
    }
    if (options_.progress) options_.progress(result_);
  }

  std::string descend(const Vector& start, const Evaluation& evaluation) override {
    const std::string stall =
        search_locally(result_.method, start, evaluation, [&](const Vector& point) { return evaluate({point})[0]; });
    return stall.empty() ? "" : stall + ", so the best design may be no optimum. The method cmaes needs no gradient.";
  }

  void score(std::span<Candidate> candidates, bool with_gradient) const {
    const auto scene_at = [&](int index) {
      if (!candidates[index].scene) throw InputError(candidates[index].trial.failure);
      return *candidates[index].scene;
    };
    const auto keep = [&](const Score& ended) {
      Trial& trial =
          candidates[ended.index].trial = {ended.value, {}, ended.message, ended.unconverged_steps, ended.warnings};
      try {
        if (with_gradient && ended.status == Status::ok) trial.derivatives = problem_.derivatives_in(ended.gradient);
      } catch (const InputError& error) {
        trial.failure = error.what();
      }
    };
    const auto scorer = with_gradient ? gradient_batch : options_.scorer;
    const int size = static_cast<int>(candidates.size());
    if (!scorer(size, scene_at, problem_.goal.objective, {keep, options_.carry_on}, options_.batch))
      throw Interrupted();
  }

  /// For the history's columns.
  [[nodiscard]] Vector shown(const Candidate& candidate) const {
    const Vector& values = candidate.values;
    if (!problem_.fill) return values;
    return {std::inner_product(values.begin(), values.end(), problem_.fill->shares.begin(), 0.0)};
  }

  /// As History::Row::design.
  [[nodiscard]] std::string digest(const Candidate& candidate) const {
    study::Hash hash;
    hash.add(problem_.goal.maximize ? "maximize" : "minimize");
    hash.add(problem_.goal.objective);
    for (const double value : shown(candidate)) hash.add(core::number_cell(value));
    if (candidate.scene) hash.add(candidate.scene->to_json());
    return hash.digits(16);
  }

  SearchOptions options_;
  std::optional<History> history_;
  int generations_ = 0;
};

/// With this method, if they leave it open.
SearchOptions preferring(SearchMethod method, SearchOptions options) {
  if (options.method == SearchMethod::automatic) options.method = method;
  return options;
}

}  // namespace
}  // namespace search

SearchResult optimize(const Scene& scene, const Goal& goal, const std::vector<Variable>& variables,
                      const SearchOptions& options) {
  const bool wants_batches = options.population != 0 || options.batch.backend == BackendKind::cuda;
  const SearchOptions chosen = wants_batches ? search::preferring(SearchMethod::cmaes, options) : options;
  return search::BatchDriver(search::parameter_problem(scene, goal, variables), chosen).search();
}

SearchResult optimize(const std::function<Scene(const Values&)>& scene_of, const Goal& goal,
                      const std::vector<Variable>& variables, const SearchOptions& options) {
  const SearchOptions chosen = search::preferring(SearchMethod::cmaes, options);
  return search::BatchDriver(search::function_problem(scene_of, goal, variables), chosen).search();
}

SearchResult optimize_fill(const Scene& scene, const Goal& goal, const FillDesign& design,
                           const SearchOptions& options) {
  SearchOptions chosen = search::preferring(SearchMethod::mma, options);
  if (chosen.method != SearchMethod::mma) throw InputError("the only method for a fill is mma.");
  if (chosen.evaluations == 0) chosen.evaluations = search::fill_iterations;
  return search::BatchDriver(search::fill_problem(scene, goal, design, chosen.evaluations), chosen).search();
}

}  // namespace pliant
