#include "batch_report.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <iterator>
#include <map>

#include "quantity.hpp"
#include "study/columns.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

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
std::string describe(const study::Plan& plan, int design, const study::Result& result) {
  const study::Source& source = plan.source_of(design);
  std::string traits = plan.sources().size() > 1 ? source.name : "";
  for (std::size_t i = 0; i < source.parameters.size(); ++i) {
    const study::Parameter& parameter = source.parameters[i];
    if (std::count(plan.varied().begin(), plan.varied().end(), parameter.name) == 0) continue;
    traits += (traits.empty() ? "" : ", ") + parameter.name + " = " + quantity({result.parameters[i]}, parameter.unit);
  }
  return "design " + std::to_string(design) + (traits.empty() ? "" : " (" + traits + ")");
}

}  // namespace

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

void log_failures(const study::Plan& plan, const study::Results& results) {
  constexpr int max_logged = 5;
  int faults = 0;
  int unconverged = 0;
  for (const auto& [design, result] : results) {
    unconverged += result.unconverged_steps > 0;
    if (result.is_ok() || ++faults > max_logged) continue;
    log("error", describe(plan, design, result) + (result.has_run() ? " " : " is ") + result.status);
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

}  // namespace pliant::cli
