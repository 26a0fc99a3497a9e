#include <algorithm>
#include <cmath>
#include <iostream>

#include "backend.hpp"
#include "commands.hpp"
#include "json.hpp"
#include "load.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "scene/wording.hpp"
#include "study/refinement.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

/// Further digits depend on the solver's tolerance, which is not varied.
constexpr int max_digits = 6;

double length_of(const Values& value) {
  return value.size() == 1 ? std::abs(value[0]) : std::hypot(value[0], value[1]);
}

/// Richardson (1911), for at least first-order convergence: the error is at most twice the change from halving.
void estimate_error(ConvergeResult::Probe& probe, double size) {
  double error = 0;
  for (const double move : probe.moves) error += 2 * move;
  probe.error = error;
  probe.digits = static_cast<int>(std::clamp<double>(error > 0 ? std::log10(size / error) : max_digits, 0, max_digits));
}

void compare_runs(Batch& runs, const std::vector<BatchResult>& outcomes, ConvergeResult& result) {
  bool is_complete = result.unrefined_bodies.empty();
  for (std::size_t r = 0; r < outcomes.size(); ++r) {
    result.runs[r].problem = outcomes[r].message;
    result.runs[r].unconverged_steps = outcomes[r].statistics.unconverged_steps;
    is_complete = is_complete && outcomes[r].status == pliant::Status::ok;
  }
  for (std::size_t p = 0; p < outcomes[0].probes.size(); ++p) {
    const BatchResult::Probe& base = outcomes[0].probes[p];
    ConvergeResult::Probe probe{base.name, base.unit};
    for (const BatchResult& outcome : outcomes) {
      const Values value = outcome.status == pliant::Status::ok ? outcome.probes[p].value : Values();
      probe.values.emplace_back(value.data(), value.data() + value.size());
      probe.moves.push_back(value.size() > 0 ? length_of(value - base.value) : 0);
      if (value.size() > 0 && probe.warnings.empty())
        probe.warnings = runs.environment(outcome.index).probe_warnings(base.name);
    }
    if (is_complete && probe.warnings.empty()) estimate_error(probe, length_of(base.value));
    result.probes.push_back(std::move(probe));
  }
}

std::string move_text(const ConvergeResult::Probe& probe, std::size_t run) {
  if (probe.values[run].empty()) return "failed";
  const std::vector<double>& base = probe.values[0];
  const double percent = 100 * probe.moves[run] / std::hypot(base[0], base.size() > 1 ? base[1] : 0);
  if (probe.moves[run] == 0) return "0";
  if (!(percent < 1000)) return quantity({probe.moves[run]}, probe.unit, 2);
  return percent < 1e-4 ? "< 0.0001 %" : number(percent, 2) + " %";
}

void print_moves(const ConvergeResult& result, const Layout& layout, const std::string& scene) {
  std::int64_t elements = 0;
  for (const Layout::Body& body : layout.bodies) elements += std::ssize(body.triangles);
  std::cout << printable(layout.title.empty() ? scene : layout.title) << "\nwith " << count(elements, "element")
            << ", dt = " << quantity({layout.dt}, "s") << ", dhat = " << quantity({layout.dhat}, "m") << '\n';
  Table rows{{"probe", "value", "mesh / 2", "dt / 2", "dhat / 2", "likely error", "digits"}};
  for (const ConvergeResult::Probe& probe : result.probes) {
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

  ConvergeResult result{.runs = {{"base"}, {"mesh"}, {"dt"}, {"dhat"}}};
  Batch runs({scene, study::with_finer_mesh(scene, layout, result.unrefined_bodies),
              study::with_finer_step(scene, layout), study::with_finer_dhat(scene, layout)},
             where);
  for (const std::string& body : result.unrefined_bodies) {
    log("warning", core::in_quotes(body) +
                       " keeps its mesh, as the scene counts on the numbers of its nodes or elements, so the error is "
                       "unknown. Select by side, box or paint, and give maps as rows of pixels.");
  }
  ProgressBar progress;
  runs.run({.carry_on = [&](const BatchProgress& now) {
    progress.update(now.steps, now.total_steps);
    return true;
  }});
  progress.clear();

  const std::vector<BatchResult> outcomes{runs.result(0), runs.result(1), runs.result(2), runs.result(3)};
  if (outcomes[0].status != pliant::Status::ok) throw SolveError(outcomes[0].message);
  compare_runs(runs, outcomes, result);
  if (options.json) {
    std::cout << to_json(result);
  } else {
    print_moves(result, layout, options.scene);
  }
  for (const ConvergeResult::Probe& probe : result.probes) {
    for (const std::string& warning : probe.warnings) log("warning", warning);
  }
  Status status = Status::done;
  for (const ConvergeResult::Run& each : result.runs) {
    const std::string which = &each == result.runs.data() ? "as it is, " : "with a finer " + each.name + ", ";
    if (each.unconverged_steps > 0) {
      log("warning",
          which + count(each.unconverged_steps, "step") + " ran out of iterations, which adds to the moves.");
    }
    if (each.problem.empty()) continue;
    log("error", which + each.problem);
    status = Status::failed_solve;
  }
  return status;
}

}  // namespace pliant::cli
