#include <chrono>
#include <iostream>

#include "backend.hpp"
#include "commands.hpp"
#include "interrupt.hpp"
#include "json.hpp"
#include "load.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "recorder.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

using Clock = std::chrono::steady_clock;

void warn_of_unconverged(const std::string& step) {
  log("warning", step + " ran out of iterations, so the results may be inaccurate. " + cure_for_unconverged +
                     " Further such steps are only counted.");
}

/// Steps to the end, or as far as it can, and fills in the time taken and any failure.
void advance(Simulation& simulation, Recorder& recorder, RunResult& result) {
  const int steps = simulation.layout().steps;
  ProgressBar progress;
  bool warned = false;
  for (int done = 0; done < steps && !result.failure; ++done) {
    progress.update(done, steps);
    const Clock::time_point start = Clock::now();
    try {
      simulation.step();
    } catch (...) {
      result.failure = current_failure();
    }
    result.solve_seconds += std::chrono::duration<double>(Clock::now() - start).count();
    if (!result.failure) recorder.record_step(simulation);

    if (was_interrupted()) result.failure = {Status::interrupted, "interrupted."};
    if (!warned && simulation.statistics().unconverged_steps > 0) {
      warned = true;
      progress.clear();
      warn_of_unconverged("the step to t = " + quantity({simulation.time()}, "s"));
    }
  }
}

/// The same, as a batch of one. Returns the simulation that it stepped.
Simulation advance_on_gpu(const Scene& scene, const BatchOptions& options, RunResult& result) {
  Batch one({scene}, options);
  result.backend = name_of(one.backend().kind);
  ProgressBar progress;
  const Clock::time_point start = Clock::now();
  const bool ended = one.run({.carry_on = [&](const BatchProgress& now) {
    progress.update(now.steps, now.total_steps);
    return !was_interrupted();
  }});
  result.solve_seconds = std::chrono::duration<double>(Clock::now() - start).count();
  progress.clear();

  const BatchResult outcome = one.result(0);
  if (outcome.statistics.unconverged_steps > 0) warn_of_unconverged("a step");
  if (outcome.status != pliant::Status::ok) result.failure = {Status::failed_solve, outcome.message};
  if (!ended) result.failure = {Status::interrupted, "interrupted."};
  return one.environment(0);
}

void read_result(const Simulation& simulation, RunResult& result) {
  const Statistics statistics = simulation.statistics();
  result.steps = statistics.steps;
  result.unconverged_steps = statistics.unconverged_steps;
  result.iterations = statistics.iterations;
  result.time = simulation.time();
  result.state_hash = simulation.state_hash();
  result.warnings = simulation.probe_warnings();
  for (const Layout::Probe& probe : simulation.layout().probes) {
    const Eigen::VectorXd value = simulation.probe(probe.name);
    result.probes.push_back({probe.name, probe.unit, {value.data(), value.data() + value.size()}});
  }
}

void print_result(const RunResult& result, const Layout& layout, const std::string& scene) {
  std::cout << printable(layout.title.empty() ? scene : layout.title) << '\n';
  // With their units, so that a --set P=12 that meant 12 kPa is noticed.
  std::string parameters;
  for (const Layout::Parameter& parameter : layout.parameters) {
    parameters +=
        (parameters.empty() ? "with " : ", ") + parameter.name + " = " + quantity({parameter.value}, parameter.unit);
  }
  if (!parameters.empty()) std::cout << printable(parameters) << '\n';

  Table rows;
  for (const RunResult::Reading& probe : result.probes) rows.push_back({probe.name, quantity(probe.value, probe.unit)});
  print(rows);

  std::cout << '\n';
  if (result.steps < layout.steps) std::cout << "Stopped early, after ";
  std::cout << count(result.steps, "step") << " to t = " << quantity({result.time}, "s");
  if (result.steps > 0 && result.solve_seconds > 0) {
    std::cout << ", solved in " << quantity({result.solve_seconds}, "s", 3) << ": "
              << number(static_cast<double>(result.steps) / result.solve_seconds, 3) << " steps/s, "
              << number(result.time / result.solve_seconds, 2) << "× real time";
  }
  std::cout << '\n'
            << count(result.iterations, "iteration") << ", " << count(result.unconverged_steps, "unconverged step")
            << (result.backend == "cuda" ? ", on the GPU" : "") << ", state hash " << result.state_hash << '\n';
}

}  // namespace

Status run(const Options& options) {
  const BatchOptions where = batch_options(options);
  auto [scene, simulation] = load(options);
  simulation.set_threads(options.threads);
  catch_one_interrupt();
  Recorder recorder(options, simulation);
  RunResult result;
  if (where.backend == BackendKind::cuda) {
    simulation = advance_on_gpu(scene, where, result);
  } else {
    advance(simulation, recorder, result);
  }
  if (!was_interrupted()) recorder.finish(simulation);
  read_result(simulation, result);
  if (options.json) {
    std::cout << to_json(result);
  } else if (options.files.csv != "-") {
    print_result(result, simulation.layout(), options.scene);
  }
  for (const std::string& warning : result.warnings) log("warning", warning);
  if (!result.failure) return Status::done;
  log("error", result.failure->message);
  return result.failure->status;
}

}  // namespace pliant::cli
