#include "server/job_request.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "math/interruption.hpp"
#include "pliant/error.hpp"
#include "scene/limits.hpp"
#include "scene/value.hpp"
#include "scene/wording.hpp"
#include "tables/heading.hpp"
#include "tables/numeral.hpp"

namespace pliant::server {
namespace {

using core::count_text;
using core::in_quotes;
using tables::Parameter;
using Warnings = std::vector<std::string>;

constexpr std::size_t max_scenes = 1000;
constexpr std::size_t max_columns = 100;
/// Few, so that a scene with a mistake is refused quickly.
constexpr int max_tries = 16;

/// Calls `read`, and prefixes any error with the JSON path in the request.
template <class Read>
auto at(const std::string& path, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(error.what(), path);
  }
}

void allow_keys(const Json& object, const core::Words& known, const std::string& path) {
  if (!object.is_object()) throw InputError("should be an object with " + core::list_text(known, "and") + ".", path);
  for (const auto& [key, value] : object.items()) {
    if (std::find(known.begin(), known.end(), key) != known.end()) continue;
    throw InputError("there is no key " + in_quotes(key) + "." + core::suggestion(key, known) + " It takes " +
                         core::list_text(known, "and") + ".",
                     path);
  }
}

/// Checked once, before it is copied into every scene.
void check_duration(const Json& duration) {
  if (duration.is_number()) return;
  if (duration.is_string() && duration.get_ref<const std::string&>().size() <= core::limits::expression_length) return;
  throw InputError(R"(should be a number of seconds, or text such as "50 ms".)", "duration");
}

std::string with_duration(Json scene, const Json& request) {
  if (request.contains("duration")) scene["duration"] = request["duration"];
  return scene.dump();
}

/// A scene with a mistake is kept, so that the others still run.
study::Source read_source(const Json& scene, const std::string& path, const Json& request) {
  if (!scene.is_object()) throw InputError("should be the scene itself, a JSON object. No name is looked up.", path);
  core::heed_interruption();
  const std::string text = with_duration(scene, request);
  study::Source source{path};
  try {
    source.scene = Scene::parse(text);
    source.parameters = study::parameters_of(source.scene);
  } catch (const InputError& error) {
    source.fault = error.what();
  }
  return source;
}

std::vector<study::Source> read_sources(const Json& request) {
  if (request.contains("scene") == request.contains("scenes")) throw InputError(R"(give either "scene" or "scenes".)");
  std::vector<study::Source> sources;
  if (request.contains("scene")) {
    sources.push_back(read_source(request["scene"], "scene", request));
  } else if (const Json& list = request["scenes"]; list.is_array() && !list.empty() && list.size() <= max_scenes) {
    for (const Json& scene : list) {
      sources.push_back(read_source(scene, core::path_to("scenes", static_cast<int>(sources.size())), request));
    }
  } else {
    throw InputError("should be a list of 1 to " + count_text(max_scenes) + " scenes.", "scenes");
  }
  const auto is_sound = [](const study::Source& source) { return source.fault.empty(); };
  if (std::none_of(sources.begin(), sources.end(), is_sound)) throw InputError(sources[0].fault, sources[0].name);
  return sources;
}

double read_number(const Json& value, Parameter& parameter, const std::string& path, Warnings& warnings) {
  if (value.is_number()) return value.get<double>();
  if (!value.is_string()) throw InputError(R"(should be a number in SI, or text such as "18 kPa".)", path);
  return at(path, [&] { return study::read_value(tables::trim(value.get<std::string>()), parameter, warnings); });
}

std::vector<study::Sweep> read_sweeps(const Json& given, const std::vector<Parameter>& parameters, Warnings& warnings) {
  if (!given.is_object()) throw InputError(R"(should be like {"T": {"from": 0, "to": 1, "count": 9}}.)", "sweep");
  std::vector<study::Sweep> sweeps;
  for (const auto& entry : given.items()) {
    Parameter parameter = at("sweep", [&] { return study::parameter_named(entry.key(), parameters); });
    const std::string path = "sweep." + parameter.name;
    const Json& range = entry.value();
    allow_keys(range, {"from", "to", "count"}, path);
    if (range.size() < 3) throw InputError(R"(needs all of "from", "to" and "count".)", path);
    const double count = range["count"].is_number() ? range["count"].get<double>() : 0;
    if (count < 1 || count != std::floor(count)) {
      throw InputError("is how many values to take, so it must be a whole number from 1 up.", path + ".count");
    }
    sweeps.push_back({parameter.name, read_number(range["from"], parameter, path + ".from", warnings),
                      read_number(range["to"], parameter, path + ".to", warnings),
                      static_cast<std::int64_t>(std::min(count, 1e15)), parameter.unit});
  }
  return sweeps;
}

/// Text that is no quantity, under a name that is like no parameter's. Anything else may be a misspelt parameter.
bool is_label(const std::string& name, const Json& value, const std::vector<Parameter>& parameters) {
  if (!value.is_string()) return false;
  const auto numeral = tables::split_numeral(value.get<std::string>());
  const bool is_quantity = numeral && tables::is_unit(numeral->unit);
  return !is_quantity && tables::read_heading(name, parameters).matches.empty();
}

/// `make` gives the column if it is new.
template <class Column, class Make>
Column& column(std::vector<Column>& columns, const std::string& name, const Make& make) {
  for (Column& known : columns) {
    if (known.name == name) return known;
  }
  if (columns.size() == max_columns) throw InputError("has over " + count_text(max_columns) + " names.", "table");
  return columns.emplace_back(make());
}

tables::Table read_rows(const Json& rows, const std::vector<Parameter>& parameters, Warnings& warnings) {
  constexpr double kept = std::numeric_limits<double>::quiet_NaN();
  tables::Table table;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string path = core::path_to("table", static_cast<int>(i));
    if (!rows[i].is_object()) throw InputError(R"(should be an object such as {"T": 20}.)", path);
    for (const auto& cell : rows[i].items()) {
      if (is_label(cell.key(), cell.value(), parameters)) {
        const auto blank = [&] { return tables::Labels{cell.key()}; };
        column(table.labels, cell.key(), blank).add(static_cast<int>(i), cell.value().get<std::string>());
        continue;
      }
      Parameter parameter = at(path, [&] { return study::parameter_named(cell.key(), parameters); });
      const auto blank = [&] { return tables::Table::Column{parameter.name, std::vector(rows.size(), kept)}; };
      tables::Table::Column& own = column(table.parameters, parameter.name, blank);
      if (parameter.unit.empty()) parameter.unit = own.unit;
      own.values[i] = read_number(cell.value(), parameter, path + "." + parameter.name, warnings);
      own.unit = parameter.unit;
    }
    warnings.resize(std::min(warnings.size(), max_warnings));
    core::heed_interruption();
  }
  if (table.parameters.empty()) throw InputError("sets no parameter of the scene.", "table");
  return table;
}

}  // namespace

study::Plan read_job_request(const Json& request, int max_designs, Warnings& warnings, double max_work) {
  if (request.contains("pliant")) throw InputError(R"(this is a scene. A job is {"scene": …, "sweep": …}.)");
  allow_keys(request, {"scene", "scenes", "sweep", "table", "duration"}, "the job");
  if (request.contains("duration")) check_duration(request["duration"]);
  std::vector<study::Source> sources = read_sources(request);
  const std::vector<Parameter> parameters = study::parameters_of(sources);
  std::vector<study::Sweep> sweeps;
  if (request.contains("sweep")) sweeps = read_sweeps(request["sweep"], parameters, warnings);
  const bool has_table = request.contains("table");
  if (has_table && !request["table"].is_array()) throw InputError(R"(should be like [{"T": 20}, {"T": 40}].)", "table");

  auto designs = static_cast<double>(sources.size() * (has_table ? request["table"].size() : 1));
  for (const study::Sweep& sweep : sweeps) designs = std::min(designs * static_cast<double>(sweep.count), 1e15);
  if (designs > max_designs) {
    throw InputError("this job has " + count_text(designs) + " designs, and this server's limit is " +
                     count_text(max_designs) + ". Take fewer values, or split the job.");
  }
  tables::Table table = has_table ? read_rows(request["table"], parameters, warnings) : tables::Table();
  const auto check_work = [&](const study::Plan& plan) { check_stated_work(plan, max_work); };
  return {std::move(sources), std::move(table), std::move(sweeps), max_tries, check_work};
}

}  // namespace pliant::server
