// Writes the structs of definitions.hpp into a scene's document.

#include "pliant/definitions.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "pliant/error.hpp"
#include "scene/document.hpp"
#include "scene/value.hpp"

namespace pliant::parts {

using core::Json;

// Each json_of gives null for what was left out. They are in the parts' own namespace, so that the templates find those
// that definitions.inc makes later.

static Json json_of(Json json) { return json; }
static Json json_of(const std::string& text) { return text.empty() ? Json() : Json(text); }
static Json json_of(bool flag) { return flag ? Json(true) : Json(); }
static Json json_of(double number) { return number; }
static Json json_of(const Signal& signal);

static Json json_of(const Number& number) {
  if (const auto* plain = std::get_if<double>(&number.value)) return *plain;
  if (const auto* expression = std::get_if<std::string>(&number.value)) return *expression;
  return {};
}

static Json list_of_two(Json first, Json second) {
  return first.is_null() && second.is_null() ? Json() : Json(Json::array_t{std::move(first), std::move(second)});
}

static Json json_of(const Pair& pair) { return list_of_two(json_of(pair.x), json_of(pair.y)); }
static Json json_of(const SignalPair& pair) { return list_of_two(json_of(pair.x), json_of(pair.y)); }
static Json json_of(const Corners& corners) { return list_of_two(json_of(corners.low), json_of(corners.high)); }

template <class T>
static Json json_of(const std::optional<T>& given) {
  if constexpr (std::is_constructible_v<Json, T>) {
    return given ? Json(*given) : Json();
  } else {
    const Json part = given ? json_of(*given) : Json();
    return given && part.is_null() ? Json::object() : part;
  }
}

template <class T>
static Json json_of(const std::vector<T>& items) {
  Json list;
  for (const T& item : items) list.push_back(json_of(item));
  return list;
}

static Json top_row_first(Json rows) {
  std::reverse(rows.begin(), rows.end());
  return rows;
}

static Json json_of(const ElementMap& map) {
  if (map.pixels.empty()) return json_of(map.elements);
  if (!map.elements.empty()) throw InputError("a body's map has both `elements` and `pixels`. Keep only one of them.");
  return top_row_first(json_of(map.pixels));
}

/// A mask, as rows.
static Json json_of(const std::vector<std::vector<int>>& mask) {
  Json rows;
  for (const std::vector<int>& values : mask) {
    std::string row;
    for (const int value : values) {
      const bool is_letter = (value >= 'A' && value <= 'Z') || (value >= 'a' && value <= 'z');
      row += value == 0 ? '.' : is_letter ? static_cast<char>(value) : '#';
    }
    rows.push_back(std::move(row));
  }
  return top_row_first(std::move(rows));
}

/// Gathers the members that were given. `keys` has their names, such as "name, body, at".
static Json object_of(std::string_view keys, std::initializer_list<Json> members) {
  Json object;
  for (const Json& member : members) {
    const std::string_view key = keys.substr(0, keys.find(','));
    keys.remove_prefix(std::min(key.size() + 2, keys.size()));
    if (member.is_null()) continue;
    if (key == "mask" && object.contains("rows")) {
      throw InputError("a body's pixels have both `rows` and a `mask`. Keep only one of them.");
    }
    object[std::string(key == "mask" ? "rows" : key)] = member;
  }
  return object;
}

static Json members_of(std::string_view keys, const auto&... members) { return object_of(keys, {json_of(members)...}); }

static Json json_of(const Signal& signal) {
  const auto* curve = std::get_if<Keyframes>(&signal.value);
  if (curve == nullptr) return json_of(std::get<Number>(signal.value));
  Json frames = curve->keyframes.empty() ? Json::array() : json_of(curve->keyframes);
  return members_of("keyframes, ease, repeat", frames, curve->ease, curve->repeat);
}

namespace {

/// Where a part goes, and the "type" that its struct implies, if any.
struct Section {
  std::string name;
  std::string type;
};

void append(Json& root, const Section& list, Json entry) {
  const bool exists = root.contains(list.name);
  if (exists && !root[list.name].is_array()) throw InputError("must be a list, […].", list.name);
  if (!list.type.empty()) {
    Json typed = members_of("name, type", entry.contains("name") ? entry["name"] : Json(), list.type);
    if (!entry.is_null()) typed.update(entry);
    entry = std::move(typed);
  }
  core::make_writable(entry, core::path_to(list.name, exists ? static_cast<int>(root[list.name].size()) : 0));
  root[list.name].push_back(std::move(entry));
}

void insert(Json& root, const std::string& table, const std::string& name, Json entry) {
  const std::string path = core::path_to(table, name);
  const bool exists = root.contains(table);
  if (exists && !root[table].is_object()) throw InputError("must be an object, {…}.", table);
  if (exists && root[table].contains(name)) throw InputError("the scene has this already. Choose another name.", path);
  core::check_text(name, path);
  if (entry.is_null()) entry = Json::object();
  entry.erase("name");
  core::make_writable(entry, path);
  for (const char* key : {"value", "min", "max"}) core::write_with_unit(entry, key);
  root[table][name] = table == "signals" ? entry["value"] : entry;
}

}  // namespace
}  // namespace pliant::parts

template <class Part>
void pliant::Scene::add(const Part& part) {
  const parts::Section section = section_of(part);
  if (core::scene_format().member(section.name)->type == core::Key::Type::table) {
    parts::insert(edit().root, section.name, part.name, json_of(part));
  } else {
    parts::append(edit().root, section, json_of(part));
  }
}

#define PLIANT_OBJECT(Type, ...)                  \
  namespace pliant::parts {                       \
  static Json json_of(const Type& object) {       \
    const auto& [__VA_ARGS__] = object;           \
    return members_of(#__VA_ARGS__, __VA_ARGS__); \
  }                                               \
  }
#define PLIANT_PART(Type, section, type)                                      \
  namespace pliant::parts {                                                   \
  static Section section_of(const Type& /*part*/) { return {section, type}; } \
  }                                                                           \
  template void pliant::Scene::add(const pliant::parts::Type&);
#include "scene/definitions.inc"
#undef PLIANT_OBJECT
#undef PLIANT_PART

void pliant::Scene::set(const parts::Settings& settings) {
  core::Json patch = parts::json_of(settings);
  core::make_writable(patch, "");
  if (!patch.is_null()) edit().root.merge_patch(patch);
}
