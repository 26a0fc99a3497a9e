#pragma once

// From each element's deformation gradient to its energy and tangent: the one loop that knows the material laws.

#include "terms/elements/shapes.hpp"
#include "terms/laws/kinds.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// The derivatives of an isotropic energy, with C the cofactor of F. The first is shear · F + twist · C, and the second
///
///     shear · δF:δF + 2 twist · det δF + stretching · (F:δF)² + 2 mixed · (F:δF) (C:δF) + swelling · (C:δF)².
struct Tangent {
  double shear, twist, stretching, mixed, swelling;

  /// |2 det δF| ≤ δF:δF, so a twist within ±shear cannot make the sum negative.
  PLIANT_SHARED Tangent projected(double convexity) const {
    const auto within = [&](double exact, double most) { return blend(exact, clamp(exact, -most, most), convexity); };
    return {positive(shear, convexity), within(twist, max(shear, 0.0)), positive(stretching, convexity),
            within(mixed, sqrt(max(stretching, 0.0) * max(swelling, 0.0))), positive(swelling, convexity)};
  }
};

/// An element as the last evaluation has left it.
struct ElasticPoint {
  Mat2 f;
  Mat2 inverse_rest;
  Tangent tangent;
  double stored_energy;

  PLIANT_SHARED PLIANT_INLINE static ElasticPoint at(const Step& step, int e) {
    return found_in(step.scratch.elements, e, step.rest_shapes.inverse_rest[e]);
  }
  PLIANT_SHARED PLIANT_INLINE static ElasticPoint found_in(const ElementScratch& found, int e,
                                                           const Mat2& inverse_rest) {
    return {found.f[e],
            inverse_rest,
            {found.shear[e], found.twist[e], found.stretching[e], found.mixed[e], found.swelling[e]},
            found.energy[e]};
  }

  /// The first Piola–Kirchhoff stress times the area, and its change with F.
  PLIANT_SHARED Mat2 stress() const { return tangent.shear * f + tangent.twist * cofactor(f); }
  PLIANT_SHARED Mat2 stress_change(const Mat2& df) const {
    const double stretch = contract(f, df);
    const double swell = contract(cofactor(f), df);
    return tangent.shear * df + tangent.twist * cofactor(df) +
           (tangent.stretching * stretch + tangent.mixed * swell) * f +
           (tangent.mixed * stretch + tangent.swelling * swell) * cofactor(f);
  }

  /// The Hessian's block between two nodes whose shape functions have the gradients a and b by the rest position.
  PLIANT_SHARED PLIANT_INLINE Mat2 block(const Tangent& t, const Vec2& a, const Vec2& b) const {
    const double shear = t.shear * dot(a, b);
    const double twist = t.twist * cross(a, b);
    const Mat2 c = cofactor(f);
    return Mat2{shear, twist, -twist, shear} + outer(f * a, t.stretching * (f * b) + t.mixed * (c * b)) +
           outer(c * a, t.mixed * (f * b) + t.swelling * (c * b));
  }

  PLIANT_SHARED double energy() const { return stored_energy; }
  PLIANT_SHARED Mat2 gradient() const { return stress() * transpose(inverse_rest); }
  PLIANT_SHARED PLIANT_INLINE JacobianHessian<double> hessian(double convexity) const {
    const Tangent t = tangent.projected(convexity);
    return JacobianHessian<double>::of(inverse_rest,
                                       [&](const Vec2& a, const Vec2& b) PLIANT_INLINE { return block(t, a, b); });
  }
};

/// The derivatives of a ring's energy by the radius of its point: the first, the second, and the mixed one, which is
/// stretching · F + swelling · C.
struct HoopPoint {
  double radius, force, stiffness, stretching, swelling;

  PLIANT_SHARED PLIANT_INLINE static HoopPoint at(const ElementScratch& found, int e) {
    return {found.radius[e], found.hoop_force[e], found.hoop_stiffness[e], found.hoop_stretching[e],
            found.hoop_swelling[e]};
  }

  PLIANT_SHARED Mat2 coupling(const Mat2& f) const { return stretching * f + swelling * cofactor(f); }

  /// Its part in the Hessian's block between two shape functions.
  PLIANT_SHARED PLIANT_INLINE Mat2 block(const Mat2& f, const Basis<double>& a, const Basis<double>& b) const {
    const Vec2 at_a = b.value * (coupling(f) * a.gradient);
    const Vec2 at_b = a.value * (coupling(f) * b.gradient);
    return {a.value * b.value * stiffness + at_a.x + at_b.x, at_b.y, at_a.y, 0};
  }

  /// The convex form is that of the plane, with the changes of I₁ and of the volume that the radius brings.
  PLIANT_SHARED HoopPoint projected(const ElasticPoint& plane, double rest_radius, double convexity) const {
    const Tangent t = plane.tangent.projected(1);
    const double stretch = radius / square(rest_radius);
    const double swell = determinant(plane.f) / radius;
    const double by_stretch = t.stretching * stretch + t.mixed * swell;
    const double by_swell = t.mixed * stretch + t.swelling * swell;
    return {radius, force,
            blend(stiffness, stretch * by_stretch + swell * by_swell + t.shear / square(rest_radius), convexity),
            blend(stretching, by_stretch, convexity), blend(swelling, by_swell, convexity)};
  }
};

/// What decides an element's stretch across the plane.
enum class Across { none, thickness, hoop };

PLIANT_SHARED Across across_of(const auto& model, int e) {
  if (model.is_plane_stress) return Across::thickness;
  return model.is_axisymmetric && !model.elements.groups.rigid.contains(e) ? Across::hoop : Across::none;
}

/// Newton's step on the thickness in plane stress, and the stiffness that it is taken with.
template <class T>
struct Thinning {
  T stiffness;
  T change;

  PLIANT_SHARED explicit Thinning(const Expansion<T>& psi)
      : stiffness(max(psi.cc, T(0.1))), change(clamp(-psi.c / stiffness, T(-0.5), T(0.5))) {}

  /// Static condensation: takes that step to first order, and lets c follow i and b from there.
  PLIANT_SHARED Expansion<T> condensed(const Expansion<T>& psi) const {
    const T by_i = psi.ic / stiffness;
    return {.value = psi.value + 0.5 * psi.c * change,
            .i = psi.i + psi.ic * change,
            .b = psi.b + psi.bc * change,
            .ii = psi.ii - psi.ic * by_i,
            .ib = psi.ib - psi.bc * by_i,
            .bb = psi.bb - psi.bc * psi.bc / stiffness};
  }
};

namespace detail {

/// A pass of its own, because in one long pass the processor stands waiting for the logarithm.
template <class T>
PLIANT_SHARED PLIANT_OUTLINE void find_logarithms(const auto& team, ElementScratch& found, Range run) {
  team.stream(run.count, [&found, run](int row) {
    found.log_j[run.first + row] = log_of_positive(static_cast<T>(determinant(found.f[run.first + row])));
  });
}

/// F and its invariants are in double, so that the rounding of T cannot change the sign of a crushed element's area.
template <class Kind, class T, Across across, class Team>
PLIANT_SHARED void apply_law(const Team& team, const Step& step, const Law& exact_law, Range run) {
  ElementScratch& found = step.scratch.elements;
  const double* area = step.rest_shapes.area.data();
  const double* rest_radius = step.rest_shapes.radius.data();
  const double* mu = step.model.elements.mu.data();
  const LawOf<T> law = exact_law.map([](double x) { return static_cast<T>(x); });
  find_logarithms<T>(team, found, run);
  team.stream(run.count, [=, &found](int row) PLIANT_INLINE {
    const int e = run.first + row;
    const Mat2 f = found.f[e];
    const auto i = static_cast<T>(squared_norm(f));
    const auto j = static_cast<T>(determinant(f));
    const auto b = static_cast<T>(found.log_j[e]);
    const double weight = area[e] * mu[e];
    Expansion<T> psi;
    if constexpr (across == Across::thickness) {
      const double c = found.log_thickness[e];
      psi = Kind::density(law, Strain<T>::with_thickness(i, b, c));
      const Thinning<T> thinning(psi);
      psi = thinning.condensed(psi);
      // Once it has converged it stays, so that applying the law again changes nothing.
      const double change = abs(thinning.change) > 1e-9 ? thinning.change : 0;
      found.pending[e] = change;
      found.log_thickness[e] = c + change;
    } else if constexpr (across == Across::hoop) {
      const double stretch = found.radius[e] / rest_radius[e];
      const double per_radius = 1 / found.radius[e];
      psi = Kind::density(law, Strain<T>{i, b, log_of_positive(stretch), square(stretch)});
      found.hoop_force[e] = weight * psi.c * per_radius;
      found.hoop_stiffness[e] = weight * (psi.cc - psi.c) * square(per_radius);
      found.hoop_stretching[e] = weight * (2 * psi.ic) * per_radius;
      found.hoop_swelling[e] = weight * (psi.bc / j) * per_radius;
    } else {
      psi = Kind::density(law, Strain<T>{i, b});
    }
    const T inverse_j = 1 / j;
    found.energy[e] = weight * psi.value;
    found.shear[e] = weight * (2 * psi.i);
    found.twist[e] = weight * (psi.b * inverse_j);
    found.stretching[e] = weight * (4 * psi.ii);
    found.mixed[e] = weight * (2 * psi.ib * inverse_j);
    found.swelling[e] = weight * (psi.bb - psi.b) * (inverse_j * inverse_j);
  });
}

}  // namespace detail

/// For some elements of a block.
PLIANT_SHARED PLIANT_OUTLINE void apply_law(const auto& team, const Step& step, const ElementBlock& block, Range run) {
  Laws::with(block.law.kind, [&]<class Kind>(Kind) {
    if constexpr (HasSinglePrecision<Kind>) {
      if (step.model.solver.is_single() && run.first < step.model.elements.groups.rigid.first)
        return detail::apply_law<Kind, float, Across::none>(team, step, block.law, run);
    }
    switch (across_of(step.model, run.first)) {
      case Across::none: return detail::apply_law<Kind, double, Across::none>(team, step, block.law, run);
      case Across::thickness: return detail::apply_law<Kind, double, Across::thickness>(team, step, block.law, run);
      case Across::hoop: return detail::apply_law<Kind, double, Across::hoop>(team, step, block.law, run);
    }
  });
}

}  // namespace pliant::core
