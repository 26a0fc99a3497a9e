#include "files/reports.hpp"

#include <set>

#include "scene/units.hpp"
#include "scene/wording.hpp"

namespace pliant::core {

std::vector<Layout::Probe> traced_in(const Layout& layout) {
  std::vector<Layout::Probe> traced = layout.probes;
  for (const Layout::Signal& signal : layout.signals) {
    if (signal.type == "state") traced.push_back(signal);
  }
  return traced;
}

std::vector<Series> series_of(const std::vector<Layout::Probe>& probes) {
  std::vector<Series> columns;
  for (const Layout::Probe& probe : probes) {
    for (int axis = 0; axis < probe.size; ++axis) {
      columns.push_back({probe.name + (probe.size == 1 ? "" : axis == 0 ? ".x" : ".y"), probe.unit});
    }
  }
  return columns;
}

std::string series_csv(const std::vector<double>& times, const std::vector<Series>& columns, const Series* swept) {
  Cells header = {"t (s)"};
  if (swept) header.insert(header.begin(), text_cell(swept->name));
  for (const auto& [name, unit, values] : columns) {
    header.push_back(text_cell(name + " (" + (unit.empty() ? "1" : in_ascii(unit)) + ")"));
  }
  std::string text = join_record(header) + '\n';
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (swept) text += number_cell(swept->values.at(row)) + ',';
    text += number_text(times[row], 12);  // so that 3 × 0.1 is 0.3
    for (const Series& column : columns) text += ',' + number_cell(column.values.at(row));
    text += '\n';
  }
  return text;
}

Cells result_header(Cells labels, Cells parameters, Cells probes) {
  Cells header = {"index", "scene", "steps", "unconverged_steps", "state_hash", "status", "checksum"};
  std::set<std::string> taken(header.begin(), header.end());
  for (const auto& [names, suffix] : {std::pair(&parameters, "_parameter"), {&probes, "_probe"}, {&labels, "_label"}}) {
    for (std::string& name : *names) {
      while (!taken.insert(name).second) name += suffix;
      name = text_cell(name);
    }
  }
  for (const Cells* names : {&probes, &parameters, &labels})
    header.insert(header.begin() + 2, names->begin(), names->end());
  return header;
}

}  // namespace pliant::core
