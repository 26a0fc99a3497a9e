// The page's types of a scene, and its table of multiples.

#include <set>

#include "describe.hpp"
#include "math/array.hpp"
#include "scene/document.hpp"
#include "scene/limits.hpp"
#include "scene/units.hpp"

namespace pliant::describe {
namespace {

class TypeWriter {
 public:
  std::string declarations;

  std::string type_of(const Key& key) {
    std::string type = single(key);
    if (key.role == "map") return "ElementMap";
    for (auto length = key.lengths.rbegin(); length != key.lengths.rend(); ++length) {
      std::string entries = type;
      for (int i = 1; i < *length; ++i) entries += ", " + type;
      type = entries == "Real, Real"         ? "Vector"
             : entries == "Signal, Signal"   ? "VectorSignal"
             : entries == "Vector, Vector"   ? "Corners"
             : *length > 0                   ? "readonly [" + entries + "]"
             : type.starts_with("readonly ") ? "readonly (" + type + ")[]"
                                             : "readonly " + type + "[]";
    }
    return type;
  }

  std::string declare(const std::string& name, const Key& key) {
    if (!declared_.insert(name).second) return name;
    std::string text = key.forms.empty() ? wrapped("export interface " + name + " " + members_of(key), "  ")
                                         : "export type " + name + " =\n";
    for (Key form : key.forms) {
      for (Key& member : form.members) {
        if (member.name == key.tag) member.words = {form.name};
      }
      text += wrapped("  | " + members_of(form) + (form.name == key.forms.back().name ? ";" : ""), "      ");
    }
    declarations += '\n' + text;
    return name;
  }

 private:
  std::string single(const Key& key) {
    const std::string name(key.type_name);
    switch (key.type) {
      case Key::Type::text: return "string";
      case Key::Type::flag: return "boolean";
      case Key::Type::signal: return declare(name, key), "Signal";
      case Key::Type::table: return "Readonly<Record<string, " + type_of(key.members[0]) + ">>";
      case Key::Type::object: return name == "End" ? members_of(key) : declare(name, key);
      case Key::Type::choice: break;
      default: return key.members.empty() ? "Real" : "Real | " + declare(name, key);
    }
    std::string words;
    for (const std::string_view word : key.words) words.append(words.empty() ? "'" : " | '").append(word).append("'");
    return words;
  }

  std::string members_of(const Key& key) {
    std::string text;
    for (const Key& member : key.members) {
      text.append(text.empty() ? "{ " : "; ")
          .append(member.name)
          .append(member.is_required() ? ": " : "?: ")
          .append(type_of(member));
    }
    return text + " }";
  }

  std::set<std::string> declared_;
};

std::string line_of(std::string_view key, core::Json value) {
  core::make_writable(value, "");
  return "  " + core::Json(key).dump() + ": " + value.dump() + ",\n";
}

/// The page shows commands before it has the schema.
std::string command_table() {
  std::string text =
      "\n/** By \"type.key\": the SI unit of each command, that in a scene with a depth, and any default. */\n"
      "export const COMMANDS: Readonly<Partial<Record<string, readonly [string, string, number?]>>> = {\n";
  const auto si = [](std::string_view unit) { return core::si_symbol(core::read_unit(unit).dimension); };
  for (const Key& form : core::scene_format().member("actuators")->forms) {
    std::vector<Key> keys = form.members;
    for (const Key& key : form.members) {
      if (key.type == Key::Type::object) core::append(keys, key.members);
    }
    for (const Key& key : keys) {
      if (key.type != Key::Type::signal) continue;
      const std::string_view unit = key.unit.value_or("");
      core::Json row = core::Json::array({si(unit), si(key.unit_with_depth.empty() ? unit : key.unit_with_depth)});
      if (key.fallback) row.push_back(*key.fallback);
      text += line_of(std::string(form.name) + "." + std::string(key.name), row);
    }
  }
  return text + "};\n";
}

}  // namespace

std::string typescript_types() {
  TypeWriter writer;
  writer.declare("Scene", core::scene_format());
  return "// " + notice + R"(

/** A number in SI units, or an expression such as "4 mm" or "2 * P". */
export type Real = number | string;
export type Vector = readonly [x: Real, y: Real];
export type Corners = readonly [Vector, Vector];
export type Signal = Real | Keyframes;
export type VectorSignal = readonly [x: Signal, y: Signal];
export type ElementMap = readonly Real[] | readonly (readonly Real[])[];
)" + writer.declarations +
         "\nexport const FORMAT = " + std::to_string(core::limits::format_version) + ";\n" + command_table();
}

std::string typescript_multiples() {
  std::string multiples;
  core::Json sizes;
  for (const std::string_view unit : core::units_with_multiples()) {
    core::Json symbols;
    for (const auto& [symbol, size] : core::multiples_of(unit)) {
      symbols.push_back(symbol);
      sizes[symbol] = size;
    }
    multiples += line_of(unit, symbols);
  }
  for (const char* symbol : {"um", "cm", "in", "deg", "rad", "%"}) sizes[symbol] = core::read_unit(symbol).in_si("1");
  core::make_writable(sizes, "");
  return "// Made by ./run describe from the core's table of units. Do not edit.\n\n"
         "/** For each SI unit, those that it is shown in, from the smallest up. */\n"
         "export const MULTIPLES: Readonly<Record<string, readonly string[]>> = {\n" +
         multiples +
         "};\n\n/** In SI: those, and the others that the tools keep in a place or an angle. */\n"
         "export const SIZES: Readonly<Record<string, number>> =\n  " +
         sizes.dump() + ";\n";
}

}  // namespace pliant::describe
