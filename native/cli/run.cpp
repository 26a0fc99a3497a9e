#include <chrono>
#include <csignal>
#include <iostream>

#include "commands.hpp"
#include "json.hpp"
#include "load.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// The first Ctrl-C ends the run after the current step; a second ends the program at once.
void catch_one_interrupt() {
  const auto previous = std::signal(SIGINT, [](int) {
    interrupted = 1;
    std::signal(SIGINT, SIG_DFL);
  });
  if (previous == SIG_IGN) std::signal(SIGINT, SIG_IGN);  // a script's background job
}

/// Steps to the end, or as far as it can, and fills in the time taken and any failure.
void advance(Simulation& simulation, RunResult& result) {
  using Clock = std::chrono::steady_clock;
  const int steps = simulation.layout().steps;
  ProgressBar progress(steps);
  bool warned = false;
  for (int done = 0; done < steps && !result.failure; ++done) {
    progress.update(done);
    const Clock::time_point start = Clock::now();
    try {
      simulation.step();
    } catch (...) {
      result.failure = current_failure();
    }
    result.solve_seconds += std::chrono::duration<double>(Clock::now() - start).count();

    if (interrupted) result.failure = {Status::interrupted, "interrupted."};
    if (!warned && simulation.statistics().unconverged_steps > 0) {
      warned = true;
      progress.clear();
      tell("warning", "the step to t = " + quantity({simulation.time()}, "s") +
                          " ran out of iterations, so the results may be inaccurate. Try a smaller --dt, "
                          "--solver newton, or a higher "
                          "solver.max_iterations. Further such steps are only counted.");
    }
  }
}

RunResult simulate(Simulation& simulation) {
  RunResult result;
  advance(simulation, result);
  const Statistics statistics = simulation.statistics();
  result.steps = statistics.steps;
  result.unconverged_steps = statistics.unconverged_steps;
  result.iterations = statistics.iterations;
  result.time = simulation.time();
  result.state_hash = simulation.state_hash();
  for (const Layout::Probe& probe : simulation.layout().probes) {
    const Eigen::VectorXd value = simulation.probe(probe.name);
    result.probes.push_back({probe.name, probe.unit, {value.data(), value.data() + value.size()}});
  }
  return result;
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
            << ", state hash " << result.state_hash << '\n';
}

}  // namespace

Status run(const Options& options) {
  Simulation simulation = load(options);
  catch_one_interrupt();
  const RunResult result = simulate(simulation);
  if (options.json) {
    std::cout << to_json(result);
  } else {
    print_result(result, simulation.layout(), options.scene);
  }
  if (!result.failure) return Status::done;
  tell("error", result.failure->message);
  return result.failure->status;
}

}  // namespace pliant::cli
