#pragma once

// In an axisymmetric scene an element is a ring, and the stretch across the plane is its hoop stretch r / R. The laws
// are applied at that stretch, and Elasticity gives the energy and its derivatives with each point's radius held fixed.
// The terms here add all that comes from a change of radius.

#include "terms/elements/cell_term.hpp"
#include "terms/elements/viscosity.hpp"

namespace pliant::core {

/// A change of F and of the radius at a point, or what does work on those.
struct RingTensor {
  Mat2 plane;
  double radial = 0;
};

/// A cell as the last evaluation has left it.
class RingCell {
 public:
  static constexpr int bubble = 6;

  PLIANT_SHARED PLIANT_OUTLINE RingCell(const Step& step, const Cell& cell, double convexity) : cell_(cell) {
    for_points_of(cell, [&](int point, int e) {
      ElasticPoint& elastic = elastic_[point] = ElasticPoint::at(step, e);
      hoops_[point] = HoopPoint::at(step.scratch.elements, e).projected(elastic, step.rest_shapes.radius[e], convexity);
      elastic.tangent = elastic.tangent.projected(convexity);
      for (int k = 0; k < cell.width; ++k) bases_[point][k] = basis_of(cell, point, k, elastic.inverse_rest);
      if (has_bubble()) bases_[point][bubble] = basis_of(cell, point, bubble, elastic.inverse_rest);
    });
    if (!has_bubble()) return;
    const Mat2 own = scaling(step.scratch.elements.bubbles.hourglass[cell.bubble]) + with_bubble(bubble);
    if (own.xx > 0 && determinant(own) > 0) compliance = inverse(own);
  }

  /// As a Bubble's; zero if it has none.
  Mat2 compliance;

  PLIANT_SHARED bool has_bubble() const { return cell_.bubble >= 0; }

  /// The part of a point's Hessian that Elasticity leaves out.
  PLIANT_SHARED Mat2 hoop_block(int point, int a, int b) const {
    return hoops_[point].block(elastic_[point].f, bases_[point][a], bases_[point][b]);
  }

  /// The whole Hessian's block between node k and the bubble.
  PLIANT_SHARED PLIANT_OUTLINE Mat2 with_bubble(int k) const {
    Mat2 sum;
    for (int point = 0; point < 3; ++point) {
      const ElasticPoint& elastic = elastic_[point];
      sum += elastic.block(elastic.tangent, bases_[point][k].gradient, bases_[point][bubble].gradient) +
             hoop_block(point, k, bubble);
    }
    return sum;
  }

  /// How the bubble's amplitude follows a small move of the nodes.
  PLIANT_SHARED Vec2 response_to(const Vectors& move) const {
    Vec2 push;
    for (int k = 0; k < 6 && has_bubble(); ++k) push += transpose(with_bubble(k)) * move[cell_.nodes[k]];
    return -(compliance * push);
  }

  /// What that move and that response do at a point.
  PLIANT_SHARED RingTensor change(int point, const Vectors& move, const Vec2& response) const {
    RingTensor sum{outer(response, bases_[point][bubble].gradient), bases_[point][bubble].value * response.x};
    for (int k = 0; k < cell_.width; ++k) {
      sum.plane += outer(move[cell_.nodes[k]], bases_[point][k].gradient);
      sum.radial += bases_[point][k].value * move[cell_.nodes[k]].x;
    }
    return sum;
  }

  /// What a stress at a point does to node k.
  PLIANT_SHARED Vec2 force(int point, int k, const RingTensor& stress) const {
    return stress.plane * bases_[point][k].gradient + Vec2{bases_[point][k].value * stress.radial, 0};
  }

 private:
  const Cell& cell_;
  ElasticPoint elastic_[4];
  HoopPoint hoops_[4];
  Basis<double> bases_[4][7];
};

/// It takes the place of Swelling, since a change of radius shrinks a ring to second order too.
struct RingSwelling : CellTerm<RingSwelling> {
  const Vectors& direction;
  double length;

  PLIANT_SHARED PLIANT_OUTLINE double turn(const Step& step, int row) const {
    const Cell& cell = cells[row];
    double most = 0;
    for_points_of(cell, [&](int point, int /*e*/) {
      Mat2 now;
      Mat2 rate;
      for (int k = 0; k < cell.width; ++k) {
        const Vec2 gradient = basis_of(cell, point, k, scaling(1.0)).gradient;
        now += outer(step.x[cell.nodes[k]], gradient);
        rate += outer(direction[cell.nodes[k]], gradient);
      }
      most = max(most, abs(length * similarity_of(rate * inverse(now)).y));
    });
    return most;
  }

  /// The elements must have been evaluated at the step's iterate.
  PLIANT_SHARED PLIANT_OUTLINE void sum(const Step& step, const Cell& cell, auto& sums) const {
    const Elements& elements = step.model.elements;
    const ElementScratch& found = step.scratch.elements;
    const RingCell ring(step, cell, 1);
    const Vec2 response = ring.response_to(direction);
    Vec2 on_bubble;
    for_points_of(cell, [&](int point, int e) {
      const RingTensor rate = ring.change(point, direction, response);
      const Mat2 inverse_f = inverse(found.f[e]);
      const Mat2 change = length * (rate.plane * inverse_f);
      const double hoop = length * rate.radial / found.radius[e];
      const double shrink = shrinkage(elements, e, change, square(trace(change)) / 8 + square(hoop) / 4);
      const double push = 2 * elements.area[e] * shrink;
      const double bulk = elements.mu[e] + elements.lambda[e];
      const RingTensor stress{(push * bulk) * transpose(inverse_f), push * elements.lambda[e] / found.radius[e]};
      sums.energy += push * bulk * shrink;
      for (int k = 0; k < cell.width; ++k) sums.gradient[k] += ring.force(point, k, stress);
      on_bubble += ring.force(point, RingCell::bubble, stress);
    });
    const Vec2 amplitude = -(ring.compliance * on_bubble);
    sums.energy += 0.5 * dot(on_bubble, amplitude);
    for (int k = 0; k < 6 && ring.has_bubble(); ++k) sums.gradient[k] += ring.with_bubble(k) * amplitude;
  }
};

/// It comes before Elasticity, which needs its radii. Its sensitivities have a closed form too.
struct HoopElasticity : CellTerm<HoopElasticity> {
  static constexpr Account account = Account::own;

  template <class Team, class T>
  PLIANT_SHARED void begin_step(const Team& team, const StepOf<T>& step) const {
    const Array<T>& built = step.model.elements.radius;
    if (step.model.has_active_material && !built.empty())
      team.for_each(built.size(), [&](int e) { step.inputs.stretched.radius[e] = built[e]; });
  }

  PLIANT_STAGE void prepare(const auto& team, const Step& step) const {
    team.for_each(cells.size(), [&](int row) {
      for_points_of(cells[row],
                    [&](int point, int e) { step.scratch.elements.radius[e] = radius_at(cells[row], point, step.x); });
    });
  }

  /// It condenses the bubble, which Elasticity then does not.
  template <class Sums>
  PLIANT_SHARED PLIANT_OUTLINE static void sum(const Step& step, const Cell& cell, Sums& sums) {
    for_points_of(cell, [&](int point, int e) {
      const double force = step.scratch.elements.hoop_force[e];
      for (int k = 0; k < cell.width; ++k) sums.gradient[k].x += shape_value(cell, point, k) * force;
    });
    if constexpr (Sums::wants_hessian) {
      const RingCell ring(step, cell, sums.convexity);
      for_points_of(cell, [&](int point, int e) {
        if (step.rest_shapes.area[e] > 0) sums.add_blocks([&](int a, int b) { return ring.hoop_block(point, a, b); });
      });
      if (!ring.has_bubble()) return;
      Mat2 couplings[6];
      for (int k = 0; k < 6; ++k) couplings[k] = ring.with_bubble(k);
      sums.add_blocks([&](int a, int b) { return -(couplings[a] * ring.compliance * transpose(couplings[b])); });
    }
  }

  /// No point reaches the axis.
  PLIANT_STAGE double step_bound(const auto& team, const Step& /*step*/, const Move& move) const {
    if (cells.empty()) return 1;
    return team.min(cells.size(), 1, [&](int row) {
      double least = 1;
      for_points_of(cells[row], [&](int point, int /*e*/) {
        const double inwards = -radius_at(cells[row], point, move.by);
        if (inwards > 0) least = min(least, (1 - kept_share) * radius_at(cells[row], point, move.from) / inwards);
      });
      return least;
    });
  }

  PLIANT_SHARED RingSwelling second_order(const Vectors& direction, double length) const {
    return {{{}, cells}, direction, length};
  }
};

/// Viscosity's ½ γ ΔE², of the hoop strain.
struct HoopViscosity : CellTerm<HoopViscosity> {
  static constexpr Account account = Account::dissipated;

  template <class T, class Sums>
  PLIANT_SHARED PLIANT_OUTLINE static void sum(const StepOf<T>& step, const Cell& cell, Sums& sums) {
    for_points_of(cell, [&](int point, int e) {
      const T per_area = 1 / square(step.model.elements.radius[e]);
      const T radius = radius_at(cell, point, step.x);
      const T last = radius_at(cell, point, step.previous);
      const T earlier = last - radius_at(cell, point, step.last_step);
      const T past = square(last) + step.inputs.integrator.lead * (square(last) - square(earlier));
      const T change = 0.5 * per_area * (square(radius) - past);
      const T gamma = viscous_gamma(step, e);
      sums.energy += 0.5 * gamma * square(change);
      for (int k = 0; k < cell.width; ++k)
        sums.gradient[k].x += shape_value(cell, point, k) * gamma * change * per_area * radius;
      if constexpr (Sums::wants_hessian) {
        const double stiffness = gamma * per_area * (per_area * square(radius) + positive(change, sums.convexity));
        sums.add_blocks(
            [&](int a, int b) { return Mat2{shape_value(cell, point, a) * shape_value(cell, point, b) * stiffness}; });
      }
    });
  }

  PLIANT_SHARED Inert<width> second_order(const Vectors& /*direction*/, double /*length*/) const { return {{}, range}; }
};

}  // namespace pliant::core
