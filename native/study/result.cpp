#include "study/result.hpp"

namespace pliant::study {

using core::Json;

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

std::string line_of(const Json& json, bool in_ascii) {
  return json.dump(/*indent=*/-1, ' ', in_ascii, Json::error_handler_t::replace);
}

Json json_of(std::span<const double> reading) {
  return reading.size() == 1 ? Json(reading[0]) : Json::array({reading[0], reading[1]});
}

Json json_of(const BatchMetadata& metadata, int design, const Result& result) {
  const Source& source = metadata.source_of(design);
  Json labels = Json::object();
  for (const Labels& column : metadata.labels()) labels[column.name] = column[metadata.row_of(design)];
  Json parameters = Json::object();
  for (std::size_t i = 0; i < source.parameters.size(); ++i)
    parameters[source.parameters[i].name] = result.parameters[i];
  Json probes = Json::object();
  std::span<const double> rest = result.probes;
  for (std::size_t i = 0; result.has_run() && i < source.probes.size(); ++i) {
    probes[source.probes[i].name] = json_of(rest.first(source.probes[i].size));
    rest = rest.subspan(source.probes[i].size);
  }
  return {{"index", design},
          {"scene", source.name},
          {"labels", labels},
          {"parameters", parameters},
          {"status", result.status},
          {"probes", probes},
          {"steps", result.steps},
          {"unconverged_steps", result.unconverged_steps},
          {"state_hash", result.has_run() ? Json(result.state_hash) : Json()}};
}

}  // namespace pliant::study
