#include "pliant/optimize.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <sstream>

#include "backend.hpp"
#include "best_file.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "interrupt.hpp"
#include "load.hpp"
#include "search/space.hpp"
#include "search_report.hpp"
#include "study/csv.hpp"
#include "study/sweep.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

Goal goal_of(const Options::Optimizer& search) {
  if (search.minimize) return minimize(*search.minimize);
  if (search.maximize) return maximize(*search.maximize);
  throw InputError("say what to improve, with --minimize EXPRESSION or --maximize EXPRESSION.");
}

/// Reads a value for this parameter, and prints any warnings about its unit.
double read_amount(const std::string& context, std::string_view text, Layout::Parameter& parameter) {
  std::vector<std::string> warnings;
  const double value = in_context(context, [&] { return study::read_value(study::trim(text), parameter, warnings); });
  for (const std::string& warning : warnings) log("warning", context + ": " + warning);
  return value;
}

/// Reads NAME or NAME=MIN:MAX.
Layout::Parameter read_varied(std::string_view word, const Scene& scene, const Layout& layout) {
  const std::string context = "--vary " + std::string(word);
  const std::size_t equals = word.find('=');
  const std::string name(study::trim(word.substr(0, equals)));
  Layout::Parameter parameter = in_context(context, [&] {
    try {
      return search::parameter_named(layout, name);
    } catch (const InputError&) {
      if (name != "fill" && !name.ends_with(".fill")) throw;
      throw InputError("to lay out a body's material, use --fill BODY.");
    }
  });
  if (equals != word.npos) {
    std::string_view range = word.substr(equals + 1);
    const study::Cells ends = study::take_record(range, ':').cells;
    if (ends.size() != 2) throw InputError(context + ": write NAME or NAME=MIN:MAX, as in P=0:18kPa.");
    const double min = read_amount(context, ends[0], parameter);
    parameter.max = read_amount(context, ends[1], parameter);
    parameter.min = min;
    in_context(context,
               [&] { study::check_unit_in_use(scene, search::parameter_named(layout, name), parameter.unit); });
  }
  if (!parameter.min || !parameter.max) {
    throw InputError(context + ": it has no range. Write --vary " + name +
                     R"(=MIN:MAX, or give the parameter a "min" and a "max".)");
  }
  if (*parameter.min < *parameter.max && (parameter.value < *parameter.min || parameter.value > *parameter.max)) {
    log("warning", context + ": its value is outside the range, so the search starts from the nearer end.");
  }
  return parameter;
}

std::vector<Layout::Parameter> read_varied(const Options::Optimizer& search, const Scene& scene, const Layout& layout) {
  std::vector<Layout::Parameter> varied;
  for (const std::string& list : search.vary) {
    std::istringstream words(list);
    // A range may have commas of its own.
    const char separator = list.find('=') == list.npos ? ',' : '\0';
    for (std::string word; std::getline(words, word, separator);) {
      if (!study::trim(word).empty()) varied.push_back(read_varied(word, scene, layout));
    }
  }
  if (varied.empty() && !search.fill) throw InputError("say what may change, with --vary NAME... or --fill BODY.");
  return varied;
}

FillDesign fill_design_of(const Options::Optimizer& search) {
  FillDesign design{*search.fill};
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

}  // namespace

Status optimize(const Options& given) {
  const Options options = with_history(given);
  const Goal goal = goal_of(options.search);
  SearchOptions how = search_options_of(options);
  const Loaded start = load(options);
  const Scene& scene = start.scene;
  const std::vector<Layout::Parameter> varied = read_varied(options.search, start.scene, start.simulation.layout());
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
  const SearchResult result = options.search.fill ? optimize_fill(scene, goal, fill_design_of(options.search), how)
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
