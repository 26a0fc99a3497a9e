#pragma once

#include <string>
#include <vector>

#include "files/reports.hpp"
#include "pliant/simulation.hpp"

namespace pliant::output {

/// The probes of a run, and after them its states, over time.
struct ProbeSeries {
  using Column = core::Series;

  ProbeSeries() = default;
  explicit ProbeSeries(const Layout& layout) : columns(core::series_of(core::traced_in(layout))) {}
  /// With the other signals too.
  static ProbeSeries of_everything(const Layout& layout);

  /// Adds the present state.
  void record(const Simulation& simulation);
  /// Null if there is none of that name.
  [[nodiscard]] const Column* column(std::string_view name) const;
  [[nodiscard]] std::string to_csv() const { return core::series_csv(times, columns); }

  std::vector<double> times;
  std::vector<Column> columns;
};

}  // namespace pliant::output
