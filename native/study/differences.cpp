#include "study/differences.hpp"

#include <cmath>
#include <optional>

#include "pliant/gradient.hpp"

namespace pliant::study {

double central_difference(const Scene& scene, std::string_view objective, const Layout::Parameter& parameter,
                          double share, const std::function<void()>& stepped) {
  Scene tight = scene;
  tight.set("solver.tolerance", 1e-10);
  tight.set("solver.method", "auto");
  tight.set("solver.precision", "double");
  tight.set("solver.max_iterations", 1000);
  const auto value_at = [&](double value) {
    tight.set_parameter(parameter.name, value);
    Simulation simulation(tight);
    Objective score(simulation, objective);
    for (int step = 0; step < simulation.layout().steps; ++step) {
      simulation.step();
      score.observe(simulation);
      if (stepped) stepped();
    }
    return score.value(simulation);
  };

  const double range = parameter.max.value_or(0) - parameter.min.value_or(0);
  const double step = share * std::abs(parameter.value != 0 ? parameter.value : range != 0 ? range : 1);
  const auto beside = [&](double side) -> std::optional<double> {
    try {
      return value_at(parameter.value + side * step);
    } catch (const InputError&) {
      return std::nullopt;
    }
  };
  const std::optional<double> below = beside(-1);
  const std::optional<double> above = below ? beside(1) : value_at(parameter.value + step);
  if (below && above) return (*above - *below) / (2 * step);
  const double here = value_at(parameter.value);
  return (above.value_or(here) - below.value_or(here)) / step;
}

}  // namespace pliant::study
