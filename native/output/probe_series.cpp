#include "output/probe_series.hpp"

#include "output/text.hpp"
#include "study/csv.hpp"

namespace pliant::output {

ProbeSeries::ProbeSeries(const Layout& layout) {
  for (const Layout::Probe& probe : layout.probes) {
    for (int axis = 0; axis < probe.size; ++axis) {
      columns.push_back({probe.name + (probe.size == 1 ? "" : axis == 0 ? ".x" : ".y"), probe.unit});
    }
  }
}

void ProbeSeries::record(const Simulation& simulation) {
  times.push_back(simulation.time());
  auto column = columns.begin();
  for (const Layout::Probe& probe : simulation.layout().probes) {
    const Values value = simulation.probe(probe.name);
    for (int axis = 0; axis < probe.size; ++axis) (column++)->values.push_back(value[axis]);
  }
}

std::string ProbeSeries::to_csv() const {
  study::Cells cells = {"t (s)"};
  for (const Column& column : columns) {
    const std::string unit = column.unit == "m²" ? "m^2" : column.unit.empty() ? "1" : column.unit;
    cells.push_back(study::text_cell(column.name + " (" + unit + ")"));
  }
  std::string text = study::join_record(cells) + '\n';
  for (std::size_t row = 0; row < times.size(); ++row) {
    text += time_text(times[row]);
    for (const Column& column : columns) text += ',' + study::number_cell(column.values[row]);
    text += '\n';
  }
  return text;
}

}  // namespace pliant::output
