// Each element's value, gradient and Hessian agree.

#include "core/physics/bench.hpp"

namespace pliant::core {
namespace {

void add_triangle(const ElasticTriangle<double>& triangle, DenseSink& sink) {
  sink.energy(triangle.energy());
  const Mat2 g = triangle.gradient();
  sink.gradient(0, -(g * Vec2{1, 1}));
  sink.gradient(1, g * Vec2{1, 0});
  sink.gradient(2, g * Vec2{0, 1});
  const auto hessian = triangle.hessian(sink.convexity);
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    sink.hessian(a, b, hessian.blocks[a]);
    sink.hessian(a, a, -hessian.blocks[a]);
    sink.hessian(b, b, -transpose(hessian.blocks[a]));
  }
}

TEST(Energy, NeoHookeanTriangleFromCrushedToStretched) {
  Random random(1);
  int indefinite = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Mat2 rest{mm, random.within(mm), 0, random.between(0.5, 2) * mm};
    const NeoHookean<double> material{1e5, random.one_of({0.0, 2e5, 5e6})};
    const Mat2 stretch{random.between(0.2, 4), random.within(1), 0, random.between(0.2, 4)};
    const Mat2 edges = rotation(random.within(pi)) * stretch * rest;
    const Vectors corners({{}, edges * Vec2{1, 0}, edges * Vec2{0, 1}});
    const auto energy = [&](const Vectors& x, DenseSink& sink) {
      add_triangle({from_columns(x[1] - x[0], x[2] - x[0]), inverse(rest), determinant(rest) / 2, material}, sink);
    };
    expect_consistent(energy, corners);
    indefinite += sample(energy, corners).is_semi_definite(1) ? 0 : 1;
  }
  EXPECT_GT(indefinite, 10) << "too few trials needed the convex stand-in";
}

TEST(Energy, GeneralElementsOfEachLawPlaneAndOrder) {
  for (const std::string material : {"'E': 1e5", "'model': 'yeoh', 'C': [2e4, -500, 90], 'nu': 0.45",
                                     "'model': 'mooney_rivlin', 'C': [2e4, 9e3], 'viscosity': 40"}) {
    for (const std::string plane : {"strain", "stress"}) {
      SCOPED_TRACE(material + " " + plane);
      const Bench bench(
          block("'plane': '" + plane + "', 'materials': {'m': {" + material + "}}", "'material': 'm', 'order': 2"));
      for (int e = 0; e < 4; ++e) {
        const Stencil& stencil = bench.model.elements.stencils[e];
        Random random(e);
        Vectors corners(6);
        for (int k = 0; k < 6; ++k) corners[k] = Mat2{1.7, 0.4, -0.2, 0.7} * bench.model.points.rest[stencil.nodes[k]];
        const auto energy = [&](const Vectors& x, DenseSink& sink) {
          const Mat2 edges = Stencil{6, {0, 1, 2, 3, 4, 5}, stencil.quarter}.edges(x);
          const Solid<double> solid(bench.model, bench.context.elements(), bench.work.past, e, edges);
          const auto hessian = solid.hessian(sink.convexity);
          sink.energy(solid.energy());
          for (int a = 0; a < 6; ++a) {
            sink.gradient(a, solid.gradient() * stencil.slope(a));
            for (int b = a; b < 6; ++b) sink.hessian(a, b, hessian.block(stencil.slope(a), stencil.slope(b)));
          }
        };
        expect_consistent(energy, shaken(corners, random, 0.05 * mm));
      }
    }
  }
}

/// All the elements of a scene, by the loops that a step uses.
void add_solids(Bench& bench, const Vectors& x, DenseSink& sink) {
  const Elements& elements = bench.model.elements;
  const int count = elements.count();
  sink.energy(evaluate_solids(bench.context, x).energy);
  find_solid_sides(bench.context, x, sink.convexity);
  for (int e = 0; e < count; ++e) {
    const int* nodes = elements.stencils[e].nodes;
    for (int k = 0; k < 6; ++k) sink.gradient(nodes[k], bench.work.elements.corners[k * count + e]);
    for (int s = 0; s < Stencil::side_count(6); ++s) {
      const auto [from, to] = Stencil::side(s);
      const Mat2& block = bench.work.side_hessians[s * count + e];
      sink.hessian(nodes[from], nodes[to], block);
      sink.hessian(nodes[from], nodes[from], -block);
      sink.hessian(nodes[to], nodes[to], -transpose(block));
    }
  }
}

TEST(Energy, SixNodeTrianglesWithTheirBubblesSettled) {
  for (const std::string material : {"'E': 1e5, 'nu': 0.499", "'model': 'yeoh', 'C': [2e4, -500, 90], 'nu': 0.45",
                                     "'model': 'mooney_rivlin', 'C': [2e4, 9e3], 'viscosity': 40"}) {
    Bench bench(block("'materials': {'m': {" + material + "}}",
                      "'material': 'm', 'order': 2, 'pixels': {'grid': [1, 1], 'size': [0.001, 0.001]}"));
    for (const Mat2& f : {Mat2{1.7, 0.4, -0.2, 0.7}, scaling(0.3)}) {  // the second is crushed
      SCOPED_TRACE(material + " " + std::to_string(f.xx));
      Random random(5);
      Vectors x = shaken(bench.model.points.rest, random, 0.05 * mm);
      for (int i = 0; i < x.size(); ++i) x[i] = f * x[i];
      const auto energy = [&](const Vectors& at, DenseSink& sink) { add_solids(bench, at, sink); };
      expect_consistent(energy, x);

      const Vectors move = shaken(Vectors(x.size()), random, mm);
      const DenseSink whole = sample(energy, x);
      EXPECT_GT(norm(bench.work.elements.bubbles[0]), 1e-4 * mm);
      double expected = 0;
      for (int i = 0; i < 2 * x.size(); ++i) {
        for (int j = 0; j < 2 * x.size(); ++j)
          expected += coordinates(move)[i] * whole.second[i][j] * coordinates(move)[j];
      }
      EXPECT_NEAR(solid_curvature(bench.context, x, move, 0), expected, 1e-9 * abs(expected));
    }
  }
}

}  // namespace
}  // namespace pliant::core
