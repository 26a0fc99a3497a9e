#pragma once

#include <span>

#include "search/problem.hpp"

namespace pliant::search {

/// The outcome of simulating one design.
struct Trial {
  double value = core::not_a_number();
  Vector derivatives;   ///< of the objective by each variable, if they were wanted and exist
  std::string failure;  ///< why the value or the derivatives are missing
  std::int64_t unconverged_steps = 0;
  std::vector<std::string> warnings;
};

struct Candidate {
  Vector values;
  std::optional<Scene> scene;  ///< none if it could not be made, and then its trial says why
  Trial trial;
};

inline bool follows_gradient(SearchMethod method) {
  return method != SearchMethod::cmaes && method != SearchMethod::genetic;
}

/// Runs one search: it chooses the method, keeps to the budget, and keeps the best design and the failures. A front end
/// says how designs are simulated, and which gradient method it has.
class Driver {
 public:
  struct Settings {
    SearchMethod method = SearchMethod::automatic;
    int evaluations = 0;  ///< 0: the method's default. A fill needs those that it was made with.
    int population = 0;   ///< 0: the method's default
    std::uint64_t seed = 1;
    int least_evaluations = 0;           ///< raises the budget
    std::string gradient_hint;           ///< ends the error for a start that has no gradient
    bool replaces_failed_start = false;  ///< by random points, for a gradient method; else it is an error
  };

  explicit Driver(Problem problem) : problem_(std::move(problem)) {}
  virtual ~Driver() = default;

  /// Interrupted ends it with the best so far. Throws SolveError if no design could be run, and InputError.
  SearchResult run(const Settings& settings);

 protected:
  /// Gives each candidate its trial, and hands it to `count`, in their order.
  virtual void simulate(std::span<Candidate> generation, bool with_gradient) = 0;
  /// Minimises from a start that has a gradient. Returns why it stopped short of an optimum, if it did.
  virtual std::string descend(const Vector& start, const Evaluation& evaluation) = 0;

  void count(const Candidate& candidate);
  /// One generation. It throws through its caller to end the search.
  std::vector<Evaluation> evaluate(const std::vector<Vector>& points);
  /// The ask-and-tell loop, until the optimiser has converged.
  void drive(Optimiser& optimiser);

  const Problem problem_;
  SearchResult result_;

 private:
  void choose(SearchMethod method);
  void search_space();
  [[nodiscard]] double cost_of(double value) const { return problem_.goal.maximize ? -value : value; }

  Settings settings_;
  int population_ = 0;
  int stage_ = 0;
  int best_stage_ = -1;
};

}  // namespace pliant::search
