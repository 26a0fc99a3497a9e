#pragma once

// Searches for the least cost in the unit cube. They know nothing of scenes, and give the same bits everywhere.

#include <cstdint>
#include <memory>
#include <vector>

#include "math/elementary.hpp"

namespace pliant::search {

using Vector = std::vector<double>;

/// What came of a point. One that failed keeps these defaults.
struct Verdict {
  double cost = core::infinity;
  Vector slope;  ///< the cost's gradient, for the searches that follow it
};

/// The caller takes turns: it asks for a generation of points, judges them as it likes, and tells their verdicts.
class Search {
 public:
  virtual ~Search() = default;

  /// No points once the search has converged.
  [[nodiscard]] virtual std::vector<Vector> ask() = 0;
  /// One for each point of the last `ask`, in its order.
  virtual void tell(const std::vector<Verdict>& verdicts) = 0;
  /// A search may tighten its problem as it goes. Costs compare only within one stage.
  [[nodiscard]] virtual int stage() const { return 0; }
};

/// The usual size of a generation of CMA-ES.
int usual_population(int dimension);

/// CMA-ES about `start`, which it does not ask for. `population` is at least 4.
std::unique_ptr<Search> cmaes(const Vector& start, int population, std::uint64_t seed);

/// A genetic algorithm. Its first generation is random, and competes with `start`, whose cost is given.
std::unique_ptr<Search> genetic(const Vector& start, double cost, int population, std::uint64_t seed);

/// Projected gradient steps of Barzilai–Borwein length, one point at a time. The verdict of `start` is given.
std::unique_ptr<Search> descent(const Vector& start, const Verdict& verdict);

}  // namespace pliant::search
