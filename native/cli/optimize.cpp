#include "pliant/optimize.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <numeric>

#include "best_file.hpp"
#include "model/compile.hpp"
#include "progress.hpp"
#include "quantity.hpp"
#include "search/density.hpp"
#include "search/topology.hpp"
#include "varied.hpp"

namespace pliant::cli {
namespace {

Goal goal_of(const Options::Optimizer& search) {
  if (search.minimize) return minimize(*search.minimize);
  if (search.maximize) return maximize(*search.maximize);
  throw InputError("say what to improve, with --minimize EXPRESSION or --maximize EXPRESSION.");
}

/// Each with a range: that of the option, or else its own.
std::vector<Layout::Parameter> ranged_parameters(const Options& options, const Scene& scene, const Layout& layout) {
  std::vector<Layout::Parameter> varied;
  for (const std::string& word : varied_words(options.search.vary)) {
    const std::string context = "--vary " + word;
    const bool is_known = std::ranges::count(layout.parameters, word, &Layout::Parameter::name) > 0;
    if (!is_known && (word == "fill" || word.ends_with(".fill"))) {
      throw InputError(context + ": to lay out a body's material, use --fill BODY.");
    }
    const Layout::Parameter& parameter = varied.emplace_back(read_varied(context, word, scene, layout));
    if (!parameter.min || !parameter.max) {
      throw InputError(context + ": it has no range. Write --vary " + parameter.name +
                       R"(=MIN:MAX, or give the parameter a "min" and a "max".)");
    }
    if (*parameter.min < *parameter.max && (parameter.value < *parameter.min || parameter.value > *parameter.max)) {
      log("warning", context + ": its value is outside the range, so the search starts from the nearer end.");
    }
  }
  if (varied.empty() && !options.fill) throw InputError("say what may change, with --vary NAME... or --fill BODY.");
  return varied;
}

FillDesign fill_design_of(const std::string& body, const Options::Optimizer& search) {
  FillDesign design{body};
  const auto read = [](const std::string& option, const std::string& text, const char* unit) {
    return in_context(option + " " + text, [&] { return core::read_quantity(text, unit); });
  };
  if (search.volume) design.volume = read("--volume", *search.volume, "%");
  if (search.radius) design.radius = read("--radius", *search.radius, "m");
  return design;
}

/// The history goes beside the best design, unless it is named.
Options with_history(Options options) {
  std::optional<std::string>& history = options.search.history;
  if (history == "") throw InputError("--history: name a file, such as history.csv.");
  if (!history && options.out) history = std::filesystem::path(*options.out).replace_extension(".history.csv");
  if (!history && (options.resume || options.overwrite)) {
    throw InputError("--resume and --overwrite need --out FILE.json or --history FILE.csv.");
  }
  return options;
}

SearchOptions search_options_of(const Options& options) {
  using Existing = SearchOptions::Existing;
  const Options::Optimizer& search = options.search;
  const auto* method = std::find(search_method_names.begin(), search_method_names.end(), search.method);
  SearchOptions chosen{.method = static_cast<SearchMethod>(method - search_method_names.begin()),
                       .evaluations = search.evaluations,
                       .population = search.population,
                       .seed = search.seed,
                       .batch = batch_options(options),
                       .history = search.history.value_or("")};
  if (options.resume) chosen.existing = Existing::resume;
  if (options.overwrite) chosen.existing = Existing::overwrite;
  return chosen;
}

using Ending = SearchResult::Ending;

constexpr const char* method_titles[] = {"no method yet", "L-BFGS", "MMA", "CMA-ES", "the genetic algorithm"};
constexpr const char* ending_names[] = {"under way", "converged", "out of evaluations", "interrupted", "stalled"};

/// What `pliant optimize` prints: its progress on standard error, and then its result.
class SearchReport {
 public:
  /// The arguments must outlive it.
  SearchReport(const Options& options, const Goal& goal, const Layout& layout,
               const std::vector<Layout::Parameter>& varied)
      : options_(options), goal_(goal), layout_(layout), varied_(varied) {
    for (const Layout::Probe& probe : layout.probes) {
      for (const std::string& term : {probe.name, probe.name + ".x", probe.name + ".y"}) {
        if (goal.objective == term || goal.objective == "mean(" + term + ")") unit_ = probe.unit;
      }
    }
  }

  /// A line whenever the best design has changed.
  void show(const SearchResult& now) {
    done_ = now.evaluations - now.resumed;
    planned_ = now.most_evaluations - now.resumed;
    if (now.method == SearchMethod::automatic) return;  // the first evaluation has yet to choose it
    if (now.method != method_) {
      method_ = now.method;
      bar_.clear();
      std::cerr << "Searching by " << method_titles[static_cast<int>(method_)] << ", for up to "
                << count(now.most_evaluations, "evaluation")
                << (now.resumed > 0 ? ", of which the history has " + std::to_string(now.resumed) : "") << ".\n";
      if (now.best.evaluation != 0) std::cerr << std::setw(6) << 0 << "  " << value_text(now.start_value) << '\n';
    }
    if (now.best.evaluation == shown_) return;
    shown_ = now.best.evaluation;
    std::string design;
    for (std::size_t i = 0; i < varied_.size() && varied_.size() <= 4; ++i) {
      design +=
          (i == 0 ? "  with " : ", ") + varied_[i].name + " = " + quantity({now.best.variables[i]}, varied_[i].unit);
    }
    bar_.clear();
    std::cerr << std::setw(6) << shown_ << "  " << printable(value_text(now.best.value) + design) << '\n';
  }

  void show_time_left() { bar_.update(done_, planned_, " at most"); }

  void conclude(const SearchResult& result, const std::string& history) {
    bar_.clear();
    std::string error;
    if (result.ending == Ending::cancelled) {
      error = history.empty() ? "interrupted. With --out FILE.json, a search can be resumed."
                              : resumable_interruption(options_).message;
    }
    if (options_.json) {
      print_json(json_of(result, error));
    } else if (result.best.evaluation >= 0) {
      print_result(result, history);
    }
    if (result.ending == Ending::stalled) log("warning", result.why_stalled);
    if (result.best.evaluation >= 0) {
      const std::vector<std::string>& own = result.best.warnings;
      for (const std::string& warning : own.empty() ? core::compile(result.best.scene).layout.warnings : own) {
        if (std::ranges::count(layout_.warnings, warning) == 0) log("warning", "in the best design, " + warning);
      }
    }
    if (result.failures > 0) {
      log("warning",
          count(result.failures, "design") + " could not be run or differentiated. The first: " + result.first_failure);
    }
    if (result.best.unconverged_steps > 0) {
      log("warning", count(result.best.unconverged_steps, "step") +
                         " of the best design ran out of iterations, so its value may be inaccurate. " +
                         cure_for_unconverged);
    }
    if (!error.empty()) log("error", error);
  }

 private:
  [[nodiscard]] std::string value_text(double value) const {
    return std::isnan(value) ? "failed" : quantity({value}, unit_);
  }

  [[nodiscard]] double mean_fill(const SearchResult::Design& design) const {
    const search::Vector shares = search::area_shares(layout_.bodies[search::body_of(layout_, {*options_.fill})]);
    return std::inner_product(design.variables.begin(), design.variables.end(), shares.begin(), 0.0);
  }

  [[nodiscard]] Json json_of(const SearchResult& result, const std::string& error) const {
    Json best;
    if (result.best.evaluation >= 0) {
      best = {{"parameters", Json::object()},
              {"value", result.best.value},
              {"evaluation", result.best.evaluation},
              {"unconverged_steps", result.best.unconverged_steps}};
      for (std::size_t i = 0; i < varied_.size(); ++i) best["parameters"][varied_[i].name] = result.best.variables[i];
      if (options_.fill) {
        best["volume"] = mean_fill(result.best);
        best["fill"] = std::vector<double>(result.best.variables.begin(), result.best.variables.end());
      }
    }
    Json object = {{"best", best},
                   {"start_value", result.start_value},
                   {"evaluations", result.evaluations},
                   {"failures", result.failures},
                   {"resumed", result.resumed},
                   {"method", search_method_names[static_cast<int>(result.method)]},
                   {"ending", ending_names[static_cast<int>(result.ending)]},
                   {"seconds", bar_.seconds()}};
    if (!error.empty()) object["error"] = error;
    return object;
  }

  void print_result(const SearchResult& result, const std::string& history) const {
    std::cout << '\n';
    print_title(layout_, options_.scene);
    const std::string objective = goal_.objective.size() > 32 ? "objective" : goal_.objective;
    Table rows = {{"", "start", "best"}, {objective, value_text(result.start_value), value_text(result.best.value)}};
    for (std::size_t i = 0; i < varied_.size(); ++i) {
      const Layout::Parameter& parameter = varied_[i];
      const double value = result.best.variables[i];
      const char* limit = value == parameter.min ? "its minimum" : value == parameter.max ? "its maximum" : "";
      const double start = std::clamp(parameter.value, *parameter.min, *parameter.max);
      rows.push_back({parameter.name, quantity({start}, parameter.unit), quantity({value}, parameter.unit), limit});
    }
    if (options_.fill) rows.push_back({"mean fill", "uniform", number(mean_fill(result.best), 3)});
    print(rows);

    std::cout << '\n' << count(result.evaluations, "evaluation") << " in " << quantity({bar_.seconds()}, "s", 3) << ".";
    if (result.ending == Ending::converged) std::cout << " The search has converged.";
    if (result.ending == Ending::out_of_evaluations && !options_.fill)
      std::cout << " More --evaluations may find better.";
    if (result.ending == Ending::stalled) std::cout << " The search has stalled.";
    std::cout << '\n';
    std::cout << (options_.out ? "The best design is in " + printable(*options_.out)
                               : "With --out FILE.json, the best design is saved")
              << (history.empty() ? "" : ". The history is in " + printable(history)) << ".\n";
  }

  const Options& options_;
  const Goal& goal_;
  const Layout& layout_;
  const std::vector<Layout::Parameter>& varied_;
  std::string unit_;  ///< of the objective, if that is one probe
  ProgressBar bar_;
  SearchMethod method_ = SearchMethod::automatic;
  int shown_ = -1;  ///< index of the evaluation last printed
  int done_ = 0;    ///< evaluations in this process, like planned_
  int planned_ = 0;
};

}  // namespace

Status optimize(const Options& given) {
  const Options options = with_history(given);
  const Goal goal = goal_of(options.search);
  SearchOptions how = search_options_of(options);
  const Loaded start = load(options);
  const Scene& scene = start.scene;
  const std::vector<Layout::Parameter> varied = ranged_parameters(options, start.scene, start.simulation.layout());
  std::optional<BestFile> file;
  if (options.out) in_context("--out " + *options.out, [&] { file.emplace(options, start, varied, goal); });
  SearchReport report(options, goal, start.simulation.layout(), varied);

  how.progress = [&](const SearchResult& now) {
    if (file) file->offer(now);
    report.show(now);
  };
  how.carry_on = [&](const BatchProgress& /*generation*/) {
    report.show_time_left();
    return !was_interrupted();
  };
  std::vector<Variable> variables;
  for (const Layout::Parameter& parameter : varied) variables.push_back({parameter.name, parameter.min, parameter.max});

  catch_one_interrupt();
  const SearchResult result = options.fill
                                  ? optimize_fill(scene, goal, fill_design_of(*options.fill, options.search), how)
                                  : pliant::optimize(scene, goal, variables, how);
  if (file) file->offer(result);
  report.conclude(result, how.history.string());
  if (result.ending == SearchResult::Ending::cancelled) return Status::interrupted;
  if (file && file->keeps_earlier()) {
    log("warning", *options.out + " stays as it was, since its design is better than any in this history.");
  }
  return Status::done;
}

}  // namespace pliant::cli
