// The value, gradient and Hessian of each of the fluid's terms agree.

#include "core/physics/bench.hpp"

namespace pliant::core {
namespace {

void expect_consistent_in_water(const auto& term, const std::string& fluid, int order = 1) {
  Bench bench(Scene::parse(R"({"pliant": 2, "gravity": [2, -9], "fluid": )" + fluid + R"(, "bodies": [{"name": "b",
      "pixels": {"grid": [3, 2], "size": [0.006, 0.004]}, "order": )" +
                           std::to_string(order) + "}]}"));
  expect_consistent([&](const Vectors& x, DenseSink& sink) { sink.add_term(term, bench.step_at(x)); },
                    bench.shaken_rest(5));
}

TEST(Energy, BuoyancyUnderTheSurfaceAndThroughIt) {
  for (const int order : {1, 2}) {
    expect_consistent_in_water(Buoyancy{}, "{}", order);
    expect_consistent_in_water(Buoyancy{}, R"({"level": 0.0002})", order);
  }
}

TEST(Energy, BuoyancyOfARing) {
  Bench bench(Scene::parse(R"({"pliant": 2, "plane": "axisymmetric", "gravity": [0, -9], "fluid": {"level": 0.0002},
      "bodies": [{"name": "b", "pixels": {"grid": [2, 2], "size": [0.006, 0.004], "center": [0.005, 0]}}]})"));
  expect_consistent([&](const Vectors& x, DenseSink& sink) { sink.add_term(Buoyancy{}, bench.step_at(x)); },
                    bench.shaken_rest(5));
}

TEST(Energy, DragAndAddedMass) {
  expect_consistent_in_water(Drag{}, R"({"level": 0.0002, "drag": [2, 0.5]})");
  expect_consistent_in_water(AddedMass{}, R"({"level": 0.0002})");
}

}  // namespace
}  // namespace pliant::core
