#include "study/columns.hpp"

#include <limits>

namespace pliant::study {

Columns::Columns(const Plan& plan) : plan_(plan), places_(plan.sources().size()) {
  for (std::size_t i = 0; i < places_.size(); ++i) {
    for (const Parameter& parameter : plan.sources()[i].parameters) {
      places_[i].parameters.push_back(place_of({parameter.name, parameter.unit}));
    }
  }
  for (std::size_t i = 0; i < places_.size(); ++i) {
    for (const Layout::Probe& probe : plan.sources()[i].probes) {
      for (int axis = 0; axis < probe.size; ++axis) {
        const char* suffix = probe.size == 1 ? "" : axis == 0 ? ".x" : ".y";
        places_[i].probes.push_back(place_of({probe.name + suffix, probe.unit, true}));
      }
    }
  }
}

std::size_t Columns::place_of(const Column& column) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    Column& other = columns_[i];
    if (other.name != column.name || other.is_probe != column.is_probe) continue;
    if (other.unit != column.unit) other.unit.clear();  // the scenes mean different things by it
    return i;
  }
  columns_.push_back(column);
  return columns_.size() - 1;
}

const Columns::Places& Columns::places_of(int design) const {
  return places_[&plan_.source_of(design) - plan_.sources().data()];
}

std::vector<double> Columns::spread(int design, const Result& result) const {
  const Places& places = places_of(design);
  std::vector<double> numbers(columns_.size(), std::numeric_limits<double>::quiet_NaN());
  for (std::size_t i = 0; i < result.parameters.size(); ++i) numbers[places.parameters.at(i)] = result.parameters[i];
  for (std::size_t i = 0; i < result.probes.size(); ++i) numbers[places.probes.at(i)] = result.probes[i];
  return numbers;
}

void Columns::gather(int design, const std::vector<double>& numbers, Result& result) const {
  const Places& places = places_of(design);
  for (const std::size_t place : places.parameters) result.parameters.push_back(numbers[place]);
  if (!result.has_run()) return;
  for (const std::size_t place : places.probes) result.probes.push_back(numbers[place]);
}

}  // namespace pliant::study
