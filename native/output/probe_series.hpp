#pragma once

#include <string>
#include <vector>

#include "files/reports.hpp"
#include "pliant/simulation.hpp"

namespace pliant::output {

/// Every probe of a run, over time.
struct ProbeSeries {
  using Column = core::Series;

  ProbeSeries() = default;
  explicit ProbeSeries(const Layout& layout) : columns(core::series_of(layout.probes)) {}

  /// Adds the present state.
  void record(const Simulation& simulation);
  [[nodiscard]] std::string to_csv() const { return core::series_csv(times, columns); }

  std::vector<double> times;
  std::vector<Column> columns;
};

}  // namespace pliant::output
