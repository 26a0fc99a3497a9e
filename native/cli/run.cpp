#include <iostream>

#include "files/file.hpp"
#include "load.hpp"
#include "output/probe_series.hpp"
#include "output/vtk.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "saving.hpp"

namespace pliant::cli {
namespace {

/// What --csv and --vtk keep of a run.
class Recorder {
 public:
  /// Takes the state at the start. Throws InputError if an output cannot be written.
  Recorder(const Options& options, const Simulation& simulation)
      : series_(simulation.layout()), every_(options.files.every.value_or((simulation.layout().steps + 99) / 100)) {
    const FileOptions& files = options.files;
    if ((files.csv || files.vtk) && options.backend == "cuda") {
      throw InputError("--csv and --vtk read each step, which needs --backend cpu. Its results are the same.");
    }
    if (files.csv && core::extension_of(*files.csv) == ".json" && is_nonempty_file(*files.csv)) {
      throw InputError("--csv " + *files.csv + ": this would replace a JSON file by a table. Name a .csv file.");
    }
    if (files.csv) csv_ = output_file("--csv", *files.csv);
    if (files.csv && series_.columns.empty())
      log("warning", "the scene has no probes, so --csv will hold only the times.");
    if (files.vtk) in_context("--vtk " + *files.vtk, [&] { vtk_.emplace(*files.vtk); });
    record_step(simulation);
  }

  void record_step(const Simulation& simulation) {
    if (csv_) series_.record(simulation);
    if (vtk_ && simulation.statistics().steps % every_ == 0) vtk_->record(simulation);
  }

  /// Without this, nothing is written.
  void finish(const Simulation& simulation) {
    if (csv_) csv_->write(series_.to_csv());
    if (!vtk_) return;
    vtk_->record(simulation);
    vtk_->commit();
  }

 private:
  std::optional<output::File> csv_;
  output::ProbeSeries series_;
  std::optional<output::VtkSeries> vtk_;
  int every_;
};

/// What the simulation does not know of its run.
struct RunReport {
  double solve_seconds = 0;
  std::string backend = "cpu";
  std::optional<Failure> failure;
};

void warn_of_unconverged(const std::string& step) {
  log("warning", step + " ran out of iterations, so the results may be inaccurate. " + cure_for_unconverged +
                     " Further such steps are only counted.");
}

/// Steps to the end, or as far as it can, and fills in the time taken and any failure.
void advance(Simulation& simulation, Recorder& recorder, RunReport& report) {
  const int steps = simulation.layout().steps;
  ProgressBar progress;
  bool warned = false;
  for (int done = 0; done < steps && !report.failure; ++done) {
    progress.update(done, steps);
    const pliant::batch::Stopwatch watch;
    try {
      simulation.step();
    } catch (...) {
      report.failure = current_failure();
    }
    report.solve_seconds += watch.seconds();
    if (!report.failure) recorder.record_step(simulation);

    if (was_interrupted()) report.failure = {Status::interrupted, "interrupted."};
    if (!warned && simulation.statistics().unconverged_steps > 0) {
      warned = true;
      progress.clear();
      warn_of_unconverged("the step to t = " + quantity({simulation.time()}, "s"));
    }
  }
}

/// The same, as a batch of one. Returns the simulation that it stepped.
Simulation advance_on_gpu(const Scene& scene, const BatchOptions& options, RunReport& report) {
  Batch one({scene}, options);
  report.backend = name_of(one.backend().kind);
  ProgressBar progress;
  const bool ended = one.run({.carry_on = [&](const BatchProgress& now) {
    progress.update(now.steps, now.total_steps);
    return !was_interrupted();
  }});
  report.solve_seconds = progress.seconds();
  progress.clear();

  const BatchResult outcome = one.result(0);
  if (outcome.statistics.unconverged_steps > 0) warn_of_unconverged("a step");
  if (outcome.status != pliant::Status::ok) report.failure = {Status::failed_solve, outcome.message};
  if (!ended) report.failure = {Status::interrupted, "interrupted."};
  return one.environment(0);
}

std::vector<double> reading_of(const Simulation& simulation, const Layout::Probe& probe) {
  const Values value = simulation.probe(probe.name);
  return {value.begin(), value.end()};
}

Json json_of(const Simulation& simulation, const RunReport& report, const std::vector<std::string>& warnings) {
  Json probes = Json::object();
  for (const Layout::Probe& probe : simulation.layout().probes) {
    probes[probe.name] = study::json_of(reading_of(simulation, probe));
  }
  const Statistics totals = simulation.statistics();
  Json object = {{"steps", totals.steps},
                 {"time", simulation.time()},
                 {"probes", probes},
                 {"unconverged_steps", totals.unconverged_steps},
                 {"iterations", totals.iterations},
                 {"solve_seconds", report.solve_seconds},
                 {"state_hash", simulation.state_hash()},
                 {"backend", report.backend}};
  for (const Layout::Signal& signal : simulation.layout().signals) {
    if (signal.type == "state") object["states"][signal.name] = simulation.signal(signal.name)[0];
  }
  if (!warnings.empty()) object["warnings"] = warnings;
  if (report.failure) object["error"] = report.failure->message;
  return object;
}

void print_result(const Simulation& simulation, const RunReport& report, const std::string& scene) {
  const Layout& layout = simulation.layout();
  print_title(layout, scene);
  // With their units, so that a --set P=12 that meant 12 kPa is noticed.
  std::string parameters;
  for (const Layout::Parameter& parameter : layout.parameters) {
    parameters +=
        (parameters.empty() ? "with " : ", ") + parameter.name + " = " + quantity({parameter.value}, parameter.unit);
  }
  if (!parameters.empty()) std::cout << printable(parameters) << '\n';

  Table rows;
  for (const Layout::Probe& probe : layout.probes)
    rows.push_back({probe.name, quantity(reading_of(simulation, probe), probe.unit)});
  print(rows);

  const Statistics totals = simulation.statistics();
  std::cout << '\n';
  if (totals.steps < layout.steps) std::cout << "Stopped early, after ";
  std::cout << count(totals.steps, "step") << " to t = " << quantity({simulation.time()}, "s");
  if (totals.steps > 0 && report.solve_seconds > 0) {
    std::cout << ", solved in " << quantity({report.solve_seconds}, "s", 3) << ": "
              << number(static_cast<double>(totals.steps) / report.solve_seconds, 3) << " steps/s, "
              << number(simulation.time() / report.solve_seconds, 2) << "× real time";
  }
  std::cout << '\n'
            << count(totals.iterations, "iteration") << ", " << count(totals.unconverged_steps, "unconverged step")
            << (report.backend == "cuda" ? ", on the GPU" : "") << ", state hash " << simulation.state_hash() << '\n';
}

}  // namespace

Status run(const Options& options) {
  const BatchOptions where = batch_options(options);
  auto [scene, simulation] = load(options);
  simulation.set_threads(options.threads);
  catch_one_interrupt();
  Recorder recorder(options, simulation);
  RunReport report;
  if (where.backend == BackendKind::cuda) {
    simulation = advance_on_gpu(scene, where, report);
  } else {
    advance(simulation, recorder, report);
  }
  if (!was_interrupted()) recorder.finish(simulation);
  const std::vector<std::string> warnings = simulation.probe_warnings();
  if (options.json) {
    print_json(json_of(simulation, report, warnings));
  } else if (options.files.csv != "-") {
    print_result(simulation, report, options.scene);
  }
  warn_of(warnings);
  if (!report.failure) return Status::done;
  log("error", report.failure->message);
  return report.failure->status;
}

}  // namespace pliant::cli
