// Projected gradient descent with the step length of Barzilai and Borwein (1988), and backtracking.

#include <utility>

#include "search/search.hpp"

namespace pliant::search {
namespace {

class ProjectedGradient : public Search {
 public:
  ProjectedGradient(Vector start, Verdict verdict) : point_(std::move(start)), verdict_(std::move(verdict)) {}

  std::vector<Vector> ask() override {
    double steepest = 0;
    for (std::size_t i = 0; i < verdict_.slope.size(); ++i) {
      const double slope = verdict_.slope[i];
      const bool is_blocked = point_[i] == (slope > 0 ? 0 : 1);
      if (!is_blocked) steepest = core::max(steepest, core::abs(slope));
    }
    if (steepest == 0) return {};
    step_ = core::min(step_, max_move / steepest);
    if (step_ * steepest < min_move) return {};
    trial_ = point_;
    for (std::size_t i = 0; i < trial_.size(); ++i) {
      trial_[i] = core::clamp(point_[i] - step_ * verdict_.slope[i], 0.0, 1.0);
    }
    return {trial_};
  }

  void tell(const std::vector<Verdict>& verdicts) override {
    const Verdict& verdict = verdicts[0];
    if (verdict.slope.empty() || verdict.cost >= verdict_.cost) {
      step_ /= 3;
      return;
    }
    double squared_move = 0;
    double curvature = 0;
    for (std::size_t i = 0; i < point_.size(); ++i) {
      const double move = trial_[i] - point_[i];
      squared_move += move * move;
      curvature += move * (verdict.slope[i] - verdict_.slope[i]);
    }
    step_ = curvature > 0 ? squared_move / curvature : core::infinity;
    point_ = trial_;
    verdict_ = verdict;
  }

 private:
  static constexpr double max_move = 0.25;
  static constexpr double min_move = 1e-5;

  Vector point_;
  Verdict verdict_;
  Vector trial_;
  double step_ = core::infinity;
};

}  // namespace

std::unique_ptr<Search> descent(const Vector& start, const Verdict& verdict) {
  return std::make_unique<ProjectedGradient>(start, verdict);
}

}  // namespace pliant::search
