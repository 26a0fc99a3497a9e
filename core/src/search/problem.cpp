#include "search/problem.hpp"

#include <algorithm>
#include <numeric>

#include "scene/wording.hpp"
#include "search/density.hpp"
#include "search/topology.hpp"

namespace pliant::search {
namespace {

void check_goal(const Simulation& simulation, const Goal& goal) { const Objective checked(simulation, goal.objective); }

Vector derivatives_along(const Space& space, const Gradient& gradient) {
  Vector derivatives;
  for (const Axis& axis : space.axes()) {
    const auto found = gradient.parameters.find(axis.name);
    if (found == gradient.parameters.end()) {
      const auto refusal = gradient.refused.find(axis.name);
      throw InputError("there is no derivative by " + core::in_quotes(axis.name) + ": " +
                       (refusal == gradient.refused.end() ? "it is not a parameter of the scene." : refusal->second));
    }
    derivatives.push_back(found->second);
  }
  return derivatives;
}

}  // namespace

Vector Problem::derivatives_in(const Gradient& gradient) const {
  Vector derivatives = space ? derivatives_along(*space, gradient)
                             : Vector(gradient.fill.at(fill->body).begin(), gradient.fill.at(fill->body).end());
  if (std::all_of(derivatives.begin(), derivatives.end(), core::is_finite)) return derivatives;
  throw InputError("the objective's gradient is not finite for this design.");
}

Problem parameter_problem(const Scene& scene, const Goal& goal, const std::vector<Variable>& variables) {
  const Simulation simulation(scene);
  check_goal(simulation, goal);
  std::vector<Axis> axes;
  for (const auto& [name, min, max, start] : variables) {
    const Layout::Parameter& own = parameter_named(simulation.layout(), name);
    if ((!min && !own.min) || (!max && !own.max)) {
      throw InputError(R"(a search needs a range. Give the parameter a "min" and a "max".)", "parameters." + name);
    }
    axes.push_back({name, start.value_or(own.value), min ? *min : *own.min, max ? *max : *own.max});
  }
  const auto scene_of = [scene, variables](const Vector& values) {
    Scene design = scene;
    for (std::size_t i = 0; i < values.size(); ++i) design.set_parameter(variables[i].name, values[i]);
    return design;
  };
  return {goal, scene_of, Space(axes)};
}

Problem function_problem(const std::function<Scene(const Values&)>& scene_of, const Goal& goal,
                         const std::vector<Variable>& variables) {
  std::vector<Axis> axes;
  for (const auto& [name, min, max, start] : variables) {
    if (!min || !max) throw InputError("the variable " + core::in_quotes(name) + " needs a min and a max.");
    axes.push_back({name, start.value_or(std::midpoint(*min, *max)), *min, *max});
  }
  const Space space(axes);
  const auto make = [scene_of](const Vector& values) {
    return scene_of(Values::Map(values.data(), std::ssize(values)));
  };
  std::optional<Simulation> first;
  try {
    first.emplace(make(space.values_at(space.start())));
  } catch (const InputError&) {
    // The start may fail like any other design.
  }
  if (first) check_goal(*first, goal);
  return {goal, make, space};
}

Problem fill_problem(const Scene& scene, const Goal& goal, const FillDesign& design, int iterations) {
  const Simulation simulation(scene);
  check_goal(simulation, goal);
  const Layout& layout = simulation.layout();
  const int body = body_of(layout, design);
  const auto scene_of = [scene, body](const Vector& fill) {
    Scene filled = scene;
    filled.set("bodies[" + std::to_string(body) + "].fill", fill);
    return filled;
  };
  return {goal,
          scene_of,
          {},
          Problem::Fill{design.body, area_shares(layout.bodies[body]), topology(layout, design, iterations)}};
}

}  // namespace pliant::search
