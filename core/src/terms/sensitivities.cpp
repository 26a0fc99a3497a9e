#include "terms/sensitivities.hpp"

#include <algorithm>

#include "math/dual.hpp"
#include "team/solo.hpp"
#include "terms/terms.hpp"

namespace pliant::core {
namespace {

bool varies(const Array<Real>& values) {
  return !std::all_of(values.begin(), values.end(), [](Real value) { return is_constant(value); });
}

/// How the elements would change, if the weights were a move.
struct Changes {
  Matrices<double> f;
  Array<double> radius;  ///< empty unless they are rings
};

/// A bubble would follow the weights too, and its hourglass stiffness has coefficients of its own.
void pull_bubbles(const Step& step, const StepOf<Real>& taped, const Vectors& weights, Changes& changes,
                  Adjoints& adjoints) {
  const Elements& elements = step.model.elements;
  const RestShapesOf<Real>& shapes = taped.rest_shapes;
  for (int row = 0; row < elements.groups.quadratic.size(); ++row) {
    if (!elements.groups.quadratic[row].has_bubble) continue;
    const Cell cell = cell_of(elements, elements.groups.quadratic[row].elements[0]);
    const Vec2 response = step.model.is_axisymmetric ? RingCell(step, cell, 0).response_to(weights)
                                                     : Bubble(step, row).response_to(weights);
    const double overlap = dot(step.scratch.elements.bubbles.amplitude(row), response);
    for (int k = 0; k < 3; ++k) {
      const int e = elements.groups.quadratic[row].elements[k];
      const Vec2 gradient = bubble_gradient(step.rest_shapes.inverse_rest[e], k);
      changes.f.set(e, changes.f[e] + outer(response, gradient));
      if (step.model.is_axisymmetric) changes.radius[e] += QuadraticTriangles::bubble_value * response.x;
      const double work = hourglass_stiffness(step, e, gradient) * overlap;
      adjoints.add(taped.model.elements.mu[e], work / elements.mu[e]);
      adjoints.add(shapes.area[e], work / shapes.area[e].value);
      adjoints.add(shapes.inverse_rest[e],
                   (2 * work / squared_norm(gradient)) * outer(QuadraticTriangles::linear_gradient(k), gradient));
    }
  }
}

/// The energy of bending is linear in the modulus and in the area, and depends on nothing else of the rest shape.
void pull_bending(const Step& step, const StepOf<Real>& taped, const Vectors& weights, Adjoints& adjoints) {
  const Elements& elements = step.model.elements;
  const Range own = elements.groups.quadrilaterals;
  for (int e = own.first; e < own.end(); ++e) {
    const Bending<double> bending = bending_of(step, e);
    const Vec2 change =
        Quadrilaterals::warp(elements, e, weights) - Quadrilaterals::jacobian(elements, e, weights) * bending.mode.q;
    const double work = dot(bending.slope, bending.mode.inverse_jacobian * change);
    adjoints.add(taped.model.elements.bending_modulus[e], work / elements.bending_modulus[e]);
    adjoints.add(taped.rest_shapes.area[e], work / step.rest_shapes.area[e]);
  }
}

/// The work of the viscous stress is γ S(ΔE) : Fᵀ δF, and ΔE looks back to two earlier shapes.
template <class Shape>
void pull_viscosity(const Viscosity<Shape>& term, const Step& step, const StepOf<Real>& taped, const Vectors& weights,
                    Tape& tape, Adjoints& adjoints) {
  const Elements& elements = step.model.elements;
  const double lead = step.inputs.integrator.lead;
  Vectors earlier = step.previous;
  add(Solo{}, earlier, step.previous, -1, step.last_step);
  const int end = tape.size();
  const auto pull_gamma = [&](Real gamma, double amount) {
    adjoints.fit();
    adjoints.add(gamma, amount);
  };

  for (const bool is_earlier : {false, true}) {
    const Vectors& past = is_earlier ? earlier : step.previous;
    const double share = is_earlier ? lead : -(1 + lead);
    const auto at = [&](int e, const auto& jacobian) {
      const ViscousPoint point = term.point_at(step, e, jacobian(step.x));
      const Mat2 df = jacobian(weights) * point.inverse_rest;
      const Mat2 strain = point.resisting(0.5 * (transpose(point.f) * df + transpose(df) * point.f));
      const Mat2 then = jacobian(past) * point.inverse_rest;
      const Mat2 by_then = (share * point.gamma) * (then * strain);
      Mat2 by_shape = transpose(then) * by_then;
      if (!is_earlier) {
        pull_gamma(viscous_gamma(taped, e), contract(point.change, strain));
        by_shape += transpose(point.f) * (df * point.stress() + point.gamma * (point.f * strain)) +
                    transpose(df) * (point.f * point.stress());
      }
      adjoints.add(taped.model.elements.inverse_rest[e], transpose(inverse(point.inverse_rest)) * by_shape);
      return typename Swelling<Shape>::Point{0, by_then * transpose(point.inverse_rest)};
    };
    const auto pull = [&](int point, const Vec2& amount) {
      adjoints.add(taped.previous[point], amount);
      if (is_earlier) adjoints.add(taped.last_step[point], -amount);
    };
    SinkOf<double, decltype(pull)> sink{pull};
    for (int row = term.range.first; row < term.range.end() && share != 0; ++row) {
      if constexpr (Shape::width == 4) {
        const Hourglass<double> mode = Shape::hourglass(elements, row, step.x);
        const Vec2 dq = mode.inverse_jacobian *
                        (Shape::warp(elements, row, weights) - Shape::jacobian(elements, row, weights) * mode.q);
        if (!is_earlier) pull_gamma(bending_gamma(taped, row), dot(mode.q - step.inputs.past_bending[row], dq));
        Shape::add(elements, row, sink, at,
                   {Shape::hourglass(elements, row, past), 0, (share * bending_gamma(step, row)) * dq});
      } else {
        Shape::add(elements, row, sink, at);
      }
    }
  }
  adjoints.drain(end, tape.size());
  tape.truncate(end);
}

/// With F = J B, the work P : δF changes with B by B⁻ᵀ (δFᵀ P + Fᵀ δP).
void pull_shapes(const Step& step, const StepOf<Real>& taped, const Matrices<double>& df, const Array<double>& work,
                 Adjoints& adjoints) {
  const RestShapesOf<Real>& shapes = taped.rest_shapes;
  const Matrices<Real>& b = shapes.inverse_rest;
  if (!varies(shapes.area) && !varies(b.xx) && !varies(b.xy) && !varies(b.yx) && !varies(b.yy)) return;
  Matrices<double> by_rest = df;
  Solo{}.stream(work.size(), [&](int e) PLIANT_INLINE {
    const ElasticPoint point = ElasticPoint::at(step, e);
    by_rest.set(e, transpose(inverse(point.inverse_rest)) *
                       (transpose(df[e]) * point.stress() + transpose(point.f) * point.stress_change(df[e])));
  });
  for (int e = 0; e < work.size(); ++e) {
    if (shapes.area[e] > 0) adjoints.add(shapes.area[e], work[e] / shapes.area[e].value);
    adjoints.add(b[e], by_rest[e]);
  }
}

/// Adds the work of the hoop stress, and what that and the coupling of F with the radius give to the rest shapes.
void pull_rings(const Step& step, const StepOf<Real>& taped, const Changes& changes, Array<double>& work,
                Adjoints& adjoints) {
  for (const Cell& cell : step.model.rings.cells) {
    for_points_of(cell, [&](int /*point*/, int e) {
      const ElasticPoint point = ElasticPoint::at(step, e);
      const HoopPoint hoop = HoopPoint::at(step.scratch.elements, e);
      const double dr = changes.radius[e];
      const Mat2 coupling = hoop.coupling(point.f);
      work[e] += hoop.force * dr;
      adjoints.add(taped.rest_shapes.inverse_rest[e],
                   dr * (transpose(inverse(point.inverse_rest)) * (transpose(point.f) * coupling)));
      const double by_log_stretch =
          hoop.radius * (contract(coupling, changes.f[e]) + hoop.stiffness * dr) + hoop.force * dr;
      adjoints.add(taped.rest_shapes.radius[e], -by_log_stretch / step.rest_shapes.radius[e]);
    });
  }
}

/// The work is ψᵢ δi + ψ_b δb + ψ_c δc, where in plane stress c follows the others.
double by_constant(const Step& step, const ElementBlock& block, const LawOf<Dual>& law, const Changes& changes) {
  const Matrices<double>& df = changes.f;
  const ElementScratch& found = step.scratch.elements;
  const double* area = step.rest_shapes.area.data();
  const auto sum = [&]<Across across>(auto kind, std::integral_constant<Across, across>) {
    return Solo{}.sum(block.elements.count, [&, area, law, first = block.elements.first](int row) PLIANT_INLINE {
      const int e = first + row;
      const Mat2 f = found.f[e];
      Strain<Dual> strain{squared_norm(f), log_of_positive(determinant(f))};
      if constexpr (across == Across::thickness)
        strain = Strain<Dual>::with_thickness(strain.i, strain.b, found.log_thickness[e]);
      if constexpr (across == Across::hoop)
        strain = Strain<Dual>::with_thickness(strain.i, strain.b,
                                              log_of_positive(found.radius[e] / step.rest_shapes.radius[e]));
      const Expansion<Dual> psi = kind.density(law, strain);
      const double di = 2 * contract(f, df[e]);
      const double db = contract(cofactor(f), df[e]) / determinant(f);
      double dc = 0;
      if constexpr (across == Across::thickness) dc = -(psi.ic.value * di + psi.bc.value * db) / max(psi.cc.value, 0.1);
      if constexpr (across == Across::hoop) dc = changes.radius[e] / found.radius[e];
      return area[e] * step.model.elements.mu[e] * (psi.i.slope * di + psi.b.slope * db + psi.c.slope * dc);
    });
  };
  double result = 0;
  Laws::with(law.kind, [&](auto kind) {
    const Across across = across_of(step.model, block.elements.first);
    result = across == Across::none        ? sum(kind, std::integral_constant<Across, Across::none>{})
             : across == Across::thickness ? sum(kind, std::integral_constant<Across, Across::thickness>{})
                                           : sum(kind, std::integral_constant<Across, Across::hoop>{});
  });
  return result;
}

}  // namespace

void pull_to_viscosity(const Step& step, const StepOf<Real>& taped, const Vectors& weights, Tape& tape,
                       Adjoints& adjoints) {
  for_each_mesh_term(step.model, [&](const auto& term) {
    if constexpr (requires { pull_viscosity(term, step, taped, weights, tape, adjoints); })
      pull_viscosity(term, step, taped, weights, tape, adjoints);
  });
}

void pull_to_mesh(const Step& step, const StepOf<Real>& taped, const Vectors& weights, Tape& tape, Adjoints& adjoints) {
  const Elements& elements = step.model.elements;
  Changes changes{Matrices<double>::zeros(elements.count()), Array<double>(elements.radius.size())};
  Matrices<double>& df = changes.f;
  Array<double> work(elements.count());  // of the stress on those
  const Matrices<double>& inverse_rest = step.rest_shapes.inverse_rest;
  const auto find_changes = [&]<class Shape>(const Elasticity<Shape>& term) {
    Solo{}.stream(term.range.count, row_body<Shape>([&, first = term.range.first](int row) PLIANT_INLINE {
                    Shape::for_points(elements, first + row, [&](int e, const auto& jacobian) PLIANT_INLINE {
                      df.set(e, jacobian(weights) * inverse_rest[e]);
                    });
                  }));
  };
  // Elasticity and viscosity have closed forms. Any other term goes on the tape, a row at a time.
  for_each_mesh_term(step.model, [&]<class Kind>(const Kind& term) {
    if constexpr (std::is_same_v<Kind, HoopElasticity>) {
      for (const Cell& cell : term.cells)
        for_points_of(cell, [&](int point, int e) { changes.radius[e] = radius_at(cell, point, weights); });
    } else if constexpr (requires { find_changes(term); }) {
      find_changes(term);
    } else if constexpr (requires { pull_viscosity(term, step, taped, weights, tape, adjoints); }) {
      pull_viscosity(term, step, taped, weights, tape, adjoints);
    } else {
      const int end = tape.size();
      for (int row = 0; row < term.range.count; ++row) {
        row_gradient(term, taped, row, [&](int point, const RealVec2& gradient) {
          adjoints.fit();
          adjoints.add(gradient, weights[point]);
        });
        adjoints.fit();
        adjoints.drain(end, tape.size());
        tape.truncate(end);
      }
    }
  });
  pull_bubbles(step, taped, weights, changes, adjoints);
  pull_bending(step, taped, weights, adjoints);

  // The energy is linear in the modulus.
  Solo{}.stream(elements.count(),
                [&](int e) PLIANT_INLINE { work[e] = contract(ElasticPoint::at(step, e).stress(), df[e]); });
  pull_rings(step, taped, changes, work, adjoints);
  for (int e = 0; e < elements.count(); ++e) adjoints.add(taped.model.elements.mu[e], work[e] / elements.mu[e]);
  pull_shapes(step, taped, df, work, adjoints);

  for (int b = 0; b < elements.blocks.size(); ++b) {
    const LawOf<Real>& law = taped.model.elements.blocks[b].law;
    const auto pull = [&](const Real& constant) {
      if (is_constant(constant)) return;
      const LawOf<Dual> varied = law.map([&](const Real& x) { return Dual(x.value, &x == &constant ? 1 : 0); });
      adjoints.add(constant, by_constant(step, elements.blocks[b], varied, changes));
    };
    pull(law.lambda);
    for (const Real& constant : law.constants) pull(constant);
  }
}

}  // namespace pliant::core
