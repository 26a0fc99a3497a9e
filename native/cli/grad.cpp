#include <algorithm>
#include <cmath>
#include <iostream>

#include "load.hpp"
#include "pliant/gradient.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "scene/wording.hpp"
#include "study/differences.hpp"

namespace pliant::cli {
namespace {

struct GradResult {
  struct Partial {
    std::string name;
    double derivative = 0;
    std::optional<study::Differences> differences;  ///< if it was checked
    std::string refusal;                            ///< why there is no derivative, if there is none
  };

  double value = 0;
  std::vector<Partial> partials;  ///< one for each parameter
  std::optional<std::vector<double>> fill;
  std::int64_t unconverged_steps = 0;
  double forward_seconds = 0;
  double backward_seconds = 0;
};

void expect_soft_body(const Layout& layout, const std::string& name) {
  core::Words soft;
  for (const Layout::Body& body : layout.bodies) {
    if (body.kind == "soft") soft.push_back(body.name);
  }
  if (std::find(soft.begin(), soft.end(), name) != soft.end()) return;
  throw InputError("--fill: there is no soft body named " + core::in_quotes(name) + "." + core::suggestion(name, soft) +
                   " The scene has " + (soft.empty() ? "none" : core::list_text(soft, "and")) + ".");
}

GradResult differentiate(Rollout& rollout, const Options& options) {
  const Layout& layout = rollout.simulation().layout();
  GradResult result;
  ProgressBar forward;
  for (int done = 0; done < layout.steps; ++done) {
    forward.update(done, layout.steps, "forward");
    rollout.step();
  }
  forward.clear();
  result.forward_seconds = forward.seconds();
  result.unconverged_steps = rollout.simulation().statistics().unconverged_steps;
  warn_of(rollout.simulation().probe_warnings());

  ProgressBar backward;
  const auto show = [&](int left) { backward.update(layout.steps - left, layout.steps, "backward"); };
  Gradient gradient = in_context("--of", [&] { return rollout.gradient(options.objective, show); });
  result.backward_seconds = backward.seconds();
  result.value = gradient.value;
  for (const Layout::Parameter& parameter : layout.parameters) {
    result.partials.push_back(
        {parameter.name, gradient.parameters[parameter.name], {}, gradient.refused[parameter.name]});
  }
  if (options.fill) result.fill.emplace(gradient.fill[*options.fill].begin(), gradient.fill[*options.fill].end());
  return result;
}

void check_by_differences(const Scene& scene, const Layout& layout, const Options& options, GradResult& result) {
  std::vector<Layout::Parameter> checked;
  for (std::size_t i = 0; i < result.partials.size(); ++i) {
    if (result.partials[i].refusal.empty()) checked.push_back(layout.parameters[i]);
  }
  ProgressBar progress;
  std::int64_t done = 0;
  const auto show = [&] {
    const std::int64_t planned = (2 * std::ssize(checked) + 1) * layout.steps;
    progress.update(std::min(++done, planned), planned, "differences");
  };
  const auto differences = study::finite_differences(scene, options.objective, checked, options.check_step, show);
  auto next = differences.begin();
  for (GradResult::Partial& partial : result.partials) {
    if (partial.refusal.empty()) partial.differences = *next++;
  }
}

/// If the one-sided differences disagree, there is a kink or too small a step, and their mean would mislead.
void append_check(const GradResult::Partial& partial, const study::Differences& sides, double scale,
                  std::vector<std::string>& row) {
  if (std::abs(sides.above - sides.below) > 0.02 * std::max(std::abs(sides.above), std::abs(sides.below))) {
    row.push_back(number(sides.below, 6) + " below, " + number(sides.above, 6) + " above");
    return;
  }
  row.push_back(number(sides.central(), 6));
  const double error = 100 * std::abs(partial.derivative - sides.central()) / scale;
  if (std::isfinite(error)) row.push_back(error < 0.001 ? "< 0.001 %" : number(error, 2) + " %");
}

void print_partials(const GradResult& result, const Layout& layout, bool is_checked) {
  Table rows{{"parameter", "value", "derivative", "value × derivative"}};
  if (is_checked) rows[0].insert(rows[0].end(), {"difference", "off by"});
  double greatest = 0;
  for (std::size_t i = 0; i < result.partials.size(); ++i) {
    greatest = std::max(greatest, std::abs(layout.parameters[i].value * result.partials[i].derivative));
  }
  for (std::size_t i = 0; i < result.partials.size(); ++i) {
    const GradResult::Partial& partial = result.partials[i];
    const Layout::Parameter& parameter = layout.parameters[i];
    std::vector<std::string>& row = rows.emplace_back();
    row = {partial.name, quantity({parameter.value}, parameter.unit), "none", ""};
    if (partial.refusal.empty()) {
      row[2] = number(partial.derivative, 6);
      row[3] = number(parameter.value * partial.derivative, 4);
    }
    const double scale = parameter.value != 0 ? greatest / std::abs(parameter.value) : std::abs(partial.derivative);
    if (partial.differences) append_check(partial, *partial.differences, scale, row);
    row.resize(rows[0].size());
  }
  print(rows);
  std::cout << "\nDerivatives are in SI units"
            << (is_checked ? "; \"off by\" is a share of the largest value × derivative.\n" : ".\n");
}

void print_gradient(const GradResult& result, const Layout& layout, const Options& options) {
  print_title(layout, options.scene);
  std::cout << printable(options.objective) << " = " << number(result.value, 6) << '\n';
  if (!result.partials.empty()) print_partials(result, layout, options.check);
  if (result.partials.empty() && !result.fill) std::cout << "\nThe scene has no parameter. Add some, or use --fill.\n";
  if (result.fill) {
    const auto [least, most] = std::minmax_element(result.fill->begin(), result.fill->end());
    std::cout << "\nBy the fill of each of " << count(std::ssize(*result.fill), "element") << ": from "
              << number(*least) << " (element " << least - result.fill->begin() << ") to " << number(*most)
              << " (element " << most - result.fill->begin() << "). --json lists them all.\n";
  }
  std::cout << count(layout.steps, "step") << " forward in " << quantity({result.forward_seconds}, "s", 3)
            << ", and back in " << quantity({result.backward_seconds}, "s", 3) << '\n';
}

Json json_of(const GradResult& result) {
  Json object = {{"value", result.value}, {"gradient", Json::object()}, {"refused", Json::object()}};
  for (const GradResult::Partial& partial : result.partials) {
    if (partial.refusal.empty()) object["gradient"][partial.name] = partial.derivative;
    if (!partial.refusal.empty()) object["refused"][partial.name] = partial.refusal;
    if (partial.differences) object["differences"][partial.name] = partial.differences->central();
  }
  if (result.fill) object["fill_gradient"] = *result.fill;
  object["unconverged_steps"] = result.unconverged_steps;
  object["forward_seconds"] = result.forward_seconds;
  object["backward_seconds"] = result.backward_seconds;
  return object;
}

}  // namespace

Status grad(const Options& options) {
  if (options.backend == "cuda") throw InputError("--backend: gradients are computed on the CPU. Leave it out.");
  const auto [scene, simulation] = load(options);
  const Layout& layout = simulation.layout();
  in_context("--of", [&, &built = simulation] { return Objective(built, options.objective); });
  if (options.fill) expect_soft_body(layout, *options.fill);

  catch_one_interrupt();
  Rollout rollout(scene);
  GradResult result = differentiate(rollout, options);
  if (options.check) check_by_differences(scene, layout, options, result);
  for (const GradResult::Partial& partial : result.partials) {
    if (!partial.refusal.empty()) log("warning", partial.refusal);
  }
  if (result.unconverged_steps > 0) {
    log("warning", count(result.unconverged_steps, "step") +
                       " ran out of iterations, so the derivatives may be inaccurate. " + cure_for_unconverged);
  }
  if (options.json) {
    print_json(json_of(result));
  } else {
    print_gradient(result, layout, options);
  }
  return Status::done;
}

}  // namespace pliant::cli
