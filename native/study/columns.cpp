#include "study/columns.hpp"

#include <limits>

#include "files/reports.hpp"

namespace pliant::study {

Columns::Columns(const BatchMetadata& metadata) : metadata_(metadata), places_(metadata.sources().size()) {
  for (std::size_t i = 0; i < places_.size(); ++i) {
    for (const Parameter& parameter : metadata.sources()[i].parameters) {
      places_[i].parameters.push_back(place_of({parameter.name, parameter.unit}));
    }
  }
  for (std::size_t i = 0; i < places_.size(); ++i) {
    for (const core::Series& probe : core::series_of(metadata.sources()[i].probes)) {
      places_[i].probes.push_back(place_of({probe.name, probe.unit, true}));
    }
  }
}

std::size_t Columns::place_of(const Column& column) {
  const auto [found, is_new] = by_name_.try_emplace({column.name, column.is_probe}, columns_.size());
  if (is_new) columns_.push_back(column);
  std::string& unit = columns_[found->second].unit;
  if (unit != column.unit) unit.clear();  // the scenes mean different things by it
  return found->second;
}

const Columns::Places& Columns::places_of(int design) const {
  return places_[&metadata_.source_of(design) - metadata_.sources().data()];
}

std::vector<double> Columns::to_row(int design, const Result& result) const {
  const Places& places = places_of(design);
  std::vector<double> numbers(columns_.size(), std::numeric_limits<double>::quiet_NaN());
  for (std::size_t i = 0; i < result.parameters.size(); ++i) numbers[places.parameters.at(i)] = result.parameters[i];
  for (std::size_t i = 0; i < result.probes.size(); ++i) numbers[places.probes.at(i)] = result.probes[i];
  return numbers;
}

void Columns::from_row(int design, const std::vector<double>& numbers, Result& result) const {
  const Places& places = places_of(design);
  for (const std::size_t place : places.parameters) result.parameters.push_back(numbers[place]);
  if (!result.has_run()) return;
  for (const std::size_t place : places.probes) result.probes.push_back(numbers[place]);
}

}  // namespace pliant::study
