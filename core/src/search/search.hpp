#pragma once

// Optimisers that minimise a cost over the unit cube. They know nothing of scenes, and give the same bits everywhere.

#include <cstdint>
#include <memory>
#include <vector>

#include "math/elementary.hpp"

namespace pliant::search {

using Vector = std::vector<double>;

/// The evaluation of one point. A failed evaluation keeps these defaults.
struct Evaluation {
  double cost = core::infinity;
  Vector gradient;  ///< of the cost, for gradient-based methods
};

/// An ask-and-tell optimiser: the caller asks for a generation of points, evaluates them, and tells the results.
class Optimiser {
 public:
  virtual ~Optimiser() = default;

  /// No points once the search has converged.
  [[nodiscard]] virtual std::vector<Vector> ask() = 0;
  /// One for each point of the last `ask`, in its order.
  virtual void tell(const std::vector<Evaluation>& evaluations) = 0;
  /// The continuation stage. Each has its own problem, so costs compare only within one stage.
  [[nodiscard]] virtual int stage() const { return 0; }
};

/// CMA-ES's default population, 4 + ⌊3 ln n⌋.
int default_population(int dimension);

/// CMA-ES with `start` as its first mean, which is not itself evaluated. `population` is at least 4.
std::unique_ptr<Optimiser> cmaes(const Vector& start, int population, std::uint64_t seed);

/// A genetic algorithm. Its first generation is random, and competes with `start`, whose cost is given.
std::unique_ptr<Optimiser> genetic(const Vector& start, double cost, int population, std::uint64_t seed);

/// Projected gradient steps of Barzilai–Borwein length, one point at a time. The evaluation of `start` is given.
std::unique_ptr<Optimiser> descent(const Vector& start, const Evaluation& evaluation);

}  // namespace pliant::search
