#include "search_report.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "model/compile.hpp"
#include "quantity.hpp"
#include "search/density.hpp"
#include "search/topology.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

using Ending = SearchResult::Ending;

constexpr const char* method_titles[] = {"no method yet", "L-BFGS", "MMA", "CMA-ES", "the genetic algorithm"};
constexpr const char* ending_names[] = {"under way", "converged", "out of evaluations", "interrupted", "stalled"};

}  // namespace

SearchReport::SearchReport(const Options& options, const Goal& goal, const Layout& layout,
                           const std::vector<Layout::Parameter>& varied)
    : options_(options), goal_(goal), layout_(layout), varied_(varied) {
  for (const Layout::Probe& probe : layout.probes) {
    for (const std::string& term : {probe.name, probe.name + ".x", probe.name + ".y"}) {
      if (goal.objective == term || goal.objective == "mean(" + term + ")") unit_ = probe.unit;
    }
  }
}

std::string SearchReport::value_text(double value) const {
  return std::isnan(value) ? "failed" : quantity({value}, unit_);
}

double SearchReport::mean_fill(const SearchResult::Design& design) const {
  const search::Vector shares = search::area_shares(layout_.bodies[search::body_of(layout_, {*options_.search.fill})]);
  return std::inner_product(design.variables.begin(), design.variables.end(), shares.begin(), 0.0);
}

void SearchReport::show(const SearchResult& now) {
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

void SearchReport::show_time_left() { bar_.update(done_, planned_, " at most"); }

std::string SearchReport::json_of(const SearchResult& result, const std::string& error) const {
  nlohmann::ordered_json best;
  if (result.best.evaluation >= 0) {
    best = {{"parameters", nlohmann::ordered_json::object()},
            {"value", result.best.value},
            {"evaluation", result.best.evaluation},
            {"unconverged_steps", result.best.unconverged_steps}};
    for (std::size_t i = 0; i < varied_.size(); ++i) best["parameters"][varied_[i].name] = result.best.variables[i];
    if (options_.search.fill) {
      best["volume"] = mean_fill(result.best);
      best["fill"] = std::vector<double>(result.best.variables.begin(), result.best.variables.end());
    }
  }
  nlohmann::ordered_json object = {{"best", best},
                                   {"start_value", result.start_value},
                                   {"evaluations", result.evaluations},
                                   {"failures", result.failures},
                                   {"resumed", result.resumed},
                                   {"method", search_method_names[static_cast<int>(result.method)]},
                                   {"ending", ending_names[static_cast<int>(result.ending)]},
                                   {"seconds", watch_.seconds()}};
  if (!error.empty()) object["error"] = error;
  return object.dump() + '\n';
}

void SearchReport::print_result(const SearchResult& result, const std::string& history) const {
  std::cout << '\n' << printable(layout_.title.empty() ? options_.scene : layout_.title) << '\n';
  const std::string objective = goal_.objective.size() > 32 ? "objective" : goal_.objective;
  Table rows = {{"", "start", "best"}, {objective, value_text(result.start_value), value_text(result.best.value)}};
  for (std::size_t i = 0; i < varied_.size(); ++i) {
    const Layout::Parameter& parameter = varied_[i];
    const double value = result.best.variables[i];
    const char* limit = value == parameter.min ? "its minimum" : value == parameter.max ? "its maximum" : "";
    const double start = std::clamp(parameter.value, *parameter.min, *parameter.max);
    rows.push_back({parameter.name, quantity({start}, parameter.unit), quantity({value}, parameter.unit), limit});
  }
  if (options_.search.fill) rows.push_back({"mean fill", "uniform", number(mean_fill(result.best), 3)});
  print(rows);

  std::cout << '\n' << count(result.evaluations, "evaluation") << " in " << quantity({watch_.seconds()}, "s", 3) << ".";
  if (result.ending == Ending::converged) std::cout << " The search has converged.";
  if (result.ending == Ending::out_of_evaluations && !options_.search.fill)
    std::cout << " More --evaluations may find better.";
  if (result.ending == Ending::stalled) std::cout << " The search has stalled.";
  std::cout << '\n';
  std::cout << (options_.out ? "The best design is in " + printable(*options_.out)
                             : "With --out FILE.json, the best design is saved")
            << (history.empty() ? "" : ". The history is in " + printable(history)) << ".\n";
}

void SearchReport::conclude(const SearchResult& result, const std::string& history) {
  bar_.clear();
  std::string error;
  if (result.ending == Ending::cancelled) {
    error = history.empty() ? "interrupted. With --out FILE.json, a search can be resumed."
                            : std::string("interrupted. To continue, repeat the command with --resume") +
                                  (options_.overwrite ? " in place of --overwrite." : ".");
  }
  if (options_.json) {
    std::cout << json_of(result, error);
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

}  // namespace pliant::cli
