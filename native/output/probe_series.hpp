#pragma once

#include <string>
#include <vector>

#include "pliant/simulation.hpp"

namespace pliant::output {

/// Every probe of a run, over time.
struct ProbeSeries {
  struct Column {
    std::string name;  ///< "curl" or "tip.x"
    std::string unit;  ///< SI
    std::vector<double> values;
  };

  ProbeSeries() = default;
  explicit ProbeSeries(const Layout& layout);

  /// Adds the present state.
  void record(const Simulation& simulation);
  /// A row for each time, under headings such as "tip.x (m)". It is ASCII, which every spreadsheet reads alike.
  [[nodiscard]] std::string to_csv() const;

  std::vector<double> times;
  std::vector<Column> columns;
};

}  // namespace pliant::output
