#pragma once

#include <functional>
#include <optional>

#include "optimize/history.hpp"
#include "pliant/gradient.hpp"

namespace pliant::search {

/// Maps the points of a search to scenes, and the scenes' gradients back to those points.
struct Problem {
  Goal goal;
  History::Shape shape;
  std::function<Vector(const Vector& point)> values_at;
  std::function<Scene(const Vector& values)> scene_of;
  /// For the history's columns.
  std::function<Vector(const Vector& values)> shown;
  /// The derivatives with respect to the values. Throws InputError if one is missing.
  std::function<Vector(const Gradient&)> derivatives_in;
  std::function<Vector(const Vector& point, Vector derivatives)> gradient_at;
};

/// Thrown through a search to end it. The result says why.
struct SearchEnded {};

/// Evaluates generations, from the history or else as a batch, and keeps the result up to date.
class Evaluator {
 public:
  /// The arguments must outlive it.
  Evaluator(const Problem& problem, const SearchOptions& options, SearchResult& result);

  /// With gradients if the result's method uses them. Throws SearchEnded if it cannot evaluate them all.
  std::vector<Evaluation> operator()(const std::vector<Vector>& points, int stage = 0);
  /// Runs the ask-and-tell loop until the search has converged.
  void drive(Optimiser& search);
  /// Throws InputError if the search has ended before its history did.
  void finish() const;

 private:
  struct Candidate {
    Vector values;
    std::optional<Scene> scene;
    std::string design;  ///< as in History::Row
    Trial trial;
  };

  [[nodiscard]] Candidate candidate_at(const Vector& point) const;
  /// Simulates the candidates from `first` on.
  void simulate(std::vector<Candidate>& candidates, std::size_t first);
  void count(const Candidate& candidate, int stage);
  [[nodiscard]] double cost_of(double value) const { return problem_.goal.maximize ? -value : value; }
  [[noreturn]] void end(SearchResult::Ending ending);

  const Problem& problem_;
  const SearchOptions& options_;
  SearchResult& result_;
  std::optional<History> history_;
  int generation_ = 0;
  int best_stage_ = -1;
};

inline bool follows_gradient(SearchMethod method) {
  return method != SearchMethod::cmaes && method != SearchMethod::genetic;
}

}  // namespace pliant::search
