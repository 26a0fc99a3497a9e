// Projected gradient descent. A step is as long as the last one's curvature suggests, and is cut back until it gains.

#include <utility>

#include "search/search.hpp"

namespace pliant::search {
namespace {

class Descent : public Search {
 public:
  Descent(Vector start, Verdict verdict) : point_(std::move(start)), verdict_(std::move(verdict)) {}

  std::vector<Vector> ask() override {
    double steepest = 0;
    for (std::size_t i = 0; i < verdict_.slope.size(); ++i) {
      const double slope = verdict_.slope[i];
      const bool is_blocked = point_[i] == (slope > 0 ? 0 : 1);
      if (!is_blocked) steepest = core::max(steepest, core::abs(slope));
    }
    if (steepest == 0) return {};
    rate_ = core::min(rate_, longest_move / steepest);
    if (rate_ * steepest < shortest_move) return {};
    trial_ = point_;
    for (std::size_t i = 0; i < trial_.size(); ++i) {
      trial_[i] = core::clamp(point_[i] - rate_ * verdict_.slope[i], 0.0, 1.0);
    }
    return {trial_};
  }

  void tell(const std::vector<Verdict>& verdicts) override {
    const Verdict& verdict = verdicts[0];
    if (verdict.slope.empty() || verdict.cost >= verdict_.cost) {
      rate_ /= 3;
      return;
    }
    double squared_move = 0;
    double bend = 0;
    for (std::size_t i = 0; i < point_.size(); ++i) {
      const double move = trial_[i] - point_[i];
      squared_move += move * move;
      bend += move * (verdict.slope[i] - verdict_.slope[i]);
    }
    rate_ = bend > 0 ? squared_move / bend : core::infinity;
    point_ = trial_;
    verdict_ = verdict;
  }

 private:
  static constexpr double longest_move = 0.25;
  static constexpr double shortest_move = 1e-5;

  Vector point_;
  Verdict verdict_;
  Vector trial_;
  double rate_ = core::infinity;
};

}  // namespace

std::unique_ptr<Search> descent(const Vector& start, const Verdict& verdict) {
  return std::make_unique<Descent>(start, verdict);
}

}  // namespace pliant::search
