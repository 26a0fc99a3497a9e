// Gradients and searches, for JavaScript. They are a module of their own, which only a page that optimises downloads.
// optimiser.d.ts gives its types.

#include <emscripten/bind.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "guarded.hpp"
#include "pliant/gradient.hpp"
#include "search/space.hpp"
#include "search/topology.hpp"

namespace pliant::wasm {
namespace {

using search::Evaluation;
using search::Vector;

Gradient gradient_of(const Scene& scene, const std::string& objective) {
  Rollout rollout(scene);
  rollout.run();
  return rollout.gradient(objective);
}

double value_of(const Scene& scene, const std::string& expression) {
  Simulation simulation(scene);
  Objective objective(simulation, expression);
  for (int steps = simulation.layout().steps; steps > 0; --steps) {
    simulation.step();
    objective.observe(simulation);
  }
  return objective.value(simulation);
}

/// An ask-and-tell search that evaluates one design at each call, so that the page can show its progress.
class Optimiser {
 public:
  Optimiser(const std::string& text, const val& task)
      : scene_(Scene::parse(text)),
        objective_(task["objective"].as<std::string>()),
        sign_(task["maximize"].as<bool>() ? -1 : 1),
        method_(task["method"].as<std::string>()) {
    const Simulation simulation(scene_);
    const Objective checked(simulation, objective_);
    if (method_ == "fill") {
      const search::Material material{task["body"].as<std::string>(), task["volume"].as<double>()};
      search_ = search::topology(simulation.layout(), material, task["evaluations"].as<int>());
      body_ = material.body;
      fill_path_ = "bodies[" + std::to_string(search::body_of(simulation.layout(), material)) + "].fill";
      points_ = search_->ask();
      return;
    }
    std::vector<search::Axis> axes;
    for (const val& name : emscripten::vecFromJSArray<val>(task["vary"])) {
      axes.push_back(search::axis_of(search::parameter_named(simulation.layout(), name.as<std::string>())));
    }
    points_ = {space_.emplace(axes).start()};
  }

  /// Undefined once the search has converged.
  val next() {
    if (points_.empty()) return val::undefined();
    const Vector values = space_ ? space_->values_at(points_[evaluations_.size()]) : points_[0];
    Evaluation evaluation;
    try {
      evaluation = evaluate(values);
    } catch (const Error&) {
      if (best_stage_ < 0 && method_ != "cmaes") throw;  // gradient methods need the start to run
    }
    const int stage = search_ ? search_->stage() : 0;
    const bool has_run = core::is_finite(evaluation.cost);
    const bool is_best = has_run && (stage != best_stage_ || evaluation.cost < best_cost_);
    if (is_best) {
      best_stage_ = stage;
      best_cost_ = evaluation.cost;
    }
    evaluations_.push_back(evaluation);
    if (evaluations_.size() == points_.size()) end_generation();
    return object({{"value", has_run ? val(sign_ * evaluation.cost) : val::undefined()},
                   {"design", is_best ? typed_array(values.data(), values.size()) : val::undefined()}});
  }

 private:
  [[nodiscard]] Evaluation evaluate(const Vector& values) const {
    Scene scene = scene_;
    if (!space_) scene.set(fill_path_, values);
    for (std::size_t i = 0; space_ && i < values.size(); ++i) scene.set_parameter(space_->axes()[i].name, values[i]);
    Evaluation evaluation;
    if (method_ == "cmaes") {
      evaluation.cost = sign_ * value_of(scene, objective_);
    } else {
      const Gradient gradient = gradient_of(scene, objective_);
      evaluation = {sign_ * gradient.value, derivatives_of(gradient)};
    }
    bool is_finite = core::is_finite(evaluation.cost);
    for (double& slope : evaluation.gradient) is_finite = core::is_finite(slope *= sign_) && is_finite;
    if (!is_finite) throw SolveError("the objective or its gradient is not a finite number.");
    return evaluation;
  }

  [[nodiscard]] Vector derivatives_of(const Gradient& gradient) const {
    if (!space_) return {gradient.fill.at(body_).begin(), gradient.fill.at(body_).end()};
    Vector derivatives;
    for (const search::Axis& axis : space_->axes()) {
      if (const auto refused = gradient.refused.find(axis.name); refused != gradient.refused.end()) {
        throw InputError("there is no derivative by \"" + axis.name + "\": " + refused->second);
      }
      derivatives.push_back(gradient.parameters.at(axis.name));
    }
    return space_->gradient_at(points_[0], derivatives);
  }

  void end_generation() {
    if (search_) {
      search_->tell(evaluations_);
    } else if (method_ == "cmaes") {
      search_ = search::cmaes(points_[0], search::default_population(static_cast<int>(points_[0].size())), 1);
    } else {
      search_ = search::descent(points_[0], evaluations_[0]);
    }
    evaluations_.clear();
    points_ = search_->ask();
  }

  Scene scene_;
  std::string objective_;
  double sign_;  ///< from the objective to a cost
  std::string method_;
  std::optional<search::Space> space_;  ///< none for a fill
  std::string body_;
  std::string fill_path_;
  std::unique_ptr<search::Optimiser> search_;  ///< none while the start is evaluated
  std::vector<Vector> points_;
  std::vector<Evaluation> evaluations_;
  int best_stage_ = -1;
  double best_cost_ = 0;
};

val optimise(const std::string& scene, const val& task) {
  return guarded([&] { return std::make_shared<Optimiser>(scene, task); });
}

val next(Optimiser& optimiser) {
  return guarded([&] { return optimiser.next(); });
}

val sensitivities(const std::string& scene, const std::string& objective) {
  return guarded([&] {
    const Gradient gradient = gradient_of(Scene::parse(scene), objective);
    val found = val::global("Map").new_();
    for (const auto& [name, derivative] : gradient.parameters) found.call<void>("set", name, derivative);
    for (const auto& [name, reason] : gradient.refused) found.call<void>("set", name, reason);
    return found;
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(optimiser) {
  emscripten::class_<Optimiser>("Optimiser")
      .smart_ptr<std::shared_ptr<Optimiser>>("OptimiserHandle")
      .function("next", &next);
  emscripten::function("optimise", &optimise);
  emscripten::function("sensitivities", &sensitivities);
}

}  // namespace pliant::wasm
