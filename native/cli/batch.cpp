#include <algorithm>
#include <filesystem>
#include <iostream>
#include <set>

#include "backend.hpp"
#include "batch/stopwatch.hpp"
#include "batch_report.hpp"
#include "commands.hpp"
#include "interrupt.hpp"
#include "json.hpp"
#include "load.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "study/result_file.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

using study::ResultFile;

void check_out_name(const std::filesystem::path& out) {
  if (out.empty() || out == "-") throw InputError("name a file, such as results.csv.");
  for (const char* other : {".json", ".xlsx", ".xls", ".ods"}) {
    if (out.extension() != other) continue;
    throw InputError("results are saved as CSV, which spreadsheets open, so name a .csv file. For JSON, add --json.");
  }
}

ResultFile::Mode mode_of(const Options& options) {
  if (options.resume) return ResultFile::Mode::resume;
  return options.overwrite ? ResultFile::Mode::overwrite : ResultFile::Mode::refuse;
}

std::string how_to_continue(const Options& options) {
  if (!options.out) return "With --out FILE.csv, a batch can be resumed.";
  return std::string("To continue, repeat the command with --resume") +
         (options.overwrite ? " in place of --overwrite." : ".");
}

/// Runs the designs that the report lacks, and adds each to it and to the file, if there is one.
class BatchRunner {
 public:
  BatchRunner(const study::Plan& plan, BatchReport& report, ResultFile* file)
      : plan_(plan), report_(report), file_(file) {
    for (int design = 0; design < plan.size(); ++design) {
      if (!report.results.contains(design)) pending_.push_back(design);
    }
  }

  /// False if Ctrl-C stopped it.
  bool run(BatchOptions options) {
    if (pending_.empty()) return true;
    options.reconsidered = [this](const BackendChoice& choice) {
      report_.backend = name_of(choice.kind);
      progress_.clear();
      log_choice(choice);
    };
    return run_batch(
        static_cast<int>(pending_.size()), [this](int i) { return plan_.scene_of(pending_[i]); },
        {.started = [this](const BackendChoice& choice) { start(choice); },
         .finished = [this](const BatchResult& ended) { keep(ended); },
         .carry_on = [this](const BatchProgress& now) { return carry_on(now); }},
        options);
  }

 private:
  void start(const BackendChoice& choice) {
    report_.backend = name_of(choice.kind);
    std::cerr << "Running " << count(std::ssize(pending_), "design") << " on " << describe(choice) << '\n';
    watch_ = {};
  }

  void keep(const BatchResult& ended) {
    const int design = pending_[ended.index];
    const study::Result& result = report_.results[design] = study::make_result(plan_, design, ended);
    if (file_) file_->add(design, result);
    for (const std::string& warning : ended.warnings) warn_once(design, warning);
  }

  /// Designs mostly share their warnings but for the numbers in them, so each kind is printed once for each scene.
  void warn_once(int design, const std::string& warning) {
    constexpr std::size_t max_warnings = 20;
    const std::string& scene = plan_.source_of(design).name;
    std::string kind = warning;
    std::erase_if(kind, [](char letter) { return letter < 'A'; });
    if (warned_.size() > max_warnings || !warned_.insert(scene + kind).second) return;
    progress_.clear();
    log("warning", warned_.size() > max_warnings ? "there are more; \"pliant check SCENE\" lists a scene's warnings."
                                                 : scene + ", design " + std::to_string(design) + ": " + warning);
  }

  bool carry_on(const BatchProgress& now) {
    report_.steps = now.steps;
    report_.solve_seconds = watch_.seconds();
    if (file_) file_->sync();
    progress_.update(now.steps, now.total_steps,
                     ", " + std::to_string(report_.results.size()) + " of " + std::to_string(plan_.size()) + " done");
    return !was_interrupted();
  }

  const study::Plan& plan_;
  BatchReport& report_;
  ResultFile* file_;
  std::vector<int> pending_;
  std::set<std::string> warned_;
  ProgressBar progress_;
  pliant::batch::Stopwatch watch_;
};

}  // namespace

Status batch(const Options& options) {
  const BatchOptions where = batch_options(options);
  const study::Plan plan = load_plan(options);
  BatchReport report;
  std::optional<ResultFile> file;
  if (options.out) {
    in_context("--out " + *options.out, [&] {
      check_out_name(*options.out);
      file.emplace(*options.out, mode_of(options), plan, report.results);
    });
  }
  report.resumed = static_cast<int>(report.results.size());
  if (report.resumed > 0) {
    std::cerr << "Resuming: " << printable(*options.out) << " has " << report.resumed << " of "
              << count(plan.size(), "design") << ".\n";
  }

  catch_one_interrupt();
  try {
    if (!BatchRunner(plan, report, file ? &*file : nullptr).run(where)) {
      report.failure = {Status::interrupted, "interrupted. " + how_to_continue(options)};
    }
    if (file) file->finish(report.results);
  } catch (...) {
    report.failure = current_failure();  // what has finished is still printed
  }

  if (options.json) {
    write_json(std::cout, plan, report);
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
