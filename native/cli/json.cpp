#include "json.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

namespace pliant::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string line_of(const Json& object) {
  // An error may quote a file name that is not UTF-8.
  return object.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string to_json(const Layout& layout) {
  Json bodies = Json::array();
  for (const Layout::Body& body : layout.bodies) {
    bodies.push_back({{"name", body.name},
                      {"nodes", body.nodes.size()},
                      {"elements", body.triangles.size()},
                      {"area", body.area},
                      {"chambers", body.chambers.size()}});
  }
  return line_of({{"bodies", bodies}, {"warnings", layout.warnings}});
}

std::string to_json(const RunResult& result) {
  Json probes = Json::object();
  for (const RunResult::Reading& probe : result.probes) {
    probes[probe.name] = probe.value.size() == 1 ? Json(probe.value[0]) : Json(probe.value);
  }
  Json object = {{"steps", result.steps},
                 {"time", result.time},
                 {"probes", probes},
                 {"unconverged_steps", result.unconverged_steps},
                 {"iterations", result.iterations},
                 {"solve_seconds", result.solve_seconds},
                 {"state_hash", result.state_hash},
                 {"backend", result.backend}};
  if (!result.warnings.empty()) object["warnings"] = result.warnings;
  if (result.failure) object["error"] = result.failure->message;
  return line_of(object);
}

std::string to_json(const GradResult& result) {
  Json object = {{"value", result.value}, {"gradient", Json::object()}, {"refused", Json::object()}};
  for (const GradResult::Partial& partial : result.partials) {
    if (partial.refusal.empty()) object["gradient"][partial.name] = partial.derivative;
    if (!partial.refusal.empty()) object["refused"][partial.name] = partial.refusal;
    if (partial.differences) object["differences"][partial.name] = partial.differences->central();
  }
  if (result.fill) object["fill_gradient"] = *result.fill;
  object["unconverged_steps"] = result.unconverged_steps;
  object["forward_seconds"] = result.forward_seconds;
  object["backward_seconds"] = result.backward_seconds;
  return line_of(object);
}

std::string to_json(const ConvergeResult& result) {
  Json object = {{"probes", Json::object()}, {"runs", Json::object()}, {"unrefined_bodies", result.unrefined_bodies}};
  for (const ConvergeResult::Run& each : result.runs) {
    object["runs"][each.name]["unconverged_steps"] = each.unconverged_steps;
    if (!each.problem.empty()) object["runs"][each.name]["error"] = each.problem;
  }
  for (const ConvergeResult::Probe& probe : result.probes) {
    Json& entry = object["probes"][probe.name];
    for (std::size_t r = 0; r < result.runs.size(); ++r) {
      const std::vector<double>& value = probe.values[r];
      if (value.empty()) continue;
      entry["values"][result.runs[r].name] = value.size() == 1 ? Json(value[0]) : Json(value);
      if (r > 0) entry["moves"][result.runs[r].name] = probe.moves[r];
    }
    entry["error"] = probe.error ? Json(*probe.error) : Json();
    entry["digits"] = probe.digits ? Json(*probe.digits) : Json();
    if (!probe.warnings.empty()) entry["warnings"] = probe.warnings;
  }
  return line_of(object);
}

std::string to_json(const Failure& failure) { return line_of({{"error", failure.message}}); }

std::string to_json(std::span<const Example> examples) {
  Json list = Json::array();
  for (const Example& example : examples) {
    const Json scene = Json::parse(example.text);
    list.push_back(
        {{"name", example.name}, {"title", scene.value("title", "")}, {"description", scene.value("description", "")}});
  }
  return line_of({{"examples", list}});
}

void write_json(std::ostream& out, const study::Plan& plan, const BatchReport& report) {
  Json rest = {{"solve_seconds", report.solve_seconds}, {"backend", report.backend}, {"resumed", report.resumed}};
  if (report.failure) rest["error"] = report.failure->message;
  // There may be millions of results, so they are never all in one Json.
  out << R"({"results":)";
  study::write_json(out, plan, report.results);
  out << ',' << line_of(rest).substr(1);
}

std::string title_of(const Example& example) { return Json::parse(example.text).value("title", ""); }

}  // namespace pliant::cli
