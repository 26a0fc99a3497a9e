// CMA-ES, with negative weights for the worse half. The covariance's Cholesky factor stands in for its square root, so
// there is no eigenproblem.

#include <algorithm>
#include <numeric>

#include "search/random.hpp"
#include "search/search.hpp"

namespace pliant::search {
namespace {

using core::square;

double squared_length(const Vector& vector) {
  return std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0);
}

/// Folds the whole line into [0, 1]. The mirrors stand a little outside, so that the ends themselves are tried.
double fold(double coordinate) {
  constexpr double margin = 0.05;
  constexpr double width = 1 + 2 * margin;
  const double turns = (coordinate + margin) / (2 * width);
  const double phase = 2 * (turns - core::floor(turns));
  return core::clamp(width * (phase < 1 ? phase : 2 - phase) - margin, 0.0, 1.0);
}

/// The usual weights and learning rates for n dimensions.
struct Rates {
  Rates(double n, int population) : parents(population / 2) {
    double sums[2] = {};  // of the parents, and of the rest
    double squares[2] = {};
    for (int rank = 0; rank < population; ++rank) {
      weights.push_back(core::log((population + 1) / 2.0 / (rank + 1)));
      sums[rank >= parents] += core::abs(weights.back());
      squares[rank >= parents] += square(weights.back());
    }
    mass = square(sums[0]) / squares[0];
    step_path = (mass + 2) / (n + mass + 5);
    damping = 1 + step_path + 2 * core::max(0.0, core::sqrt((mass - 1) / (n + 1)) - 1);
    shape_path = (4 + mass / n) / (n + 4 + 2 * mass / n);
    rank_one = 2 / (square(n + 1.3) + mass);
    rank_many = core::min(1 - rank_one, 2 * (mass - 1.75 + 1 / mass) / (square(n + 2) + mass));
    normal_length = core::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
    // The last of these keeps the covariance positive definite.
    const double negative = std::min({1 + rank_one / rank_many, 1 + 2 * square(sums[1]) / squares[1] / (mass + 2),
                                      (1 - rank_one - rank_many) / (n * rank_many)});
    for (int rank = 0; rank < population; ++rank) weights[rank] *= rank < parents ? 1 / sums[0] : negative / sums[1];
  }

  int parents;
  Vector weights;  ///< by rank
  double mass;     ///< the effective number of parents
  double step_path, damping, shape_path, rank_one, rank_many;
  double normal_length;  ///< the mean length of a standard normal vector
};

class Cmaes : public Search {
 public:
  Cmaes(const Vector& start, int population, std::uint64_t seed)
      : n_(static_cast<int>(start.size())),
        rates_(n_, population),
        random_(seed),
        samples_(population),
        mean_(start),
        step_path_(n_),
        shape_path_(n_),
        covariance_(n_, Vector(n_)) {
    for (int i = 0; i < n_; ++i) covariance_[i][i] = 1;
  }

  std::vector<Vector> ask() override {
    if (!factorise() || level_generations_ >= 10) return {};
    std::vector<Vector> points;
    for (Sample& sample : samples_) {
      sample = {Vector(n_), Vector(n_)};
      Vector& point = points.emplace_back(n_);
      for (int i = 0; i < n_; ++i) {
        sample.normal[i] = random_.normal();
        for (int j = 0; j <= i; ++j) sample.shaped[i] += factor_[i][j] * sample.normal[j];
        point[i] = fold(mean_[i] + step_ * sample.shaped[i]);
      }
    }
    return points;
  }

  void tell(const std::vector<Verdict>& verdicts) override {
    for (std::size_t i = 0; i < samples_.size(); ++i) samples_[i].cost = verdicts[i].cost;
    std::stable_sort(samples_.begin(), samples_.end(), [](const auto& a, const auto& b) { return a.cost < b.cost; });
    const double least = samples_.front().cost;
    const bool is_level = samples_.back().cost - least <= 1e-6 * core::abs(least);
    level_generations_ = is_level ? level_generations_ + 1 : 0;
    if (least == samples_.back().cost) {
      step_ = core::min(1.5 * step_, largest_step);  // nothing to learn from: look further
      return;
    }
    adapt_shape(move());
    const double excess = core::sqrt(squared_length(step_path_)) / rates_.normal_length - 1;
    step_ *= core::exp(core::min(1.0, rates_.step_path / rates_.damping * excess));
  }

 private:
  static constexpr double largest_step = 1;

  struct Sample {
    Vector normal;  ///< z, standard normal
    Vector shaped;  ///< y = L z
    double cost = 0;
  };

  /// Moves the mean and the paths. Returns false if the step size is catching up, so that the shape's path waits.
  bool move() {
    const auto gain = [&](double rate) { return core::sqrt(rate * (2 - rate) * rates_.mass); };
    Vector shift(n_);
    for (int i = 0; i < n_; ++i) {
      double normal = 0;
      for (int rank = 0; rank < rates_.parents; ++rank) {
        normal += rates_.weights[rank] * samples_[rank].normal[i];
        shift[i] += rates_.weights[rank] * samples_[rank].shaped[i];
      }
      mean_[i] += step_ * shift[i];
      step_path_[i] = (1 - rates_.step_path) * step_path_[i] + gain(rates_.step_path) * normal;
    }
    unfilled_ *= square(1 - rates_.step_path);
    const bool is_steady =
        squared_length(step_path_) / (1 - unfilled_) < square((1.4 + 2.0 / (n_ + 1)) * rates_.normal_length);
    for (int i = 0; i < n_; ++i) {
      shape_path_[i] = (1 - rates_.shape_path) * shape_path_[i] + (is_steady ? gain(rates_.shape_path) * shift[i] : 0);
    }
    return is_steady;
  }

  void adapt_shape(bool is_steady) {
    Vector weights = rates_.weights;
    const double lost = is_steady ? 0 : rates_.shape_path * (2 - rates_.shape_path);
    const double kept =
        1 - rates_.rank_one * (1 - lost) - rates_.rank_many * std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t rank = rates_.parents; rank < weights.size(); ++rank) {
      weights[rank] *= n_ / squared_length(samples_[rank].normal);
    }
    for (int i = 0; i < n_; ++i) {
      for (int j = 0; j <= i; ++j) {
        double spread = 0;
        for (std::size_t rank = 0; rank < weights.size(); ++rank) {
          spread += weights[rank] * samples_[rank].shaped[i] * samples_[rank].shaped[j];
        }
        covariance_[i][j] =
            kept * covariance_[i][j] + rates_.rank_one * shape_path_[i] * shape_path_[j] + rates_.rank_many * spread;
      }
    }
  }

  /// Returns false if the samples would be too close together, or too nearly in a plane, to go on.
  bool factorise() {
    factor_ = covariance_;
    double widest = 0;
    for (int i = 0; i < n_; ++i) {
      for (int j = 0; j <= i; ++j) {
        double& entry = factor_[i][j];
        for (int k = 0; k < j; ++k) entry -= factor_[i][k] * factor_[j][k];
        if (j == i && !(entry > 1e-14 * covariance_[i][i])) return false;
        entry = j == i ? core::sqrt(entry) : entry / factor_[j][j];
      }
      widest = core::max(widest, core::sqrt(covariance_[i][i]));
    }
    step_ = core::min(step_, largest_step / widest);
    return step_ * widest > 1e-5;
  }

  int n_;
  Rates rates_;
  Random random_;
  std::vector<Sample> samples_;
  Vector mean_;
  double step_ = 0.25;
  Vector step_path_;
  Vector shape_path_;
  double unfilled_ = 1;             ///< the share of the step path's variance that is still missing since the start
  std::vector<Vector> covariance_;  ///< its lower triangle
  std::vector<Vector> factor_;
  int level_generations_ = 0;
};

}  // namespace

int usual_population(int dimension) { return 4 + static_cast<int>(3 * core::log(dimension)); }

std::unique_ptr<Search> cmaes(const Vector& start, int population, std::uint64_t seed) {
  return std::make_unique<Cmaes>(start, population, seed);
}

}  // namespace pliant::search
