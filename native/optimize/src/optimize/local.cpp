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
  LocalSearch(Vector start, Evaluation evaluation, const std::function<Evaluation(const Vector&)>& evaluator)
      : evaluator_(evaluator), first_cost_(evaluation.cost), point_(std::move(start)), best_(std::move(evaluation)) {}

  /// One run of NLopt from the best point. Returns whether it improved, since a kink or a failure may end it early.
  bool run(nlopt_algorithm algorithm) {
    double steepest = 0;
    for (std::size_t i = 0; i < point_.size(); ++i) {
      const bool is_blocked = point_[i] == (best_.gradient[i] > 0 ? 0 : 1);
      if (!is_blocked) steepest = core::max(steepest, core::abs(best_.gradient[i]));
    }
    if (steepest == 0) return false;
    // NLopt's first step is about as long as the gradient, and its tests are absolute.
    scale_ = first_move / steepest;
    origin_ = best_.cost;
    idle_ = 0;
    to_minimum_ = to_failure_ = core::infinity;

    optimiser_.reset(nlopt_create(algorithm, point_.size()));
    if (!optimiser_) throw std::bad_alloc();
    nlopt_set_lower_bounds1(optimiser_.get(), 0);
    nlopt_set_upper_bounds1(optimiser_.get(), 1);
    nlopt_set_xtol_abs1(optimiser_.get(), 1e-6);
    nlopt_set_vector_storage(optimiser_.get(), 20);
    nlopt_set_min_objective(optimiser_.get(), evaluate, this);
    Vector point = point_;
    double value = 0;
    code_ = nlopt_optimize(optimiser_.get(), point.data(), &value);
    if (code_ == NLOPT_OUT_OF_MEMORY) throw std::bad_alloc();
    if (thrown_) std::rethrow_exception(thrown_);
    return matters(origin_ - best_.cost);
  }

  /// Why the last run ended short of an optimum; nothing if it did not. NLopt's code cannot tell: its line search fails
  /// at a true optimum too, and its steps dwindle beside designs that fail.
  [[nodiscard]] std::string stall_reason() const {
    double predicted = 0;  // the linear model's gain, for a first move that stays in the cube
    for (std::size_t i = 0; i < point_.size(); ++i) {
      predicted +=
          core::abs(best_.gradient[i]) * core::min(first_move, best_.gradient[i] > 0 ? point_[i] : 1 - point_[i]);
    }
    if (!matters(predicted) || to_minimum_ <= nearby) return "";
    if (to_failure_ <= nearby) return "the gradient leads to designs that fail";
    if (code_ < 0 && idle_ < patience) return "NLopt ended with " + std::string(nlopt_result_to_string(code_));
    return "the objective does not improve as its gradient says, as at a jump or in noise";
  }

 private:
  static constexpr double first_move = 0.2;
  static constexpr double nearby = 0.01;
  static constexpr int patience = 10;

  [[nodiscard]] bool matters(double gain) const { return gain > 1e-4 * (first_cost_ - best_.cost); }

  static double evaluate(unsigned size, const double* coordinates, double* slope, void* data) {
    auto& self = *static_cast<LocalSearch*>(data);
    Evaluation evaluation{self.origin_, Vector(size)};
    try {
      // L-BFGS finishes its line search before it heeds a stop.
      if (!self.thrown_ && self.idle_ < patience) evaluation = self.visit({coordinates, coordinates + size});
    } catch (...) {
      self.thrown_ = std::current_exception();  // it must not unwind through NLopt's C frames
    }
    if (self.thrown_ || self.idle_ >= patience) nlopt_force_stop(self.optimiser_.get());
    for (unsigned i = 0; slope != nullptr && i < size; ++i) slope[i] = self.scale_ * evaluation.gradient[i];
    return self.scale_ * (evaluation.cost - self.origin_);
  }

  Evaluation visit(const Vector& point) {
    ++idle_;
    if (point == point_) return best_;
    Evaluation evaluation = evaluator_(point);
    track_distances(point, evaluation);
    if (evaluation.gradient.empty()) return penalty_at(point);
    if (best_.cost - evaluation.cost > 1e-7 * (first_cost_ - best_.cost)) idle_ = 0;
    if (evaluation.cost < best_.cost) {
      point_ = point;
      best_ = evaluation;
    }
    return evaluation;
  }

  /// Tracks the distance to a failure or a minimum. Where the directional derivative changes sign, a secant locates it.
  void track_distances(const Vector& point, const Evaluation& evaluation) {
    double distance = 0;
    double fall = 0;
    double rise = 0;
    for (std::size_t i = 0; i < point.size(); ++i) {
      const double move = point[i] - point_[i];
      distance = core::max(distance, core::abs(move));
      fall -= best_.gradient[i] * move;
      if (!evaluation.gradient.empty()) rise += evaluation.gradient[i] * move;
    }
    if (evaluation.gradient.empty()) {
      to_failure_ = core::min(to_failure_, distance);
    } else if (fall > 0 && rise >= 0) {
      to_minimum_ = core::min(to_minimum_, distance * fall / (fall + rise));
    }
  }

  /// Stands in for a design that failed, since a line search cannot interpolate infinity: a parabola from the best
  /// point, which is lowest a quarter of the way.
  [[nodiscard]] Evaluation penalty_at(const Vector& point) const {
    double fall = 0;
    double squared_distance = 0;
    for (std::size_t i = 0; i < point.size(); ++i) {
      fall += core::abs(best_.gradient[i] * (point[i] - point_[i]));
      squared_distance += core::square(point[i] - point_[i]);
    }
    Evaluation penalty{best_.cost + fall};
    for (std::size_t i = 0; i < point.size(); ++i) {
      penalty.gradient.push_back(3 * fall * (point[i] - point_[i]) / squared_distance);
    }
    return penalty;
  }

  const std::function<Evaluation(const Vector&)>& evaluator_;
  double first_cost_;
  Vector point_;  ///< the best
  Evaluation best_;
  std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser_{nullptr, nlopt_destroy};
  double scale_ = 1;
  double origin_ = 0;
  int idle_ = 0;  ///< evaluations since the last gain
  // Of the last run:
  nlopt_result code_ = NLOPT_SUCCESS;
  double to_minimum_ = core::infinity;  ///< from the best point, along a line that was tried
  double to_failure_ = core::infinity;
  std::exception_ptr thrown_;
};

}  // namespace

std::string search_locally(SearchMethod method, const Vector& start, const Evaluation& evaluation,
                           const std::function<Evaluation(const Vector&)>& evaluator) {
  LocalSearch search(start, evaluation, evaluator);
  while (search.run(method == SearchMethod::mma ? NLOPT_LD_MMA : NLOPT_LD_LBFGS)) continue;
  return search.stall_reason();
}

}  // namespace pliant::search
