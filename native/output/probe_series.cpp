#include "output/probe_series.hpp"

#include <algorithm>

namespace pliant::output {

ProbeSeries ProbeSeries::of_everything(const Layout& layout) {
  ProbeSeries series;
  series.columns = core::series_of(layout.probes);
  for (Column& column : core::series_of(layout.signals)) series.columns.push_back(std::move(column));
  return series;
}

void ProbeSeries::record(const Simulation& simulation) {
  times.push_back(simulation.time());
  auto next = columns.begin();
  for (const Layout::Probe& probe : simulation.layout().probes) {
    for (const double value : simulation.probe(probe.name)) (next++)->values.push_back(value);
  }
  const Values signals = simulation.signal_values();
  for (int i = 0; next != columns.end(); ++i) (next++)->values.push_back(signals[i]);
}

const ProbeSeries::Column* ProbeSeries::column(std::string_view name) const {
  const auto found = std::find_if(columns.begin(), columns.end(), [&](const Column& own) { return own.name == name; });
  return found == columns.end() ? nullptr : &*found;
}

}  // namespace pliant::output
