#include "study/plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "files/csv.hpp"
#include "math/interruption.hpp"
#include "model/compile.hpp"
#include "pliant/error.hpp"
#include "study/hash.hpp"

namespace pliant::study {

std::vector<Parameter> parameters_of(const std::vector<Source>& sources) {
  std::vector<Parameter> all;
  std::set<std::string_view> names;
  for (const Source& source : sources) {
    for (const Parameter& parameter : source.parameters) {
      if (names.insert(parameter.name).second) all.push_back(parameter);
    }
  }
  return all;
}

Plan::Plan(std::vector<Source> sources, tables::Table table, std::vector<Sweep> sweeps, int max_tries,
           const std::function<void(const Plan&)>& validate)
    : BatchMetadata(std::move(sources), std::move(table.labels)), sweeps_(std::move(sweeps)) {
  const std::size_t rows = table.row_count();
  columns_ = std::move(table.parameters);
  for (const auto& column : columns_) varied_.push_back(column.name);
  for (const Sweep& sweep : sweeps_) varied_.push_back(sweep.name);
  check_varied();
  count_designs(rows);
  if (validate) validate(*this);
  const auto check_units = [&](const auto& varied) {
    for (const Source& source : sources_) {
      if (source.fault.empty())
        tables::check_unit_in_use(source.scene, parameter_named(varied.name, source.parameters), varied.unit);
    }
  };
  std::ranges::for_each(columns_, check_units);
  std::ranges::for_each(sweeps_, check_units);
  std::vector<std::string> faults(sources_.size());
  for (std::size_t i = 0; i < faults.size(); ++i) faults[i] = find_probes(static_cast<int>(i), max_tries);
  if (std::find(faults.begin(), faults.end(), "") == faults.end()) {
    throw InputError(faults.empty() ? "a batch needs a scene." : faults[0]);
  }
}

void Plan::check_varied() const {
  for (const std::string& name : varied_) {
    core::heed_interruption();
    if (std::count(varied_.begin(), varied_.end(), name) > 1) {
      throw InputError(core::in_quotes(name) + " is varied twice. Give it one sweep, or one column of the table.");
    }
    for (const Source& source : sources_) {
      if (!source.fault.empty() || std::ranges::count(source.parameters, name, &Parameter::name) > 0) continue;
      throw InputError(source.name + " has no parameter " + core::in_quotes(name) +
                       ". What a batch varies must be in each of its scenes.");
    }
  }
}

void Plan::count_designs(std::size_t rows) {
  double grid = 1;
  for (const Sweep& sweep : sweeps_) grid *= static_cast<double>(sweep.count);
  const double total = grid * static_cast<double>(rows * sources_.size());
  if (total > max_designs) {
    throw InputError("this batch has " + core::count_text(total) + " designs, and the limit is " +
                     core::count_text(max_designs) +
                     ". Scenes, rows and sweeps multiply: take fewer values, or split the batch.");
  }
  per_row_ = static_cast<int>(grid);
  rows_ = static_cast<int>(rows);
}

/// All designs of a scene have the same probes, but only one that can be built shows them. Returns why none can.
std::string Plan::find_probes(int source_index, int max_tries) {
  Source& source = sources_[source_index];
  if (!source.fault.empty()) return source.name + ": " + source.fault;
  std::string fault;
  for (int tried = 0; tried <= per_source(); ++tried) {
    if (tried > max_tries) throw InputError(fault);
    try {
      const Scene scene = tried == 0 ? source.scene : scene_of(source_index * per_source() + tried - 1);
      source.probes = core::compile(scene).layout.probes;
      return "";
    } catch (const InputError& error) {
      if (fault.empty()) fault = source.name + ": " + error.what();
    }
  }
  return fault;
}

std::vector<double> Plan::varied_values(int design) const {
  std::vector<double> values;
  for (const auto& column : columns_) values.push_back(column.values[row_of(design)]);
  std::int64_t stride = per_row_;
  for (const Sweep& sweep : sweeps_) {
    stride /= sweep.count;
    values.push_back(sweep[design / stride % sweep.count]);
  }
  return values;
}

Scene Plan::scene_of(int design) const {
  const Source& source = source_of(design);
  if (!source.fault.empty()) throw InputError(source.fault);
  Scene scene = source.scene;
  const std::vector<double> values = varied_values(design);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) scene.set_parameter(varied_[i], values[i]);
  }
  return scene;
}

std::vector<double> Plan::values_of(int design) const {
  std::vector<double> values;
  try {
    for (const Parameter& parameter : parameters_of(scene_of(design))) values.push_back(parameter.value);
  } catch (const InputError&) {
    const std::vector<double> given = varied_values(design);
    for (const Parameter& parameter : source_of(design).parameters) {
      const std::size_t at = std::find(varied_.begin(), varied_.end(), parameter.name) - varied_.begin();
      values.push_back(at < given.size() ? given[at] : std::numeric_limits<double>::quiet_NaN());
    }
  }
  return values;
}

std::string Plan::fingerprint() const {
  Hash hash;
  for (const Source& source : sources_) hash.add(source.fault.empty() ? source.scene.to_json() : "");
  for (const auto& column : columns_) {
    hash.add(column.name);
    for (const double value : column.values) hash.add(core::number_cell(value));
  }
  for (const Labels& column : labels_) {
    hash.add(column.name);
    for (int row = 0; row < rows_; ++row) hash.add(column[row]);
  }
  for (const Sweep& sweep : sweeps_) {
    hash.add(core::join_record(
        {sweep.name, core::number_cell(sweep.from), core::number_cell(sweep.to), std::to_string(sweep.count)}));
  }
  return hash.digits(12);
}

}  // namespace pliant::study
