// Each element's value, gradient and Hessian agree.

#include "core/physics/bench.hpp"
#include "solver/pncg/conjugate.hpp"

namespace pliant::core {
namespace {

const std::string one_pixel = "'pixels': {'grid': [1, 1], 'size': [0.001, 0.001]}";

Vectors mapped_by(const Mat2& f, Vectors x) {
  for (int i = 0; i < x.size(); ++i) x[i] = f * x[i];
  return x;
}

TEST(Energy, NeoHookeanTrianglesAndQuadrilateralsFromCrushedToStretched) {
  Random random(1);
  int indefinite = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const std::string nu = std::to_string(random.one_of({0.0, 0.33, 0.49}));
    Bench bench(block("'materials': {'m': {'E': 3e5, 'nu': " + nu + "}}",
                      (trial % 2 == 0 ? "'order': 1, " : "") + ("'material': 'm', " + one_pixel)));
    const Mat2 stretch{random.between(0.2, 4), random.within(1), 0, random.between(0.2, 4)};
    const Vectors x = mapped_by(rotation(random.within(pi)) * stretch, bench.shaken_rest(trial));
    const auto energy = [&](const Vectors& at, DenseSink& sink) { bench.add_mesh(at, sink); };
    expect_consistent(energy, x);
    indefinite += sample(energy, x).is_semi_definite(1) ? 0 : 1;
  }
  EXPECT_GT(indefinite, 10) << "too few trials needed the convex stand-in";
}

const std::string laws[] = {"'E': 1e5", "'model': 'yeoh', 'C': [2e4, -500, 90], 'nu': 0.45",
                            "'model': 'mooney_rivlin', 'C': [2e4, 9e3], 'viscosity': 40",
                            "'model': 'gent', 'shear_modulus': 4e4, 'Jm': 3, 'nu': 0.45",
                            "'model': 'ogden', 'moduli': [6e4, 300, -900], 'exponents': [1.3, 5, -2.5], 'nu': 0.45"};

/// The pixel's first element is of another material, so a six-node triangle spans two blocks.
TEST(Energy, ElementsOfEachLawPlaneAndOrder) {
  for (int law = 0; law < 5; ++law) {
    for (const std::string plane : {"strain", "stress"}) {
      for (const std::string order : {"1", "2"}) {
        SCOPED_TRACE(laws[law] + " " + plane + " " + order);
        Bench bench(block(
            "'plane': '" + plane + "', 'materials': {'m': {" + laws[law] + "}, 'n': {" + laws[(law + 1) % 5] + "}}",
            "'material': 'm', 'regions': [{'elements': {'indices': [0]}, 'material': 'n'}], 'order': " + order + ", " +
                one_pixel));
        ASSERT_EQ(bench.model.elements.blocks.size(), 2);
        Random random(law);
        expect_consistent([&](const Vectors& x, DenseSink& sink) { bench.add_mesh(x, sink); },
                          shaken(mapped_by({1.7, 0.4, -0.2, 0.7}, bench.model.points.rest), random, 0.05 * mm));
      }
    }
  }
}

TEST(Energy, OblongQuadrilateralsRoundAReentrantCorner) {
  for (const std::string& law : laws) {
    for (const std::string plane : {"strain", "stress"}) {
      SCOPED_TRACE(law + " " + plane);
      Bench bench(block("'plane': '" + plane + "', 'materials': {'m': {" + law + "}}",
                        "'material': 'm', 'pose': {'angle': 0.4}, "
                        "'pixels': {'grid': null, 'rows': ['#.', '##'], 'size': [0.003, 0.002]}"));
      ASSERT_EQ(bench.model.elements.corner_cells.size(), 2);
      expect_consistent([&](const Vectors& x, DenseSink& sink) { bench.add_mesh(x, sink); },
                        mapped_by({1.7, 0.4, -0.2, 0.7}, bench.shaken_rest(4)));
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
      const auto energy = [&](const Vectors& at, DenseSink& sink) { bench.add_mesh(at, sink); };
      expect_consistent(energy, x);

      const Vectors move = shaken(Vectors(x.size()), random, mm);
      const DenseSink whole = sample(energy, x);
      EXPECT_GT(norm(bench.work.terms.elements.bubbles.amplitude(0)), 1e-4 * mm);
      double expected = 0;
      for (int i = 0; i < 2 * x.size(); ++i) {
        for (int j = 0; j < 2 * x.size(); ++j)
          expected += coordinates(move)[i] * whole.second[i][j] * coordinates(move)[j];
      }
      EXPECT_EQ(bench.step_at(x).active.is_crushed, f.xx < 1);
      EXPECT_NEAR(objective_curvature(bench.context.assembly(), bench.step_at(x), move, 0, /*damping=*/-1), expected,
                  1e-9 * abs(expected));
    }
  }
}

}  // namespace
}  // namespace pliant::core
