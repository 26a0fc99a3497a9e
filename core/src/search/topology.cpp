// The method of moving asymptotes (Svanberg, 1987). The volume constraint's multiplier is found by bisection.

#include "search/topology.hpp"

#include <iterator>

#include "model/names.hpp"
#include "search/density.hpp"

namespace pliant::search {
namespace {

/// Continuation in equal stages. The first is convex for compliance, so the start hardly matters.
constexpr SimpParameters stages[] = {{1, 1}, {1, 2}, {1, 3}, {2, 3}, {4, 3}, {8, 3}, {16, 3}, {32, 3}};

class MovingAsymptotes : public Optimiser {
 public:
  MovingAsymptotes(const Layout::Body& body, double volume, double radius, int iterations)
      : density_(body, radius),
        volume_(volume),
        iterations_(iterations),
        design_(body.triangles.size()),
        last_move_(design_.size()),
        asymptote_(design_.size(), 0.5) {
    bisect_to_volume([&](double share) { return Vector(design_.size(), 1 - share); });
  }

  std::vector<Vector> ask() override {
    if (iteration_ >= iterations_) return {};
    Vector fills = density_.fill(design_, simp());
    // Four decimals keep a scene's file short. Only a move limit can have left the volume too large.
    const double scale = core::min(1.0, volume_ / density_.volume(design_, simp().sharpness));
    for (std::size_t t = 0; t < fills.size(); ++t) {
      if (density_.shares()[t] > 0) fills[t] = core::floor(1e4 * scale * fills[t] + 1e-3) / 1e4;
    }
    return {fills};
  }

  void tell(const std::vector<Evaluation>& evaluations) override {
    if (!evaluations[0].gradient.empty()) {
      linearise(evaluations[0].gradient);
    } else if (base_.empty()) {
      iteration_ = iterations_;
      return;
    } else {
      for (double& distance : asymptote_) distance /= 2;  // try again, nearer to the last design that ran
    }
    ++iteration_;
    const Vector by_volume = density_.design_gradient(base_, {simp().sharpness}, density_.shares());
    bisect_to_volume([&](double share) { return solve_subproblem(by_volume, core::exp(40 * (share - 0.5))); });
  }

  [[nodiscard]] int stage() const override {
    const auto done = static_cast<std::int64_t>(core::min(iteration_, iterations_ - 1));
    return static_cast<int>(done * std::ssize(stages) / iterations_);
  }

 private:
  [[nodiscard]] SimpParameters simp() const { return stages[stage()]; }

  /// Takes the present design as the next subproblem's base. Asymptotes contract where a variable oscillates.
  void linearise(const Vector& by_fill) {
    gradient_ = density_.design_gradient(design_, simp(), by_fill);
    double total = 0;
    for (const double slope : gradient_) total += core::abs(slope);
    for (double& slope : gradient_) slope = total > 0 ? slope / total : 0;
    for (std::size_t t = 0; t < base_.size(); ++t) {
      const double move = design_[t] - base_[t];
      const double trend = move * last_move_[t];
      asymptote_[t] = core::clamp(asymptote_[t] * (trend < 0 ? 0.7 : trend > 0 ? 1.2 : 1), 0.01, 1.0);
      last_move_[t] = move;
    }
    base_ = design_;
  }

  /// The minimiser of the separable convex approximation, for this Lagrange multiplier of the volume.
  [[nodiscard]] Vector solve_subproblem(const Vector& by_volume, double multiplier) const {
    const double limit = core::min(0.2, 1 / simp().sharpness);
    Vector design = base_;
    for (std::size_t t = 0; t < design.size(); ++t) {
      const double convexity = 1e-3 * core::abs(gradient_[t]) + 1e-6 * density_.shares()[t];
      const double down = core::sqrt(core::max(gradient_[t], 0.0) + multiplier * by_volume[t] + convexity);
      const double up = core::sqrt(core::max(-gradient_[t], 0.0) + convexity);
      if (up + down == 0) continue;
      const double move = core::clamp(asymptote_[t] * (up - down) / (up + down), -limit, limit);
      design[t] = core::clamp(design[t] + move, 0.0, 1.0);
    }
    return design;
  }

  /// Takes the fullest design whose true volume is feasible. `design_at(s)` loses volume as s goes from 0 to 1.
  void bisect_to_volume(const auto& design_at) {
    double over = 0;
    double within = 1;
    for (int halving = 0; halving < (base_.empty() ? 40 : 16); ++halving) {
      const double middle = (over + within) / 2;
      (density_.volume(design_at(middle), simp().sharpness) > volume_ ? over : within) = middle;
    }
    design_ = design_at(within);
  }

  DensityMap density_;
  double volume_;
  int iterations_;
  int iteration_ = 0;
  Vector design_;
  Vector base_;      ///< the last design that had a gradient
  Vector gradient_;  ///< there, scaled to a sum of 1
  Vector last_move_;
  Vector asymptote_;  ///< the distance from the base to either asymptote
};

}  // namespace

int body_of(const Layout& layout, const FillDesign& material) {
  const int index = core::find_named(layout.bodies, material.body, "body");
  for (const int piece : layout.bodies[index].pieces) {
    if (piece < 0 && layout.bodies[index].kind == "soft") return index;
  }
  throw InputError(core::in_quotes(material.body) + " has no soft material to lay out.");
}

std::unique_ptr<Optimiser> topology(const Layout& layout, const FillDesign& material, int iterations) {
  const Layout::Body& body = layout.bodies[body_of(layout, material)];
  if (!(material.volume > 0 && material.volume <= 1)) {
    throw InputError("the volume is a share of the body, above 0 and at most 1, but is " +
                     core::number_text(material.volume) + ".");
  }
  if (!(material.radius >= 0 && core::is_finite(material.radius))) {
    throw InputError("the filter's radius must be a length, but is " + core::number_text(material.radius) + ".");
  }
  const double radius = material.radius > 0 ? material.radius : 2.5 * body.element_size;
  return std::make_unique<MovingAsymptotes>(body, material.volume, radius, core::max(iterations, 1));
}

}  // namespace pliant::search
