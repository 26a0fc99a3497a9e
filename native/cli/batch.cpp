#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <map>
#include <set>

#include "load.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "study/result_file.hpp"

namespace pliant::cli {
namespace {

/// The outcome of a batch. The steps, the time and the back end are of this invocation alone.
struct BatchReport {
  study::Results results;
  int resumed = 0;  ///< how many of the results were read from the --out file
  std::int64_t steps = 0;
  double solve_seconds = 0;
  std::string backend = "cpu";
  std::optional<Failure> failure;  ///< what stopped the batch as a whole
};

using Texts = std::vector<std::string>;

std::string status_text(const study::Result& result) {
  if (result.is_ok() && result.unconverged_steps > 0)
    return "ok, " + count(result.unconverged_steps, "unconverged step");
  return result.status.substr(0, result.status.find(':'));
}

/// A vector's two columns count together, so that they get one unit.
std::string quantity_in(const study::Columns::Column& column) { return column.name.substr(0, column.name.find('.')); }

/// A heading, the unit that suits the largest magnitude, and the values in that unit.
Texts number_column(const study::Columns::Column& column, const std::vector<double>& values, double largest) {
  const core::Multiple multiple = multiple_for(largest, column.unit);
  Texts cells = {column.name, multiple.symbol};
  for (const double value : values) {
    const bool is_rounding = column.is_probe && std::abs(value) < 1e-6 * largest;
    cells.push_back(std::isnan(value) ? "" : number(is_rounding ? 0 : value / multiple.size));
  }
  return cells;
}

/// Parameters that the batch does not vary are left out.
Table table_of(const study::Plan& plan, const study::Results& results, const std::vector<int>& designs) {
  Table rows(designs.size() + 2);
  const auto add = [&](const Texts& cells) {
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back(cells[i]);
  };
  const auto add_text = [&](const std::string& heading, const auto& text_of) {
    Texts cells = {heading, ""};
    std::transform(designs.begin(), designs.end(), std::back_inserter(cells), text_of);
    add(cells);
  };

  add_text("index", [](int design) { return std::to_string(design); });
  if (plan.sources().size() > 1) add_text("scene", [&](int design) { return plan.source_of(design).name; });
  for (const auto& labels : plan.labels()) {
    add_text(labels.name, [&](int design) { return labels[plan.row_of(design)]; });
  }
  const study::Columns columns(plan);
  std::vector<std::vector<double>> values(columns.all().size());
  std::map<std::string, double> largest;
  for (const int design : designs) {
    const std::vector<double> numbers = columns.to_row(design, results.at(design));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      values[i].push_back(numbers[i]);
      double& most = largest[quantity_in(columns.all()[i])];
      most = std::max(most, std::abs(numbers[i]));
    }
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const study::Columns::Column& column = columns.all()[i];
    const bool is_varied = std::count(plan.varied().begin(), plan.varied().end(), column.name) > 0;
    if (column.is_probe || is_varied) add(number_column(column, values[i], largest[quantity_in(column)]));
  }
  add_text("status", [&](int design) { return status_text(results.at(design)); });
  return rows;
}

void print_results(const study::Plan& plan, const study::Results& results, bool in_full) {
  constexpr int at_each_end = 10;
  std::vector<int> designs;
  for (const auto& entry : results) designs.push_back(entry.first);
  const bool is_cut = !in_full && designs.size() > 2 * at_each_end + 1;
  if (is_cut) designs.erase(designs.begin() + at_each_end, designs.end() - at_each_end);

  Table rows = table_of(plan, results, designs);
  if (is_cut) rows.insert(rows.end() - at_each_end, {"…"});
  const Texts& units = rows[1];
  if (units == Texts(units.size())) rows.erase(rows.begin() + 1);
  print(rows);
}

/// "design 3 (T = 20 N/m)".
std::string traits_of(const study::Plan& plan, int design, const study::Result& result) {
  const study::Source& source = plan.source_of(design);
  std::string traits = plan.sources().size() > 1 ? source.name : "";
  for (std::size_t i = 0; i < source.parameters.size(); ++i) {
    const tables::Parameter& parameter = source.parameters[i];
    if (std::count(plan.varied().begin(), plan.varied().end(), parameter.name) == 0) continue;
    traits += (traits.empty() ? "" : ", ") + parameter.name + " = " + quantity({result.parameters[i]}, parameter.unit);
  }
  return "design " + std::to_string(design) + (traits.empty() ? "" : " (" + traits + ")");
}

/// Prints a table of the results and their totals. If they are saved in a file, a long table is cut short.
void print_report(const study::Plan& plan, const BatchReport& report, const std::optional<std::string>& file) {
  if (!report.results.empty()) print_results(plan, report.results, !file);

  std::int64_t ok = 0;
  std::int64_t invalid = 0;
  for (const auto& [design, result] : report.results) {
    ok += result.is_ok();
    invalid += !result.has_run();
  }
  const std::int64_t finished = std::ssize(report.results);
  std::cout << '\n' << count(plan.size(), "design") << ": " << ok << " ok";
  if (invalid > 0) std::cout << ", " << invalid << " invalid";
  if (finished > ok + invalid) std::cout << ", " << finished - ok - invalid << " failed";
  if (finished < plan.size()) std::cout << ", " << plan.size() - finished << " still to run";
  std::cout << '\n';
  if (report.steps > 0 && report.solve_seconds > 0) {
    std::cout << count(report.steps, "step") << " in " << quantity({report.solve_seconds}, "s", 3) << ": "
              << number(static_cast<double>(report.steps) / report.solve_seconds, 3) << " steps/s\n";
  }
  if (file && !(report.failure && report.failure->status == Status::broken)) {
    std::cout << "Saved in " << printable(*file) << ", in SI units.\n";
  }
}

/// Says on standard error which designs went wrong, and why.
void log_failures(const study::Plan& plan, const study::Results& results) {
  constexpr int max_logged = 5;
  int faults = 0;
  int unconverged = 0;
  for (const auto& [design, result] : results) {
    unconverged += result.unconverged_steps > 0;
    if (result.is_ok() || ++faults > max_logged) continue;
    log("error", traits_of(plan, design, result) + (result.has_run() ? " " : " is ") + result.status);
  }
  if (faults > max_logged) {
    log("error",
        "and " + std::to_string(faults - max_logged) + " more. The status in --out and --json gives each cause.");
  }
  if (unconverged > 0) {
    log("warning", count(unconverged, "design") +
                       " had steps that ran out of iterations, so their results may be "
                       "inaccurate. " +
                       cure_for_unconverged);
  }
}

void print_as_json(const study::Plan& plan, const BatchReport& report) {
  // There may be millions of results, so they are never all in one Json.
  std::cout << R"({"results":[)";
  for (const auto& [design, result] : report.results) {
    std::cout << (design == report.results.begin()->first ? "" : ",")
              << study::line_of(study::json_of(plan, design, result));
  }
  Json rest = {{"solve_seconds", report.solve_seconds}, {"backend", report.backend}, {"resumed", report.resumed}};
  if (report.failure) rest["error"] = report.failure->message;
  std::cout << "]," << study::line_of(rest).substr(1) << '\n';
}

void check_out_name(const std::filesystem::path& out) {
  if (out.empty() || out == "-") throw InputError("name a file, such as results.csv.");
  for (const char* other : {".json", ".xlsx", ".xls", ".ods"}) {
    if (out.extension() != other) continue;
    throw InputError("results are saved as CSV, which spreadsheets open, so name a .csv file. For JSON, add --json.");
  }
}

/// Runs the designs that the report lacks, and adds each to it and to the file, if there is one. False after Ctrl-C.
bool run_pending(const study::Plan& plan, BatchOptions options, BatchReport& report,
                 std::optional<study::ResultFile>& file) {
  std::vector<int> pending;
  for (int design = 0; design < plan.size(); ++design) {
    if (!report.results.contains(design)) pending.push_back(design);
  }
  if (pending.empty()) return true;

  ProgressBar progress;
  pliant::batch::Stopwatch watch;
  // Designs mostly share their warnings but for the numbers in them, so each kind is printed once for each scene.
  std::set<std::string> warned;
  const auto warn_once = [&](int design, const std::string& warning) {
    constexpr std::size_t max_warnings = 20;
    const std::string& scene = plan.source_of(design).name;
    std::string kind = warning;
    std::erase_if(kind, [](char letter) { return letter < 'A'; });
    if (warned.size() > max_warnings || !warned.insert(scene + kind).second) return;
    progress.clear();
    log("warning", warned.size() > max_warnings ? "there are more; \"pliant check SCENE\" lists a scene's warnings."
                                                : scene + ", design " + std::to_string(design) + ": " + warning);
  };
  options.reconsidered = [&](const BackendChoice& choice) {
    report.backend = name_of(choice.kind);
    progress.clear();
    log_choice(choice);
  };
  const auto start = [&](const BackendChoice& choice) {
    report.backend = name_of(choice.kind);
    std::cerr << "Running " << count(std::ssize(pending), "design") << " on " << describe(choice) << '\n';
    watch = {};
  };
  const auto keep = [&](const BatchResult& ended) {
    const int design = pending[ended.index];
    const study::Result& result = report.results[design] = study::make_result(plan, design, ended);
    if (file) file->add(design, result);
    for (const std::string& warning : ended.warnings) warn_once(design, warning);
  };
  const auto carry_on = [&](const BatchProgress& now) {
    report.steps = now.steps;
    report.solve_seconds = watch.seconds();
    if (file) file->sync();
    progress.update(now.steps, now.total_steps,
                    ", " + std::to_string(report.results.size()) + " of " + std::to_string(plan.size()) + " done");
    return !was_interrupted();
  };
  const auto scene_at = [&](int i) { return plan.scene_of(pending[i]); };
  return run_batch(static_cast<int>(pending.size()), scene_at, {start, keep, carry_on}, options);
}

}  // namespace

Status batch(const Options& options) {
  const BatchOptions where = batch_options(options);
  const study::Plan plan = load_plan(options);
  BatchReport report;
  std::optional<study::ResultFile> file;
  if (options.out) {
    in_context("--out " + *options.out, [&] {
      check_out_name(*options.out);
      file.emplace(*options.out, plan, /*must_be_empty=*/!options.resume && !options.overwrite);
      file->start(options.resume ? core::read_bytes(*options.out) : "", report.results);
    });
  }
  report.resumed = static_cast<int>(report.results.size());
  if (report.resumed > 0) {
    std::cerr << "Resuming: " << printable(*options.out) << " has " << report.resumed << " of "
              << count(plan.size(), "design") << ".\n";
  }

  catch_one_interrupt();
  try {
    if (!run_pending(plan, where, report, file)) {
      report.failure = file ? resumable_interruption(options)
                            : Failure{Status::interrupted, "interrupted. With --out FILE.csv, a batch can be resumed."};
    }
    if (file) file->finish(report.results);
  } catch (...) {
    report.failure = current_failure();  // what has finished is still printed
  }

  if (options.json) {
    print_as_json(plan, report);
  } else {
    print_report(plan, report, options.out);
  }
  log_failures(plan, report.results);
  if (report.failure) {
    log("error", report.failure->message);
    return report.failure->status;
  }
  const auto is_ok = [](const auto& entry) { return entry.second.is_ok(); };
  return std::all_of(report.results.begin(), report.results.end(), is_ok) ? Status::done : Status::failed_solve;
}

}  // namespace pliant::cli
