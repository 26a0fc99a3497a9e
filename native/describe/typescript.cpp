// The page's types of a scene, and its table of multiples.

#include <algorithm>
#include <set>

#include "describe.hpp"
#include "scene/document.hpp"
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
      std::ranges::find(form.members, key.tag, &Key::name)->words = {form.name};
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
)" + writer.declarations;
}

std::string typescript_multiples() {
  std::string text =
      "// Made by ./run describe from the core's table of units. Do not edit.\n\n"
      "/** For each SI unit, the size of each that it is shown in, from the smallest up. */\n"
      "export const MULTIPLES: Readonly<Record<string, Readonly<Record<string, number>>>> = {\n";
  for (const std::string_view unit : core::units_with_multiples()) {
    core::Json sizes;
    for (const auto& [symbol, size] : core::multiples_of(unit)) sizes[symbol] = size;
    core::make_writable(sizes, "");
    text += "  " + core::Json(unit).dump() + ": " + sizes.dump() + ",\n";
  }
  return text + "};\n";
}

}  // namespace pliant::describe
