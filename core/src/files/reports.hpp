#pragma once

// The columns of the CSV files that both the program and the page write.

#include "files/csv.hpp"
#include "pliant/layout.hpp"

namespace pliant::core {

struct Series {
  std::string name;  ///< "curl" or "tip.x"
  std::string unit;  ///< SI
  std::vector<double> values;
};

/// What a trace holds: the probes, and then the states.
std::vector<Layout::Probe> traced_in(const Layout& layout);

/// One for each component, with no values yet.
std::vector<Series> series_of(const std::vector<Layout::Probe>& probes);

/// A row for each time, under headings such as "tip.x (m)". It is ASCII, which every spreadsheet reads alike.
/// A swept parameter comes before the time.
std::string series_csv(const std::vector<double>& times, const std::vector<Series>& columns,
                       const Series* swept = nullptr);

/// Of a batch's results: "index" and "scene", these three, and then how the design ended and the row's checksum.
/// On a clash of names, the fixed columns win over parameters, those over probes, and those over labels.
Cells result_header(Cells labels, Cells parameters, Cells probes);

}  // namespace pliant::core
