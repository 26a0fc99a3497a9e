// The JSON Schema. Its "x-" keywords are for the inspector.

#include <algorithm>

#include "describe.hpp"
#include "scene/document.hpp"
#include "scene/limits.hpp"
#include "scene/units.hpp"

namespace pliant::describe {
namespace {

using core::Json;

Json requiring(const core::Words& keys) { return {{"required", keys}}; }

Json unit_of(std::string_view symbol) { return {{"symbol", symbol}, {"size", core::read_unit(symbol).in_si("1")}}; }

/// The order of the inspector's fields: a choice comes just before the keys that it allows or rules out.
void arrange(const Key& object, const Key& key, std::vector<const Key*>& order) {
  for (const Key& other : object.members) {
    const bool rules =
        other.name == key.condition.choice || std::count(key.excluded.begin(), key.excluded.end(), other.name) > 0;
    if (rules && other.type == Key::Type::choice) arrange(object, other, order);
  }
  if (std::count(order.begin(), order.end(), &key) > 0) return;
  order.push_back(&key);
  for (const Key& other : object.members) {
    if (other.condition.choice == key.name) arrange(object, other, order);
  }
}

class SchemaWriter {
 public:
  Json write() {
    Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                   {"$comment", notice},
                   {"title", "Pliant scene, format version " + std::to_string(core::limits::format_version)}};
    schema.update(object(core::scene_format()));
    schema["definitions"] = definitions_;
    core::make_writable(schema, "");
    return schema;
  }

 private:
  Json property(const Key& key) {
    Json schema = {{"title", key.label}};
    if (!key.help.empty()) schema["description"] = key.help;
    Json value = single(key);
    for (auto length = key.lengths.rbegin(); length != key.lengths.rend(); ++length) {
      value = {{"type", "array"},
               {"items", key.role == "map" ? Json{{"anyOf", {value, {{"type", "array"}, {"items", value}}}}} : value}};
      if (*length > 0) value["maxItems"] = value["minItems"] = *length;
    }
    schema.update(value);
    if (key.fallback) {
      schema["default"] = key.type == Key::Type::choice ? Json(key.words[0])
                          : key.type == Key::Type::flag ? Json(*key.fallback == 1)
                          : key.lengths.empty()         ? Json(*key.fallback)
                                                        : Json{*key.fallback, *key.fallback};
    }
    if (!key.fallback_words.value_or("").empty()) schema["x-otherwise"] = *key.fallback_words;
    if (!key.first_value.empty()) schema["x-first"] = core::read_json(key.first_value);
    if (!key.unit.value_or("").empty()) schema["x-unit"] = unit_of(*key.unit);
    if (!key.unit_with_depth.empty()) schema["x-unit-with-depth"] = unit_of(key.unit_with_depth);
    if (!key.role.empty()) schema["x-role"] = key.role;
    if (key.type == Key::Type::text && !key.words.empty()) schema["x-types"] = key.words;
    if (!key.condition.choice.empty()) schema["x-only-with"][std::string(key.condition.choice)] = key.condition.words;
    if (key.is_rare) schema["x-rare"] = true;
    return schema;
  }

  /// Of one value, where the key is a list of them.
  Json single(const Key& key) {
    if (key.role == "version") return {{"const", core::limits::format_version}};
    switch (key.type) {
      case Key::Type::text: return {{"type", "string"}};
      case Key::Type::choice: return {{"enum", key.words}};
      case Key::Type::flag: return {{"type", "boolean"}};
      case Key::Type::table: return open_to_notes({{"type", "object"}}, property(key.members[0]));
      case Key::Type::object: return key.type_name == "End" ? object(key) : shared(key.type_name, object(key));
      default: break;
    }
    Json number = {{"type", {key.type == Key::Type::whole ? "integer" : "number", "string"}}};
    if (!key.members.empty())
      number = shared(key.type == Key::Type::signal ? "Signal" : key.type_name, {{"anyOf", {number, object(key)}}});
    if (key.least) number[key.least->is_open ? "exclusiveMinimum" : "minimum"] = key.least->value;
    if (key.most) number[key.most->is_open ? "exclusiveMaximum" : "maximum"] = key.most->value;
    return number;
  }

  Json object(const Key& key) {
    Json schema;
    for (const Key& form : key.forms) {
      Json& own = schema["oneOf"].emplace_back(object(form));
      own["properties"][std::string(key.tag)]["enum"] = Json::array({form.name});
      if (!form.help.empty()) own["description"] = form.help;
      if (key.name == "probes") own["x-reading"] = {{"unit", form.reading.unit}, {"size", form.reading.size}};
    }
    if (!key.forms.empty()) return schema;

    schema["type"] = "object";
    for (const Key& member : key.members) {
      if (member.is_required()) schema["required"].push_back(member.name);
      if (!member.needed.empty()) schema["dependencies"][std::string(member.name)] = member.needed;
      for (const std::string_view other : member.excluded)
        schema["allOf"].push_back({{"not", requiring({member.name, other})}});
    }
    for (const std::string_view name : key.alternatives) schema["oneOf"].push_back(requiring({name}));
    std::vector<const Key*> order;
    for (const Key& member : key.members) arrange(key, member, order);
    for (const Key* member : order) schema["properties"][std::string(member->name)] = property(*member);
    return open_to_notes(schema, false);
  }

  static Json open_to_notes(Json schema, Json others) {
    schema["patternProperties"] = {{"^(x-|\\$schema$)", true}};
    schema["additionalProperties"] = std::move(others);
    return schema;
  }

  Json shared(std::string_view name, Json schema) {
    definitions_[std::string(name)] = std::move(schema);
    return {{"$ref", "#/definitions/" + std::string(name)}};
  }

  Json definitions_;
};

}  // namespace

std::string json_schema() { return core::write_json(SchemaWriter().write()); }

}  // namespace pliant::describe
