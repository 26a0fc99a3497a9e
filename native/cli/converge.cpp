#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>

#include "load.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "scene/wording.hpp"
#include "study/refinement.hpp"

namespace pliant::cli {
namespace {

/// Further digits depend on the solver's tolerance, which is not varied.
constexpr int max_digits = 6;

/// The scene as it is, and then with each of these twice as fine.
const std::array<std::string, 4> run_names = {"base", "mesh", "dt", "dhat"};

/// How far a probe's final value moves when the scene is discretised more finely.
struct Comparison {
  std::string name;
  std::string unit;
  std::vector<std::vector<double>> values;  ///< per run: one number, [x, y], or none
  std::vector<double> moves;                ///< per run: the distance from the first run's value
  std::optional<double> error;              ///< an estimate, if all the scene was refined in every way
  std::optional<int> digits;
  std::vector<std::string> warnings;  ///< why it has no limit to converge to
};

double length_of(const Values& value) {
  return value.size() == 1 ? std::abs(value[0]) : std::hypot(value[0], value[1]);
}

/// Richardson (1911), for at least first-order convergence: the error is at most twice the change from halving.
void estimate_error(Comparison& probe, double size) {
  double error = 0;
  for (const double move : probe.moves) error += 2 * move;
  probe.error = error;
  probe.digits = static_cast<int>(std::clamp<double>(error > 0 ? std::log10(size / error) : max_digits, 0, max_digits));
}

Comparison compare(Batch& runs, const std::vector<BatchResult>& outcomes, std::size_t index, bool is_all_refined) {
  const BatchResult::Probe& base = outcomes[0].probes[index];
  Comparison probe{base.name, base.unit};
  for (const BatchResult& outcome : outcomes) {
    const bool is_ok = outcome.status == pliant::Status::ok;
    const Values value = is_ok ? outcome.probes[index].value : Values();
    probe.values.emplace_back(value.begin(), value.end());
    probe.moves.push_back(is_ok ? length_of(value - base.value) : 0);
    if (is_ok && probe.warnings.empty()) probe.warnings = runs.environment(outcome.index).probe_warnings(base.name);
    is_all_refined = is_all_refined && is_ok;
  }
  if (is_all_refined && probe.warnings.empty()) estimate_error(probe, length_of(base.value));
  return probe;
}

Json json_of(const std::vector<Comparison>& probes, const std::vector<BatchResult>& outcomes,
             const std::vector<std::string>& unrefined) {
  Json object = {{"probes", Json::object()}, {"runs", Json::object()}, {"unrefined_bodies", unrefined}};
  for (const BatchResult& outcome : outcomes) {
    Json& entry = object["runs"][run_names[outcome.index]];
    entry["unconverged_steps"] = outcome.statistics.unconverged_steps;
    if (!outcome.message.empty()) entry["error"] = outcome.message;
  }
  for (const Comparison& probe : probes) {
    Json& entry = object["probes"][probe.name];
    for (std::size_t r = 0; r < run_names.size(); ++r) {
      if (probe.values[r].empty()) continue;
      entry["values"][run_names[r]] = study::json_of(probe.values[r]);
      if (r > 0) entry["moves"][run_names[r]] = probe.moves[r];
    }
    entry["error"] = probe.error ? Json(*probe.error) : Json();
    entry["digits"] = probe.digits ? Json(*probe.digits) : Json();
    if (!probe.warnings.empty()) entry["warnings"] = probe.warnings;
  }
  return object;
}

std::string move_text(const Comparison& probe, std::size_t run) {
  if (probe.values[run].empty()) return "failed";
  const std::vector<double>& base = probe.values[0];
  const double percent = 100 * probe.moves[run] / std::hypot(base[0], base.size() > 1 ? base[1] : 0);
  if (probe.moves[run] == 0) return "0";
  if (!(percent < 1000)) return quantity({probe.moves[run]}, probe.unit, 2);
  return percent < 1e-4 ? "< 0.0001 %" : number(percent, 2) + " %";
}

void print_moves(const std::vector<Comparison>& probes, const Layout& layout, const std::string& scene) {
  std::int64_t elements = 0;
  for (const Layout::Body& body : layout.bodies) elements += std::ssize(body.triangles);
  print_title(layout, scene);
  std::cout << "with " << count(elements, "element") << ", dt = " << quantity({layout.dt}, "s")
            << ", dhat = " << quantity({layout.dhat}, "m") << '\n';
  Table rows{{"probe", "value", "mesh / 2", "dt / 2", "dhat / 2", "likely error", "digits"}};
  for (const Comparison& probe : probes) {
    rows.push_back({probe.name, quantity(probe.values[0], probe.unit), move_text(probe, 1), move_text(probe, 2),
                    move_text(probe, 3), probe.error ? quantity({*probe.error}, probe.unit, 2) : "unknown",
                    probe.digits ? std::to_string(*probe.digits) : "unknown"});
  }
  print(rows);
  std::cout << "\nEach column shows how far the final value moves when only that is halved.\n"
               "The likely error is twice their sum: an estimate, not a bound.\n";
}

}  // namespace

Status converge(const Options& options) {
  const BatchOptions where = batch_options(options);
  const auto [scene, simulation] = load(options);
  const Layout& layout = simulation.layout();
  if (layout.probes.empty()) throw InputError(options.scene + ": there is no probe to compare. Add one.");

  std::vector<std::string> unrefined;
  Batch runs({scene, study::with_finer_mesh(scene, layout, unrefined), study::with_finer_step(scene, layout),
              study::with_finer_dhat(scene, layout)},
             where);
  for (const std::string& body : unrefined) {
    log("warning", core::in_quotes(body) +
                       " keeps its mesh, as the scene counts on the numbers of its nodes or elements, so the error is "
                       "unknown. Select by side, box or paint, and give maps as rows of pixels.");
  }
  ProgressBar progress;
  catch_one_interrupt();
  const auto show = [&](const BatchProgress& now) {
    progress.update(now.steps, now.total_steps);
    return true;
  };
  if (!runs.run({.carry_on = show})) throw Interrupted();
  progress.clear();

  const std::vector<BatchResult> outcomes{runs.result(0), runs.result(1), runs.result(2), runs.result(3)};
  if (outcomes[0].status != pliant::Status::ok) throw SolveError(outcomes[0].message);
  std::vector<Comparison> probes;
  for (std::size_t i = 0; i < layout.probes.size(); ++i)
    probes.push_back(compare(runs, outcomes, i, unrefined.empty()));
  if (options.json) {
    print_json(json_of(probes, outcomes, unrefined));
  } else {
    print_moves(probes, layout, options.scene);
  }
  for (const Comparison& probe : probes) warn_of(probe.warnings);
  Status status = Status::done;
  for (const BatchResult& outcome : outcomes) {
    const std::string which = outcome.index == 0 ? "as it is, " : "with a finer " + run_names[outcome.index] + ", ";
    if (const std::int64_t steps = outcome.statistics.unconverged_steps) {
      log("warning", which + count(steps, "step") + " ran out of iterations, which adds to the moves.");
    }
    if (outcome.message.empty()) continue;
    log("error", which + outcome.message);
    status = Status::failed_solve;
  }
  return status;
}

}  // namespace pliant::cli
