// The searches on functions whose answers are known.

#include "search/search.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <numeric>

#include "pliant/simulation.hpp"
#include "search/density.hpp"
#include "search/random.hpp"
#include "search/space.hpp"
#include "search/topology.hpp"

namespace pliant::search {
namespace {

using Function = std::function<Evaluation(const Vector&)>;

struct Found {
  Vector point;
  double cost = core::infinity;
  int evaluations = 0;
};

Found run_search(Optimiser& search, const Function& function, int most) {
  Found found;
  for (auto points = search.ask(); !points.empty() && found.evaluations < most; points = search.ask()) {
    std::vector<Evaluation> evaluations;
    for (const Vector& point : points) {
      EXPECT_THAT(point, ::testing::Each(::testing::AllOf(::testing::Ge(0), ::testing::Le(1))));
      evaluations.push_back(function(point));
      if (evaluations.back().cost < found.cost) found = {point, evaluations.back().cost, found.evaluations};
      ++found.evaluations;
    }
    search.tell(evaluations);
  }
  return found;
}

/// Least at (0.3, 0.7, 1): its third coordinate would go further if it could.
Evaluation bowl(const Vector& x) {
  const Vector centre = {0.3, 0.7, 1.2};
  Evaluation evaluation{0};
  for (int i = 0; i < 3; ++i) {
    evaluation.cost += (1 + 4 * i) * core::square(x[i] - centre[i]);
    evaluation.gradient.push_back(2 * (1 + 4 * i) * (x[i] - centre[i]));
  }
  return evaluation;
}

Evaluation bowl_with_a_cliff(const Vector& x) { return x[0] < 0.25 || x[1] > 0.72 ? Evaluation() : bowl(x); }

auto near_point(const Vector& point, double tolerance) {
  return ::testing::Pointwise(::testing::DoubleNear(tolerance), point);
}

TEST(Searches, FindAMinimumOnTheBoundaryBesideDesignsThatFail) {
  const Vector start = {0.9, 0.1, 0.5};
  for (const Function function : {bowl, bowl_with_a_cliff}) {
    const Evaluation first = function(start);
    const Found evolved = run_search(*cmaes(start, 8, 1), function, 3000);
    EXPECT_THAT(evolved.point, near_point({0.3, 0.7, 1}, 1e-3));
    EXPECT_EQ(evolved.point[2], 1);
    EXPECT_LT(evolved.evaluations, 1500) << "it should stop by itself";
    EXPECT_THAT(run_search(*genetic(start, first.cost, 24, 1), function, 1000).point, near_point({0.3, 0.7, 1}, 0.01));
    const Found descended = run_search(*descent(start, first), function, 100);
    EXPECT_THAT(descended.point, near_point({0.3, 0.7, 1}, 1e-3));
    EXPECT_LT(descended.evaluations, 40);
  }
}

TEST(Searches, CmaesLearnsACurvedValley) {
  const auto rosenbrock = [](const Vector& point) {
    Evaluation evaluation{0};
    for (int i = 0; i < 3; ++i) {
      const double x = 4 * point[i] - 2;
      evaluation.cost += 100 * core::square(4 * point[i + 1] - 2 - x * x) + core::square(1 - x);
    }
    return evaluation;
  };
  const Found found = run_search(*cmaes(Vector(4, 0.5), default_population(4), 3), rosenbrock, 2000);
  EXPECT_THAT(found.point, near_point(Vector(4, 0.75), 1e-3));
}

TEST(Searches, PopulationsLeaveAStartWhereAllFails) {
  const auto island = [](const Vector& x) { return x[0] > 0.8 && x[1] > 0.8 ? Evaluation{x[0] + x[1]} : Evaluation(); };
  EXPECT_NEAR(run_search(*cmaes({0, 0}, 6, 1), island, 600).cost, 1.6, 0.02);
  EXPECT_NEAR(run_search(*genetic({0, 0}, core::infinity, 16, 1), island, 600).cost, 1.6, 0.02);
}

TEST(Searches, ASeedRepeatsAndAnotherDiffers) {
  const Vector start(3, 0.5);
  EXPECT_EQ(cmaes(start, 6, 7)->ask(), cmaes(start, 6, 7)->ask());
  EXPECT_NE(cmaes(start, 6, 7)->ask(), cmaes(start, 6, 8)->ask());
  EXPECT_EQ(genetic(start, 0, 6, 7)->ask(), genetic(start, 0, 6, 7)->ask());
  EXPECT_NE(genetic(start, 0, 6, 7)->ask(), genetic(start, 0, 6, 8)->ask());
}

TEST(Searches, NormalNumbersHaveTheRightMoments) {
  Random random(1);
  double moments[5] = {};
  for (int i = 0; i < 20000; ++i) {
    const double x = random.normal();
    for (int power = 1; power <= 4; ++power) moments[power] += core::pow(x, power) / 20000;
  }
  EXPECT_NEAR(moments[1], 0, 0.03);
  EXPECT_NEAR(moments[2], 1, 0.04);
  EXPECT_NEAR(moments[4], 3, 0.3);
}

TEST(SearchSpace, KeepsTheStartAndTheEndsAndTakesWideRangesByLogarithm) {
  const Space space({{"a", 0.3, -1, 2}, {"E", 7e5, 1e4, 1e8}, {"outside", 9, 0, 5}});
  EXPECT_EQ(space.values_at(space.start()), (Vector{0.3, 7e5, 5}));
  EXPECT_EQ(space.values_at({0, 0, 0}), (Vector{-1, 1e4, 0}));
  EXPECT_EQ(space.values_at({1, 1, 1}), (Vector{2, 1e8, 5}));
  EXPECT_THAT(space.values_at({0.5, 0.5, 0.5}), near_point({0.5, 1e6, 2.5}, 1e-6));
  EXPECT_THAT(space.gradient_at({0.5, 0.5, 0.5}, {1, 1e-6, 2}), near_point({3, core::log(1e4), 10}, 1e-9));
  EXPECT_THROW(Space({{"a", 1, 1, 1}}), InputError);
  EXPECT_THROW(Space({{"a", 0, 0, 1}, {"a", 0, 0, 1}}), InputError);
  EXPECT_THROW(Space({{"a", 0, 0, core::infinity}}), InputError);
}

/// 12 × 6 pixels, of which the first column is rigid.
Layout slab() {
  return Simulation(Scene::parse(R"({"pliant": 2, "bodies": [{"name": "slab",
    "pixels": {"grid": [12, 6], "size": [12, 6], "center": [6, 3]},
    "regions": [{"elements": {"box": [[0, 0], [1, 6]]}, "rigid": true}]}]})"))
      .layout();
}

TEST(TopologySearch, TheChainRuleMatchesDifferences) {
  const DensityMap density(slab().bodies[0], 2);
  Random random(1);
  const Vector design = random.point_in_cube(144);
  const Vector weights = random.point_in_cube(144);
  const SimpParameters contrast{8, 3};
  const Vector slope = density.design_gradient(design, contrast, weights);
  for (int t = 0; t < 144; t += 5) {
    const auto cost_at = [&](double shift) {
      Vector moved = design;
      moved[t] += shift;
      return std::inner_product(weights.begin(), weights.end(), density.fill(moved, contrast).begin(), 0.0);
    };
    EXPECT_NEAR(slope[t], (cost_at(1e-5) - cost_at(-1e-5)) / 2e-5, 1e-7);
  }
}

TEST(TopologySearch, PutsTheMaterialWhereItPaysAndNeverExceedsTheVolume) {
  const Layout layout = slab();
  const Layout::Body& body = layout.bodies[0];
  const auto x_of = [&](int t) {
    return std::accumulate(body.triangles[t].begin(), body.triangles[t].end(), 0.0,
                           [&](double sum, int node) { return sum + body.nodes[node][0] / 3; });
  };
  Vector last;
  int calls = 0;
  const auto to_the_right = [&](const Vector& fill) {
    Evaluation evaluation{0};
    double volume = 0;
    for (int t = 0; t < 144; ++t) {
      evaluation.gradient.push_back(-x_of(t));
      if (body.pieces[t] < 0) volume += fill[t] / 132;
      if (calls == 0) {
        EXPECT_EQ(fill[t], body.pieces[t] < 0 ? 0.4 : 1);
      }
    }
    EXPECT_LE(volume, 0.4 + 1e-6);
    last = fill;
    return ++calls == 7 ? Evaluation() : evaluation;
  };
  EXPECT_EQ(run_search(*topology(layout, {"slab", 0.4, 1.5}, 40), to_the_right, 100).evaluations, 40);
  for (int t = 0; t < 144; ++t) {
    if (x_of(t) < 1 || x_of(t) > 8.5) {
      EXPECT_GT(last[t], 0.99) << x_of(t);
    }
    if (x_of(t) > 1 && x_of(t) < 6.5) {
      EXPECT_LT(last[t], 0.01) << x_of(t);
    }
  }
}

}  // namespace
}  // namespace pliant::search
