#pragma once

// Hard-magnetic material in a uniform field (Zhao et al., 2019), with the energy density −(F M) · B. That is linear in
// the positions, so each node feels B times its share, Σ area · (∇N · M).

#include "terms/actuators/tables.hpp"
#include "terms/elements/shapes.hpp"

namespace pliant::core {

template <class T>
struct Magnet {
  Array<int> nodes;
  Array<T> shares;
  int field = 0;  ///< channel of a vector

  static ActuatorType type() {
    return {"magnet",
            "Hard-magnetic material in a uniform field.",
            {
                elements_key(),
                Key::number("magnetization", "Magnetization", "kA/m")
                    .pair()
                    .in_role("direction")
                    .example(R"(["100 kA/m", 0])")
                    .about("At rest."),
                Key::signal("field", "Field", "mT").pair().example(R"x([0, "20 mT * ease(t, 0, 0.5)"])x"),
            }};
  }

  static Magnet read(ActuatorReader& reader) {
    const MeshedBody& body = reader.body;
    const std::vector<int>& triangles = reader.triangles("elements");
    const RealVec2 magnetization = reader.direction(reader.entry["magnetization"].real_point());
    std::vector<Real> weights(body.mesh.node_count(), 0.0);
    std::vector<int> quarters(body.mesh.triangle_count() / 4 + 1);  // how many of each four are magnetic
    for (const int t : triangles) ++quarters[t / 4];
    for (const int t : triangles) add_shares(reader, t, quarters[t / 4] == 4, magnetization, weights);
    // Inside the region the terms cancel, and only rounding is left.
    const double noise = 1e-12 * norm(core::plain(magnetization)) * body.edge_lengths.median;
    for (Real& weight : weights) weight = abs(weight) > noise ? weight : with_value(weight, 0);
    const Array<int> pulled =
        indices_where(count_of(weights), [&](int i) { return weights[i] != 0 || !is_constant(weights[i]); });
    return {mapped(pulled, [&](int node) { return body.first_node + node; }),
            mapped(pulled, [&](int node) { return weights[node]; }), reader.vector("field")};
  }

  PLIANT_SHARED Vector2<T> load(const StepOf<T>& step, int i) const { return shares[i] * step.vector_signal(field); }

  static constexpr picture::Ink ink{0x8a4fe0, 0xb68cff};
  static void draw(auto& symbol) {
    symbol.field(symbol.command("field"));
    symbol.outline(1.5);
    symbol.fibres(symbol.direction(), 20, 2, 1);
  }

 private:
  /// A cell's two halves give the shares of a quadrilateral too, since only those on a region's outline are left.
  /// A six-node triangle that is magnetic as a whole takes Gauss's rule, which is exact on curved sides too.
  static void add_shares(const ActuatorReader& reader, int t, bool is_whole, const RealVec2& magnetization,
                         std::vector<Real>& weights) {
    const MeshedBody& body = reader.body;
    const std::vector<Triangle>& triangles = body.mesh.triangles;
    const bool is_quarter = body.is_quadratic();
    const auto node = [&](int k) {
      return !is_quarter ? triangles[t][k] : k < 3 ? triangles[t - t % 4 + k][k] : triangles[t | 3][k - 3];
    };
    const auto gradient = [&](int k) {
      return constant<Real>(is_quarter ? QuadraticTriangles::shape_gradient(t % 4, k)
                                       : QuadraticTriangles::linear_gradient(k));
    };
    const int width = is_quarter ? 6 : 3;
    Matrix2<Real> jacobian;
    for (int k = 1; k < width; ++k) jacobian += outer(body.nodes[node(k)] - body.nodes[node(0)], gradient(k));
    const Real weight = (!is_quarter ? 0.5 : !is_whole ? 0.125 : t % 4 < 3 ? 1.0 / 6 : 0) * reader.girth(t);
    for (int k = 0; k < width; ++k) weights[node(k)] += weight * dot(cofactor(jacobian) * gradient(k), magnetization);
  }
};

}  // namespace pliant::core
