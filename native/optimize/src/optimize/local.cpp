#include "optimize/local.hpp"

#include <nlopt.h>

#include <exception>
#include <memory>
#include <new>
#include <utility>

namespace pliant::search {
namespace {

class LocalSearch {
 public:
  LocalSearch(Vector start, Verdict verdict, const std::function<Verdict(const Vector&)>& judge)
      : judge_(judge), first_cost_(verdict.cost), point_(std::move(start)), best_(std::move(verdict)) {}

  /// One run of NLopt from the best point. Returns whether it gained, since a kink or a failure may have ended it
  /// early.
  bool run(nlopt_algorithm algorithm) {
    double steepest = 0;
    for (std::size_t i = 0; i < point_.size(); ++i) {
      const bool is_blocked = point_[i] == (best_.slope[i] > 0 ? 0 : 1);
      if (!is_blocked) steepest = core::max(steepest, core::abs(best_.slope[i]));
    }
    if (steepest == 0) return false;
    // NLopt's first step is about as long as the gradient, and its tests are absolute.
    scale_ = first_move / steepest;
    origin_ = best_.cost;
    idle_ = 0;

    optimiser_.reset(nlopt_create(algorithm, point_.size()));
    if (!optimiser_) throw std::bad_alloc();
    nlopt_set_lower_bounds1(optimiser_.get(), 0);
    nlopt_set_upper_bounds1(optimiser_.get(), 1);
    nlopt_set_xtol_abs1(optimiser_.get(), 1e-6);
    nlopt_set_vector_storage(optimiser_.get(), 20);
    nlopt_set_min_objective(optimiser_.get(), evaluate, this);
    Vector point = point_;
    double value = 0;
    if (nlopt_optimize(optimiser_.get(), point.data(), &value) == NLOPT_OUT_OF_MEMORY) throw std::bad_alloc();
    if (thrown_) std::rethrow_exception(thrown_);
    return origin_ - best_.cost > 1e-4 * (first_cost_ - best_.cost);
  }

 private:
  static constexpr double first_move = 0.2;
  static constexpr int patience = 10;

  static double evaluate(unsigned size, const double* coordinates, double* slope, void* data) {
    auto& self = *static_cast<LocalSearch*>(data);
    Verdict verdict{self.origin_, Vector(size)};
    try {
      // L-BFGS finishes its line search before it heeds a stop.
      if (!self.thrown_ && self.idle_ < patience) verdict = self.visit({coordinates, coordinates + size});
    } catch (...) {
      self.thrown_ = std::current_exception();  // it must not pass through C
    }
    if (self.thrown_ || self.idle_ >= patience) nlopt_force_stop(self.optimiser_.get());
    for (unsigned i = 0; slope != nullptr && i < size; ++i) slope[i] = self.scale_ * verdict.slope[i];
    return self.scale_ * (verdict.cost - self.origin_);
  }

  Verdict visit(const Vector& point) {
    ++idle_;
    if (point == point_) return best_;
    Verdict verdict = judge_(point);
    if (verdict.slope.empty()) return wall_at(point);
    if (best_.cost - verdict.cost > 1e-7 * (first_cost_ - best_.cost)) idle_ = 0;
    if (verdict.cost < best_.cost) {
      point_ = point;
      best_ = verdict;
    }
    return verdict;
  }

  /// Stands in for a design that failed, since a line search cannot interpolate infinity: a parabola from the best
  /// point, which is lowest a quarter of the way.
  [[nodiscard]] Verdict wall_at(const Vector& point) const {
    double fall = 0;
    double squared_distance = 0;
    for (std::size_t i = 0; i < point.size(); ++i) {
      fall += core::abs(best_.slope[i] * (point[i] - point_[i]));
      squared_distance += core::square(point[i] - point_[i]);
    }
    Verdict wall{best_.cost + fall};
    for (std::size_t i = 0; i < point.size(); ++i) {
      wall.slope.push_back(3 * fall * (point[i] - point_[i]) / squared_distance);
    }
    return wall;
  }

  const std::function<Verdict(const Vector&)>& judge_;
  double first_cost_;
  Vector point_;  ///< the best
  Verdict best_;
  std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser_{nullptr, nlopt_destroy};
  double scale_ = 1;
  double origin_ = 0;
  int idle_ = 0;  ///< evaluations since the last gain
  std::exception_ptr thrown_;
};

}  // namespace

void search_locally(SearchMethod method, const Vector& start, const Verdict& verdict,
                    const std::function<Verdict(const Vector&)>& judge) {
  LocalSearch search(start, verdict, judge);
  while (search.run(method == SearchMethod::mma ? NLOPT_LD_MMA : NLOPT_LD_LBFGS)) continue;
}

}  // namespace pliant::search
