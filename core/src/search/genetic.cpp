// A real-coded (μ + λ) genetic algorithm: tournaments, BLX-α crossover (Eshelman and Schaffer, 1993), normal mutation.

#include <algorithm>

#include "search/random.hpp"
#include "search/search.hpp"

namespace pliant::search {
namespace {

class Genetic : public Optimiser {
 public:
  Genetic(const Vector& start, double cost, int population, std::uint64_t seed)
      : population_(population), random_(seed), survivors_{{start, cost}} {}

  std::vector<Vector> ask() override {
    children_.clear();
    if (stalled_generations_ >= 20) return {};
    const int genes = static_cast<int>(survivors_[0].genes.size());
    const bool can_breed = survivors_.size() > 1 && core::is_finite(survivors_[0].cost);
    for (int i = 0; i < population_; ++i) children_.push_back(can_breed ? breed() : random_.point_in_cube(genes));
    return children_;
  }

  void tell(const std::vector<Evaluation>& evaluations) override {
    const double before = survivors_[0].cost;
    for (int i = 0; i < population_; ++i) {
      const auto is_duplicate = [&](const Individual& survivor) { return survivor.genes == children_[i]; };
      if (std::any_of(survivors_.begin(), survivors_.end(), is_duplicate)) continue;
      survivors_.push_back({children_[i], evaluations[i].cost});
    }
    std::stable_sort(survivors_.begin(), survivors_.end(),
                     [](const Individual& a, const Individual& b) { return a.cost < b.cost; });
    survivors_.resize(core::min<std::size_t>(survivors_.size(), population_));
    stalled_generations_ = survivors_[0].cost < before ? 0 : stalled_generations_ + 1;
  }

 private:
  struct Individual {
    Vector genes;
    double cost = 0;
  };

  /// The best of three.
  const Vector& tournament() {
    const int count = static_cast<int>(survivors_.size());
    return survivors_[std::min({random_.below(count), random_.below(count), random_.below(count)})].genes;
  }

  Vector breed() {
    constexpr double alpha = 0.3;  // how far beyond either parent a gene may lie, as a share of their distance
    constexpr double mutation = 0.15;
    Vector child = tournament();
    const Vector& other = tournament();
    const bool is_clone = child == other;
    const int genes = static_cast<int>(child.size());
    for (int i = 0; i < genes; ++i) {
      child[i] += ((1 + 2 * alpha) * random_.uniform() - alpha) * (other[i] - child[i]);
      if (is_clone || random_.below(genes + 1) == 0) child[i] += mutation * random_.normal();
      child[i] = core::clamp(child[i], 0.0, 1.0);
    }
    return child;
  }

  int population_;
  Random random_;
  std::vector<Individual> survivors_;  ///< the best first
  std::vector<Vector> children_;
  int stalled_generations_ = 0;
};

}  // namespace

std::unique_ptr<Optimiser> genetic(const Vector& start, double cost, int population, std::uint64_t seed) {
  return std::make_unique<Genetic>(start, cost, population, seed);
}

}  // namespace pliant::search
