// CMA-ES (Hansen and Ostermeier, 2001) with active covariance updates, in the notation of Hansen's tutorial (2016).
// The covariance's Cholesky factor stands in for its square root, so there is no eigenproblem.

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

/// Box constraints by reflection into [0, 1]. It reflects a little outside, so that the bounds themselves are sampled.
double reflect(double coordinate) {
  constexpr double margin = 0.05;
  constexpr double width = 1 + 2 * margin;
  const double turns = (coordinate + margin) / (2 * width);
  const double phase = 2 * (turns - core::floor(turns));
  return core::clamp(width * (phase < 1 ? phase : 2 - phase) - margin, 0.0, 1.0);
}

/// The recombination weights and learning rates for n dimensions: the tutorial's defaults.
struct StrategyParameters {
  StrategyParameters(double n, int population) : parents(population / 2) {
    double sums[2] = {};  // of the parents, and of the rest
    double squares[2] = {};
    for (int rank = 0; rank < population; ++rank) {
      weights.push_back(core::log((population + 1) / 2.0 / (rank + 1)));
      sums[rank >= parents] += core::abs(weights.back());
      squares[rank >= parents] += square(weights.back());
    }
    mu_eff = square(sums[0]) / squares[0];
    c_sigma = (mu_eff + 2) / (n + mu_eff + 5);
    d_sigma = 1 + c_sigma + 2 * core::max(0.0, core::sqrt((mu_eff - 1) / (n + 1)) - 1);
    c_c = (4 + mu_eff / n) / (n + 4 + 2 * mu_eff / n);
    c_1 = 2 / (square(n + 1.3) + mu_eff);
    c_mu = core::min(1 - c_1, 2 * (mu_eff - 1.75 + 1 / mu_eff) / (square(n + 2) + mu_eff));
    chi_n = core::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
    // The last of these keeps the covariance positive definite.
    const double negative =
        std::min({1 + c_1 / c_mu, 1 + 2 * square(sums[1]) / squares[1] / (mu_eff + 2), (1 - c_1 - c_mu) / (n * c_mu)});
    for (int rank = 0; rank < population; ++rank) weights[rank] *= rank < parents ? 1 / sums[0] : negative / sums[1];
  }

  int parents;
  Vector weights;  ///< by rank
  double mu_eff;   ///< the effective number of parents
  double c_sigma, d_sigma, c_c, c_1, c_mu;
  double chi_n;  ///< E‖N(0, I)‖
};

class Cmaes : public Optimiser {
 public:
  Cmaes(const Vector& start, int population, std::uint64_t seed)
      : n_(static_cast<int>(start.size())),
        params_(n_, population),
        random_(seed),
        samples_(population),
        mean_(start),
        p_sigma_(n_),
        p_c_(n_),
        covariance_(n_, Vector(n_)) {
    for (int i = 0; i < n_; ++i) covariance_[i][i] = 1;
  }

  std::vector<Vector> ask() override {
    if (!factorise() || flat_generations_ >= 10) return {};
    std::vector<Vector> points;
    for (Sample& sample : samples_) {
      sample = {Vector(n_), Vector(n_)};
      Vector& point = points.emplace_back(n_);
      for (int i = 0; i < n_; ++i) {
        sample.normal[i] = random_.normal();
        for (int j = 0; j <= i; ++j) sample.shaped[i] += cholesky_[i][j] * sample.normal[j];
        point[i] = reflect(mean_[i] + sigma_ * sample.shaped[i]);
      }
    }
    return points;
  }

  void tell(const std::vector<Evaluation>& evaluations) override {
    for (std::size_t i = 0; i < samples_.size(); ++i) samples_[i].cost = evaluations[i].cost;
    std::stable_sort(samples_.begin(), samples_.end(), [](const auto& a, const auto& b) { return a.cost < b.cost; });
    const double least = samples_.front().cost;
    const bool is_flat = samples_.back().cost - least <= 1e-6 * core::abs(least);
    flat_generations_ = is_flat ? flat_generations_ + 1 : 0;
    if (least == samples_.back().cost) {
      sigma_ = core::min(1.5 * sigma_, max_sigma);  // flat fitness: widen the search
      return;
    }
    adapt_covariance(update_mean_and_paths());
    const double excess = core::sqrt(squared_length(p_sigma_)) / params_.chi_n - 1;
    sigma_ *= core::exp(core::min(1.0, params_.c_sigma / params_.d_sigma * excess));
  }

 private:
  static constexpr double max_sigma = 1;

  struct Sample {
    Vector normal;  ///< z, standard normal
    Vector shaped;  ///< y = L z
    double cost = 0;
  };

  /// Returns h_σ, which is false while the evolution path p_σ is long: p_c then stalls, since σ is still growing.
  bool update_mean_and_paths() {
    const auto gain = [&](double rate) { return core::sqrt(rate * (2 - rate) * params_.mu_eff); };
    Vector shift(n_);
    for (int i = 0; i < n_; ++i) {
      double normal = 0;
      for (int rank = 0; rank < params_.parents; ++rank) {
        normal += params_.weights[rank] * samples_[rank].normal[i];
        shift[i] += params_.weights[rank] * samples_[rank].shaped[i];
      }
      mean_[i] += sigma_ * shift[i];
      p_sigma_[i] = (1 - params_.c_sigma) * p_sigma_[i] + gain(params_.c_sigma) * normal;
    }
    path_bias_ *= square(1 - params_.c_sigma);
    const bool h_sigma = squared_length(p_sigma_) / (1 - path_bias_) < square((1.4 + 2.0 / (n_ + 1)) * params_.chi_n);
    for (int i = 0; i < n_; ++i) {
      p_c_[i] = (1 - params_.c_c) * p_c_[i] + (h_sigma ? gain(params_.c_c) * shift[i] : 0);
    }
    return h_sigma;
  }

  void adapt_covariance(bool h_sigma) {
    Vector weights = params_.weights;
    const double lost = h_sigma ? 0 : params_.c_c * (2 - params_.c_c);
    const double kept =
        1 - params_.c_1 * (1 - lost) - params_.c_mu * std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t rank = params_.parents; rank < weights.size(); ++rank) {
      weights[rank] *= n_ / squared_length(samples_[rank].normal);
    }
    for (int i = 0; i < n_; ++i) {
      for (int j = 0; j <= i; ++j) {
        double rank_mu = 0;
        for (std::size_t rank = 0; rank < weights.size(); ++rank) {
          rank_mu += weights[rank] * samples_[rank].shaped[i] * samples_[rank].shaped[j];
        }
        covariance_[i][j] = kept * covariance_[i][j] + params_.c_1 * p_c_[i] * p_c_[j] + params_.c_mu * rank_mu;
      }
    }
  }

  /// Cholesky factorisation. Returns false if the covariance is nearly singular, or the search has converged.
  bool factorise() {
    cholesky_ = covariance_;
    double widest = 0;
    for (int i = 0; i < n_; ++i) {
      for (int j = 0; j <= i; ++j) {
        double& entry = cholesky_[i][j];
        for (int k = 0; k < j; ++k) entry -= cholesky_[i][k] * cholesky_[j][k];
        if (j == i && !(entry > 1e-14 * covariance_[i][i])) return false;
        entry = j == i ? core::sqrt(entry) : entry / cholesky_[j][j];
      }
      widest = core::max(widest, core::sqrt(covariance_[i][i]));
    }
    sigma_ = core::min(sigma_, max_sigma / widest);
    return sigma_ * widest > 1e-5;
  }

  int n_;
  StrategyParameters params_;
  Random random_;
  std::vector<Sample> samples_;
  Vector mean_;
  double sigma_ = 0.25;
  Vector p_sigma_;
  Vector p_c_;
  double path_bias_ = 1;            ///< the share of p_σ's variance still missing since the start
  std::vector<Vector> covariance_;  ///< its lower triangle
  std::vector<Vector> cholesky_;
  int flat_generations_ = 0;
};

}  // namespace

int default_population(int dimension) { return 4 + static_cast<int>(3 * core::log(dimension)); }

std::unique_ptr<Optimiser> cmaes(const Vector& start, int population, std::uint64_t seed) {
  return std::make_unique<Cmaes>(start, population, seed);
}

}  // namespace pliant::search
