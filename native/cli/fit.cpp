#include "fitting/fit.hpp"

#include <cmath>
#include <iostream>

#include "batch/stopwatch.hpp"
#include "batch/threads.hpp"
#include "files/file.hpp"
#include "fit_outputs.hpp"
#include "load.hpp"
#include "quantity.hpp"
#include "render/comparison.hpp"
#include "varied.hpp"

namespace pliant::cli {
namespace {

std::vector<fitting::Data> read_data(const Options::Fit& options) {
  std::vector<fitting::Data> all;
  for (std::size_t i = 0; i < options.files.size(); ++i) {
    const std::string& name = options.files[i];
    const auto read = [&] { return core::read_bytes(name == "-" ? "/dev/stdin" : name, tables::Table::max_bytes); };
    fitting::Data data{name, in_context(name, read), options.maps, varied_words(options.ignored)};
    data.maps.insert(data.maps.end(), options.own_maps[i].begin(), options.own_maps[i].end());
    all.push_back(std::move(data));
  }
  return all;
}

/// A slider's ends are no bounds.
std::vector<fitting::Varied> read_unknowns(const Options& options, const Checked& start) {
  std::vector<fitting::Varied> all;
  for (const bool is_per_file : {false, true}) {
    for (const std::string& word : varied_words(is_per_file ? options.fit.each : options.search.vary)) {
      const std::string context = (is_per_file ? "--each " : "--vary ") + word;
      const Layout::Parameter parameter = read_varied(context, word, start.scene, start.layout);
      const bool has_range = word.find('=') != word.npos;
      all.push_back({parameter.name, has_range ? parameter.min : std::nullopt, has_range ? parameter.max : std::nullopt,
                     is_per_file});
    }
  }
  return all;
}

Json fit_json(const fitting::Result& result, const fitting::Texts& warnings, double seconds) {
  Json values = Json::object(), errors = values, correlations = values, columns = Json::array();
  for (std::size_t i = 0; i < result.estimates.size(); ++i) {
    const fitting::Estimate& own = result.estimates[i];
    values[own.name] = own.value;
    errors[own.name] = own.error;
    for (std::size_t j = 0; j < result.estimates.size(); ++j) {
      correlations[own.name][result.estimates[j].name] = result.correlations[i][j];
    }
  }
  for (const fitting::Curve& curve : result.curves) {
    columns.push_back({{"file", curve.file},
                       {"settings", curve.settings},
                       {"name", curve.name},
                       {"unit", curve.unit},
                       {"rms", curve.rms},
                       {"against", curve.x_name},
                       {"x", curve.x},
                       {"measured", curve.measured},
                       {"simulated", curve.simulated}});
  }
  return {{"parameters", values},
          {"errors", errors},
          {"rms", result.rms},
          {"correlations", correlations},
          {"indistinguishable", result.indistinguishable},
          {"verdict", result.verdict},
          {"warnings", warnings},
          {"converged", result.has_converged},
          {"iterations", result.iterations},
          {"adjoint", result.used_adjoint},
          {"seconds", seconds},
          {"curves", columns}};
}

void print_fit(const fitting::Result& result) {
  Table estimates = {{"parameter", "start", "fitted", "standard error"}};
  for (const auto& [name, unit, start, value, error] : result.estimates) {
    estimates.push_back({name, quantity({start}, unit), quantity({value}, unit),
                         std::isfinite(error) ? quantity({error}, unit, 2) : "unknown"});
  }
  if (!result.estimates.empty()) print(estimates);
  Table columns = {{"data", "column", "values", "rms misfit"}};
  for (const fitting::Curve& curve : result.curves) {
    columns.push_back({curve.file + (curve.settings.empty() ? "" : ", ") + curve.settings, curve.name,
                       std::to_string(curve.x.size()), quantity({curve.rms}, curve.unit, 3)});
  }
  print(columns);
  for (const std::string& sentence : result.verdict) print_paragraphs(sentence);
}

/// At most a line a second, so that a quick fit prints none.
auto fit_progress(const pliant::batch::Stopwatch& watch) {
  return [&watch, due = 1.0](const std::vector<fitting::Estimate>& now) mutable {
    if (watch.seconds() < due) return;
    due = watch.seconds() + 1;
    std::string line;
    for (const fitting::Estimate& own : now) {
      line += (line.empty() ? "" : ", ") + own.name + " = " + quantity({own.value}, own.unit);
    }
    std::cerr << "Now " << printable(line) << ".\n";
  };
}

}  // namespace

Status fit(const Options& options) {
  if (options.backend == "cuda") throw InputError("a fit takes gradients, which need the CPU. Leave out --backend.");
  const Checked start = load_without_solver(options);
  const FitOutputs outputs(options);

  const pliant::batch::Threads threads(batch_options(options).threads);
  const pliant::batch::Stopwatch watch;
  fitting::Texts warnings;
  const fitting::Task task{
      .data = read_data(options.fit),
      .varied = read_unknowns(options, start),
      .start_time = in_context("--from", [&] { return core::read_quantity(options.fit.from, "s"); }),
      .for_each = [&](int runs, const auto& body) { threads.for_each(runs, body); },
      .warn = [&](const std::string& warning) { log("warning", warnings.emplace_back(warning)); },
      .progress = fit_progress(watch)};
  catch_one_interrupt();
  const fitting::Result result = fitting::fit(start.scene, task);
  const double seconds = watch.seconds();

  // The result is shown first, so that a full disk does not lose it. JSON must stay one object.
  if (!options.json) {
    print_title(start.layout, options.scene);
    print_fit(result);
    std::cout << std::endl;
  }
  outputs.write(result.scene.to_json(), [&] { return render::draw_comparison(result.curves, start.layout.title); });
  if (options.json) {
    print_json(fit_json(result, warnings, seconds));
  } else if (options.fit.outputs.empty()) {
    std::cout << "With -o fit.png, the simulation is drawn over the data."
              << (task.varied.empty() ? "" : " With -o fitted.json, the scene is saved.") << '\n';
  }
  return Status::done;
}

}  // namespace pliant::cli
