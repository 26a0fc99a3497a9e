#include "study/differences.hpp"

#include <cmath>
#include <optional>

#include "pliant/gradient.hpp"

namespace pliant::study {
namespace {

struct Run {
  double value = 0;
  std::vector<std::int64_t> substeps;  ///< so far, at each step
};

}  // namespace

std::vector<Differences> finite_differences(const Scene& scene, std::string_view objective,
                                            const std::vector<Layout::Parameter>& parameters, double share,
                                            const std::function<void()>& stepped) {
  Scene tight = scene;
  tight.set("solver.tolerance", 1e-10);
  tight.set("solver.method", "auto");
  tight.set("solver.precision", "double");
  tight.set("solver.max_iterations", 1000);
  const auto run = [&](const Scene& variant) {
    Simulation simulation(variant);
    Objective score(simulation, objective);
    std::vector<std::int64_t> substeps;
    for (int step = 0; step < simulation.layout().steps; ++step) {
      simulation.step();
      score.observe(simulation);
      substeps.push_back(simulation.statistics().substeps);
      if (stepped) stepped();
    }
    return Run{score.value(simulation), substeps};
  };
  const Run here = run(tight);

  std::vector<Differences> differences;
  for (const Layout::Parameter& parameter : parameters) {
    // The objective jumps a little where the sub-steps change, so a shorter step that keeps them is better.
    const auto slope_over = [&](double step) {
      std::optional<double> first;
      for (const double shorter : {step, step / 8, step / 64}) {
        Scene variant = tight;
        variant.set_parameter(parameter.name, parameter.value + shorter);
        const Run there = run(variant);
        const double slope = (there.value - here.value) / shorter;
        if (there.substeps == here.substeps) return slope;
        first = first.value_or(slope);
      }
      return *first;
    };
    const auto slope_if_allowed = [&](double step) -> std::optional<double> {
      try {
        return slope_over(step);
      } catch (const InputError&) {
        return std::nullopt;
      }
    };
    const double range = parameter.max.value_or(0) - parameter.min.value_or(0);
    const double step = share * std::abs(parameter.value != 0 ? parameter.value : range != 0 ? range : 1);
    const std::optional<double> below = slope_if_allowed(-step);
    const double above = below ? slope_if_allowed(step).value_or(*below) : slope_over(step);
    differences.push_back({below.value_or(above), above});
  }
  return differences;
}

}  // namespace pliant::study
