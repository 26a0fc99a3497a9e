#include "pliant/scene.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "files/file.hpp"
#include "pliant/error.hpp"
#include "scene/document.hpp"
#include "scene/value.hpp"

namespace pliant {
namespace {

using core::in_quotes;
using core::Json;

/// Removes the first key or [index] from a path.
std::string_view take_step(std::string_view& path) {
  if (path.starts_with('.')) path.remove_prefix(1);
  const std::string_view step = path.substr(0, path.find_first_of(".[", 1));
  path.remove_prefix(step.size());
  return step;
}

bool is_key(std::string_view step) { return !step.empty() && step.find_first_of(".[]") == std::string_view::npos; }

Json* find_child(Json& parent, std::string_view step) {
  if (parent.is_object()) return parent.contains(step) ? &parent[std::string(step)] : nullptr;
  if (!parent.is_array() || step.size() < 3 || step.size() > 11 || step[0] != '[') return nullptr;
  if (step.find_first_not_of("0123456789", 1) != step.size() - 1 || step.back() != ']') return nullptr;
  const std::size_t index = std::stoul(std::string(step.substr(1)));
  return index < parent.size() ? &parent[index] : nullptr;
}

/// The unit that a parameter is stated in, or else that its constant value is written in.
std::string unit_of(const Json& entry) {
  if (entry.contains("unit") && entry["unit"].is_string()) {
    const std::string unit = core::canonical_unit(entry["unit"].get_ref<const std::string&>());
    if (!unit.empty()) return core::find_unit(unit) ? unit : "";
  }
  const Json& value = entry.contains("value") ? entry["value"] : entry;
  try {
    return value.is_string() ? core::compile_expression(value.get_ref<const std::string&>(), {}, {}, "").unit : "";
  } catch (const InputError&) {  // It uses other parameters, or has a mistake that a new value will mend.
    return "";
  }
}

/// Whether its label ends in a unit that is not SI, as "Supply (bar)" does.
bool is_captioned(const Json& entry) {
  if (!entry.contains("label") || !entry["label"].is_string()) return false;
  const auto& label = entry["label"].get_ref<const std::string&>();
  const std::size_t open = label.rfind('(');
  return open != label.npos && label.ends_with(')') &&
         !core::find_unit(label.substr(open + 1, label.size() - open - 2)).value_or(core::Unit()).is_si();
}

/// Makes the objects that are missing on the way, but no entries of lists. If it throws, it has changed nothing.
void assign(Json& root, std::string_view path, Json value) {
  core::check_text(path, "");
  core::make_writable(value, core::printable(path));
  Json* place = &root;
  Json* parent = nullptr;
  std::vector<std::string> missing;
  std::string_view rest = path;
  do {
    const std::string_view step = take_step(rest);
    if (Json* child = missing.empty() ? find_child(*place, step) : nullptr) {
      parent = std::exchange(place, child);
    } else if (place->is_object() && is_key(step) && missing.size() < core::limits::nesting / 2) {
      missing.emplace_back(step);
    } else {
      throw InputError("the scene has no such place. A path looks like \"bodies[0].mu\".", core::printable(path));
    }
  } while (!rest.empty());
  for (const std::string& key : missing) parent = std::exchange(place, &(*place)[key]);
  const bool is_in_parameter = path.starts_with("parameters.") && std::count(path.begin(), path.end(), '.') == 2;
  // Numbers that were given in SI stay so, whatever unit the parameter now has. Those that were ambiguous stay that.
  const bool was_in_si = is_in_parameter && core::read_unit(unit_of(*parent)).is_si();
  *place = std::move(value);
  for (const std::string key : {"value", "min", "max"}) {
    if (is_in_parameter && (was_in_si || path.ends_with("." + key))) core::write_with_unit(*parent, key);
  }
}

std::string parameter_path(const Scene& scene, std::string_view name) {
  core::Scope scope;
  const core::Value parameters = core::Value(scene, scope)["parameters"];
  const core::Words names = parameters.keys();
  if (std::find(names.begin(), names.end(), name) == names.end()) {
    throw InputError("the scene has no parameter " + in_quotes(name) + "." + core::suggestion(name, names) +
                     (names.empty() ? " It has none at all." : " It has " + core::list_text(names, "and") + "."));
  }
  return "parameters." + std::string(name) + (parameters[name].is_object() ? ".value" : "");
}

/// Returns the version of the format.
int read_version(const Scene& scene) {
  core::Scope scope;
  const core::Value version = core::Value(scene, scope)["pliant"];
  const std::string latest = std::to_string(core::limits::format_version);
  if (!version) version.fail("is missing. A scene starts with its format version: {\"pliant\": " + latest + ", …}.");
  const double number = version.number();
  if (number > core::limits::format_version) {
    version.fail("this scene is of format version " + core::number_text(number) + ", which is later than version " +
                 latest + " that this Pliant reads. Update Pliant.");
  }
  if (number != 1 && number != 2)
    version.fail("the format version must be " + latest + ", but is " + core::number_text(number) + ".");
  return static_cast<int>(number);
}

}  // namespace

void core::write_with_unit(Json& parameter, const std::string& key) {
  if (!parameter.contains(key) || !parameter[key].is_number() || parameter[key] == 0) return;
  const std::string unit = unit_of(parameter);
  if (!read_unit(unit).is_si()) parameter[key] = with_unit(parameter[key].get<double>(), unit);
}

Scene::Scene() : document_(std::make_shared<Document>()) { document_->root["pliant"] = core::limits::format_version; }

Scene::Scene(Document document) : document_(std::make_shared<Document>(std::move(document))) {}

Scene Scene::parse(std::string_view text) {
  Scene scene;
  scene.document_->root = core::read_json(text);
  if (read_version(scene) == 1) core::migrate_from_format_1(scene, *scene.document_);
  return scene;
}

Scene Scene::load(const std::filesystem::path& file) {
  Scene scene = parse(core::read_bytes(file, core::limits::file_bytes));
  scene.edit().origin.file = core::resolved(file);
  scene.read_files(file.parent_path());
  return scene;
}

const std::vector<std::string>& Scene::file_warnings() const { return document_->file_warnings; }

std::string Scene::to_json() const { return core::write_json(document_->root); }

void Scene::save(const std::filesystem::path& file) const {
  // Overwriting the scene's own file is allowed, since that is how an edit is saved.
  core::check_not_overwriting(file, document_->origin.named);
  try {
    core::save_file(file, [&](int opened) { core::write_all(opened, to_json()); });
  } catch (const std::system_error& error) {
    throw InputError(core::cannot("write", file, error.code()));
  }
}

void Scene::set_parameter(std::string_view name, double value) {
  const std::string path = parameter_path(*this, name);
  const Json& entry = document_->root["parameters"][std::string(name)];
  const std::string unit = unit_of(entry);
  const bool is_stated = entry.contains("unit");
  unit.empty() || is_stated || !core::is_finite(value) ? set(path, value) : set(path, core::with_unit(value, unit));
}

void Scene::set_parameter(std::string_view name, std::string_view expression) {
  const std::string path = parameter_path(*this, name);
  const Json& entry = document_->root["parameters"][std::string(name)];
  const std::string unit = unit_of(entry);
  std::optional<core::Expression> constant;
  try {
    constant = core::compile_expression(expression, {}, {}, path);
  } catch (const InputError&) {  // It uses other parameters, or has a mistake for compile to find.
  }
  if (constant && unit.empty() && constant->inferred.dimension && is_captioned(entry)) {
    throw InputError("is a bare number in the unit that its label names, so " + in_quotes(expression) +
                         " would be converted twice. Give it without a unit.",
                     path);
  }
  if (constant && !unit.empty()) {
    const std::string fault = constant->unit_fault(unit);
    if (!fault.empty()) throw InputError(in_quotes(expression) + " " + fault, path);
    const core::Instruction& first = constant->code[0];
    const bool is_bare = !constant->inferred.dimension && constant->code.size() == 1 && first.op == core::Op::constant;
    if (is_bare && core::is_finite(first.constant)) return set_parameter(name, first.constant);
  }
  set(path, expression);
}

void Scene::set(std::string_view path, double value) { assign(edit().root, path, value); }

void Scene::set(std::string_view path, std::string_view text) { assign(edit().root, path, std::string(text)); }

void Scene::set(std::string_view path, const std::vector<double>& values) { assign(edit().root, path, values); }

void Scene::set_json(std::string_view path, std::string_view json) { assign(edit().root, path, core::read_json(json)); }

Scene::Document& Scene::edit() {
  if (document_.use_count() > 1) document_ = std::make_shared<Document>(*document_);
  return *document_;
}

}  // namespace pliant
