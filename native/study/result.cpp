#include "study/result.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

#include "pliant/batch.hpp"

namespace pliant::study {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const BatchMetadata& metadata, int design, const Result& result) {
  const Source& source = metadata.source_of(design);
  Json labels = Json::object();
  for (const Labels& column : metadata.labels()) labels[column.name] = column[metadata.row_of(design)];
  Json parameters = Json::object();
  for (std::size_t i = 0; i < source.parameters.size(); ++i)
    parameters[source.parameters[i].name] = result.parameters[i];
  Json probes = Json::object();
  if (result.has_run()) {
    const double* value = result.probes.data();
    for (const Layout::Probe& probe : source.probes) {
      probes[probe.name] = probe.size == 1 ? Json(value[0]) : Json::array({value[0], value[1]});
      value += probe.size;
    }
  }
  Json object;
  object["index"] = design;
  object["scene"] = source.name;
  object["labels"] = labels;
  object["parameters"] = parameters;
  object["status"] = result.status;
  object["probes"] = probes;
  object["steps"] = result.steps;
  object["unconverged_steps"] = result.unconverged_steps;
  object["state_hash"] = result.has_run() ? Json(result.state_hash) : Json();
  return object;
}

}  // namespace

Result make_result(const Plan& plan, int design, const BatchResult& ended) {
  Result result{"ok", plan.values_of(design)};
  if (ended.status != Status::ok)
    result.status = (ended.status == Status::invalid ? "invalid: " : "failed: ") + ended.message;
  for (const BatchResult::Probe& probe : ended.probes) {
    result.probes.insert(result.probes.end(), probe.value.data(), probe.value.data() + probe.value.size());
  }
  result.steps = ended.statistics.steps;
  result.unconverged_steps = ended.statistics.unconverged_steps;
  result.state_hash = ended.state_hash;
  return result;
}

std::string to_json(const BatchMetadata& metadata, int design, const Result& result) {
  // A file's name need not be UTF-8.
  return json_of(metadata, design, result).dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

void write_json(std::ostream& out, const Plan& plan, const Results& results) {
  out << '[';
  for (const auto& [design, result] : results) {
    if (design != results.begin()->first) out << ',';
    out << to_json(plan, design, result);
  }
  out << ']';
}

}  // namespace pliant::study
