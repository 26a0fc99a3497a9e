#include "pliant/optimize.hpp"

#include <algorithm>
#include <numeric>

#include "optimize/evaluator.hpp"
#include "optimize/local.hpp"
#include "scene/wording.hpp"
#include "search/density.hpp"
#include "search/random.hpp"
#include "search/space.hpp"
#include "search/topology.hpp"

namespace pliant {
namespace {

using search::Evaluation;
using search::Evaluator;
using search::Vector;

constexpr int largest_population = 1'000'000;
constexpr int fill_iterations = 80;

void check_options(const SearchOptions& options, SearchMethod method) {
  if (options.evaluations < 0) throw InputError("the number of evaluations must not be negative.");
  if (options.population != 0 && (options.population < 4 || options.population > largest_population)) {
    throw InputError("the population must be from 4 to " + core::count_text(largest_population) + ", but is " +
                     std::to_string(options.population) + ".");
  }
  if (!search::follows_gradient(method)) return;
  if (options.population != 0) throw InputError("only the methods cmaes and genetic have a population.");
  if (options.batch.backend == BackendKind::cuda) {
    throw InputError("gradients are computed on the CPU. Only the methods cmaes and genetic can use CUDA.");
  }
}

/// Calls `search` with an evaluator, and records how it ended.
SearchResult run_search(const search::Problem& problem, const SearchOptions& options, SearchResult result,
                        const std::function<void(Evaluator&, SearchResult&)>& search) {
  Evaluator evaluator(problem, options, result);
  try {
    search(evaluator, result);
    if (result.ending == SearchResult::Ending::under_way) result.ending = SearchResult::Ending::converged;
  } catch (const search::SearchEnded&) {
    if (result.ending == SearchResult::Ending::cancelled) return result;
  } catch (const Interrupted&) {
    result.ending = SearchResult::Ending::cancelled;
    return result;
  }
  evaluator.finish();
  if (result.best.evaluation < 0) throw SolveError("no design could be run. The first: " + result.first_failure);
  return result;
}

int population_for(SearchMethod method, int dimension, const SearchOptions& options) {
  if (options.population > 0) return options.population;
  return method == SearchMethod::genetic ? 48 : search::default_population(dimension);
}

int evaluations_for(SearchMethod method, int dimension, const SearchOptions& options) {
  if (options.evaluations > 0) return options.evaluations;
  if (search::follows_gradient(method)) return 100;
  const int generations = method == SearchMethod::genetic ? 20 : std::min(25 + 5 * dimension, 1000);
  return 1 + generations * population_for(method, dimension, options);
}

/// If the start cannot be run, random points are tried until one can.
void follow_gradient(Evaluator& evaluator, SearchResult& result, Vector start, Evaluation evaluation,
                     std::uint64_t seed) {
  if (core::is_finite(evaluation.cost) && evaluation.gradient.empty()) {
    throw InputError(result.first_failure + " The methods cmaes and genetic need no gradient.");
  }
  for (search::Random random(seed); evaluation.gradient.empty(); evaluation = evaluator({start})[0]) {
    start = random.point_in_cube(static_cast<int>(start.size()));
  }
  const std::string stall_reason = search::search_locally(result.method, start, evaluation,
                                                          [&](const Vector& point) { return evaluator({point})[0]; });
  if (stall_reason.empty()) return;
  result.ending = SearchResult::Ending::stalled;
  result.why_stalled = stall_reason + ", so the best design may be no optimum. The method cmaes needs no gradient.";
}

Vector derivatives_along(const search::Space& space, const Gradient& gradient) {
  Vector derivatives;
  for (const search::Axis& axis : space.axes()) {
    const auto found = gradient.parameters.find(axis.name);
    if (found == gradient.parameters.end()) {
      const auto refusal = gradient.refused.find(axis.name);
      throw InputError("there is no derivative by " + core::in_quotes(axis.name) + ": " +
                       (refusal == gradient.refused.end() ? "it is not a parameter of the scene." : refusal->second));
    }
    derivatives.push_back(found->second);
  }
  return derivatives;
}

SearchResult search_space(const search::Space& space, const std::function<Scene(const Vector&)>& scene_of,
                          const Goal& goal, SearchMethod method, const SearchOptions& options) {
  check_options(options, method);
  const int dimension = static_cast<int>(space.axes().size());
  search::Problem problem{
      .goal = goal,
      .shape = {.derivatives = search::follows_gradient(method) ? space.axes().size() : 0},
      .values_at = [&](const Vector& point) { return space.values_at(point); },
      .scene_of = scene_of,
      .shown = [](const Vector& values) { return values; },
      .derivatives_in = [&](const Gradient& gradient) { return derivatives_along(space, gradient); },
      .gradient_at = [&](const Vector& point,
                         Vector derivatives) { return space.gradient_at(point, std::move(derivatives)); }};
  for (const search::Axis& axis : space.axes()) problem.shape.shown.push_back(axis.name);

  const SearchResult initial{.method = method, .most_evaluations = evaluations_for(method, dimension, options)};
  return run_search(problem, options, initial, [&](Evaluator& evaluator, SearchResult& result) {
    const Evaluation first = evaluator({space.start()})[0];
    if (method == SearchMethod::automatic) {
      const bool slopes =
          std::any_of(first.gradient.begin(), first.gradient.end(), [](double slope) { return slope != 0; });
      result.method = slopes ? SearchMethod::lbfgs : SearchMethod::cmaes;
      result.most_evaluations = evaluations_for(result.method, dimension, options);
    }
    const int population = population_for(result.method, dimension, options);
    if (result.method == SearchMethod::cmaes) {
      evaluator.drive(*search::cmaes(space.start(), population, options.seed));
    } else if (result.method == SearchMethod::genetic) {
      evaluator.drive(*search::genetic(space.start(), first.cost, population, options.seed));
    } else {
      follow_gradient(evaluator, result, space.start(), first, options.seed);
    }
  });
}

/// Nothing if the scene has a mistake.
std::optional<Simulation> try_to_build(const std::function<Scene()>& make) {
  try {
    return Simulation(make());
  } catch (const InputError&) {
    return {};
  }
}

void check_goal(const Simulation& simulation, const Goal& goal) { const Objective checked(simulation, goal.objective); }

}  // namespace

SearchResult optimize(const Scene& scene, const Goal& goal, const std::vector<Variable>& variables,
                      const SearchOptions& options) {
  const Simulation simulation(scene);
  check_goal(simulation, goal);
  std::vector<search::Axis> axes;
  for (const Variable& variable : variables) {
    Layout::Parameter parameter = search::parameter_named(simulation.layout(), variable.name);
    if (variable.min) parameter.min = variable.min;
    if (variable.max) parameter.max = variable.max;
    parameter.value = variable.start.value_or(parameter.value);
    axes.push_back(search::axis_of(parameter));
  }
  const auto scene_of = [&](const Vector& values) {
    Scene design = scene;
    for (std::size_t i = 0; i < values.size(); ++i) design.set_parameter(variables[i].name, values[i]);
    return design;
  };
  const bool wants_batches = options.population != 0 || options.batch.backend == BackendKind::cuda;
  const bool is_open = options.method == SearchMethod::automatic;
  return search_space(search::Space(axes), scene_of, goal,
                      is_open && wants_batches ? SearchMethod::cmaes : options.method, options);
}

SearchResult optimize(const std::function<Scene(const Values&)>& scene_of, const Goal& goal,
                      const std::vector<Variable>& variables, const SearchOptions& options) {
  std::vector<search::Axis> axes;
  for (const auto& [name, min, max, start] : variables) {
    if (!min || !max) throw InputError("the variable " + core::in_quotes(name) + " needs a min and a max.");
    axes.push_back({name, start.value_or(std::midpoint(*min, *max)), *min, *max});
  }
  const search::Space space(axes);
  const auto make = [&](const Vector& values) { return scene_of(Values::Map(values.data(), std::ssize(values))); };
  if (const auto start = try_to_build([&] { return make(space.values_at(space.start())); })) check_goal(*start, goal);
  const bool is_open = options.method == SearchMethod::automatic;
  return search_space(space, make, goal, is_open ? SearchMethod::cmaes : options.method, options);
}

SearchResult optimize_fill(const Scene& scene, const Goal& goal, const FillDesign& design,
                           const SearchOptions& options) {
  if (options.method != SearchMethod::automatic && options.method != SearchMethod::mma) {
    throw InputError("the only method for a fill is mma.");
  }
  check_options(options, SearchMethod::mma);
  const Simulation simulation(scene);
  check_goal(simulation, goal);
  const search::Material material{design.body, design.volume, design.radius};
  const int iterations = options.evaluations > 0 ? options.evaluations : fill_iterations;
  const auto topology = search::topology(simulation.layout(), material, iterations);
  const int body = search::body_of(simulation.layout(), material);
  const Vector shares = search::area_shares(simulation.layout().bodies[body]);

  const search::Problem problem{
      .goal = goal,
      .shape = {{"mean fill"}, shares.size(), /*derivatives_apart=*/true},
      .values_at = [](const Vector& fill) { return fill; },
      .scene_of =
          [&](const Vector& fill) {
            Scene filled = scene;
            filled.set("bodies[" + std::to_string(body) + "].fill", fill);
            return filled;
          },
      .shown =
          [&](const Vector& fill) { return Vector{std::inner_product(fill.begin(), fill.end(), shares.begin(), 0.0)}; },
      .derivatives_in =
          [&](const Gradient& gradient) {
            const Values& by_fill = gradient.fill.at(design.body);
            return Vector(by_fill.begin(), by_fill.end());
          },
      .gradient_at = [](const Vector& /*fill*/, Vector derivatives) { return derivatives; }};
  const SearchResult initial{.method = SearchMethod::mma, .most_evaluations = iterations};
  return run_search(problem, options, initial, [&](Evaluator& evaluator, SearchResult& result) {
    evaluator.drive(*topology);
    if (result.evaluations < iterations && result.best.evaluation >= 0) throw InputError(result.first_failure);
    result.ending = SearchResult::Ending::out_of_evaluations;
  });
}

}  // namespace pliant
