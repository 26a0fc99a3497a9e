// Projected gradient descent with the step length of Barzilai and Borwein (1988), and backtracking.

#include <utility>

#include "search/search.hpp"

namespace pliant::search {
namespace {

class ProjectedGradient : public Optimiser {
 public:
  ProjectedGradient(Vector start, Evaluation evaluation)
      : point_(std::move(start)), evaluation_(std::move(evaluation)) {}

  std::vector<Vector> ask() override {
    double steepest = 0;
    for (std::size_t i = 0; i < evaluation_.gradient.size(); ++i) {
      const double slope = evaluation_.gradient[i];
      const bool is_blocked = point_[i] == (slope > 0 ? 0 : 1);
      if (!is_blocked) steepest = core::max(steepest, core::abs(slope));
    }
    if (steepest == 0) return {};
    step_ = core::min(step_, max_move / steepest);
    if (step_ * steepest < min_move) return {};
    trial_ = point_;
    for (std::size_t i = 0; i < trial_.size(); ++i) {
      trial_[i] = core::clamp(point_[i] - step_ * evaluation_.gradient[i], 0.0, 1.0);
    }
    return {trial_};
  }

  void tell(const std::vector<Evaluation>& evaluations) override {
    const Evaluation& evaluation = evaluations[0];
    if (evaluation.gradient.empty() || evaluation.cost >= evaluation_.cost) {
      step_ /= 3;
      return;
    }
    double squared_move = 0;
    double curvature = 0;
    for (std::size_t i = 0; i < point_.size(); ++i) {
      const double move = trial_[i] - point_[i];
      squared_move += move * move;
      curvature += move * (evaluation.gradient[i] - evaluation_.gradient[i]);
    }
    step_ = curvature > 0 ? squared_move / curvature : core::infinity;
    point_ = trial_;
    evaluation_ = evaluation;
  }

 private:
  static constexpr double max_move = 0.25;
  static constexpr double min_move = 1e-5;

  Vector point_;
  Evaluation evaluation_;
  Vector trial_;
  double step_ = core::infinity;
};

}  // namespace

std::unique_ptr<Optimiser> descent(const Vector& start, const Evaluation& evaluation) {
  return std::make_unique<ProjectedGradient>(start, evaluation);
}

}  // namespace pliant::search
