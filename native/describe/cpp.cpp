// The structs that Scene::add takes.

#include <algorithm>

#include "describe.hpp"
#include "scene/units.hpp"

namespace pliant::describe {
namespace {

std::string cpp_type(const Key& key) {
  const std::vector<int>& lengths = key.lengths;
  if (key.role == "map") return "Map";
  if (key.role == "coordinates") return "std::vector<std::array<double, 2>>";
  if (key.type == Key::Type::whole && lengths == std::vector{0}) return "std::optional<std::vector<int>>";
  if (key.type == Key::Type::whole && lengths == std::vector{0, 3}) return "std::vector<std::array<int, 3>>";
  if (key.type == Key::Type::flag) return key.fallback == 1 ? "std::optional<bool>" : "bool";
  if (key.type == Key::Type::object && key.first_value == "{}")  // it means something when it is empty
    return "std::optional<" + std::string(key.type_name) + ">";
  const auto pairs = std::count(lengths.begin(), lengths.end(), 2);
  const std::string type = key.type == Key::Type::object   ? std::string(key.type_name)
                           : key.type == Key::Type::signal ? std::array{"Signal", "SignalPair"}[pairs]
                           : key.is_numeric()              ? std::array{"Number", "Pair", "Corners"}[pairs]
                                                           : "std::string";
  return !lengths.empty() && lengths[0] == 0 ? "std::vector<" + type + ">" : type;
}

/// Its words or its SI unit, what it is, and its default in brackets.
std::string remark_on(const Key& key) {
  std::string remark;
  const auto add = [&](const std::string& part, const char* joint) {
    if (!part.empty()) remark += (remark.empty() ? "" : joint) + part;
  };
  const auto in_si = [](std::string_view unit) { return core::si_symbol(core::read_unit(unit).dimension); };
  if (key.type == Key::Type::choice) add(core::list_text(key.words), "");
  add(in_si(key.unit.value_or("")), "");
  if (!key.unit_with_depth.empty()) add(in_si(key.unit_with_depth) + " with a depth", ", or ");
  add(std::string(key.help), ". ");
  const std::string fallback = !key.fallback                   ? std::string(key.fallback_words.value_or(""))
                               : key.type == Key::Type::choice ? core::in_quotes(key.words[0])
                               : key.type == Key::Type::flag   ? (key.fallback == 1 ? "true" : "")
                                                               : core::number_text(*key.fallback);
  if (!fallback.empty()) add("[" + fallback + "]", " ");
  return remark;
}

class StructWriter {
 public:
  StructWriter() {
    Key settings = core::scene_format();
    const auto is_section = [](const Key& key) {
      return key.type == Key::Type::table || (key.type == Key::Type::object && !key.lengths.empty());
    };
    std::erase_if(settings.members, [&](const Key& key) { return is_section(key) || key.role == "version"; });
    add_struct("Settings", settings);
    for (const Key& section : core::scene_format().members) {
      if (is_section(section)) add_section(section);
    }
  }

  std::string structs;
  std::string lists;

 private:
  void add_section(const Key& section) {
    const auto add_part = [&](const std::string& name, const Key& key, std::string_view type = "") {
      add_struct(name, key);
      lists += "PLIANT_PART(" + name + ", \"" + std::string(section.name) + "\", \"" + std::string(type) + "\")\n";
    };
    if (section.type == Key::Type::table) {
      Key entry = section.members[0];
      if (entry.type == Key::Type::signal) entry = Key::object("", "", "NamedSignal", {Key::signal("value", "")});
      entry.members.insert(entry.members.begin(), Key::text("name", ""));
      add_part(std::string(entry.type_name), entry);
    } else if (section.name == "actuators") {  // They share too few keys to be one struct.
      for (Key form : section.forms) {
        std::erase_if(form.members, [&](const Key& key) { return key.name == section.tag; });
        add_part(in_pascal_case(form.name), form, form.name);
      }
    } else {
      add_part(std::string(section.type_name), section);
    }
  }

  /// The structs that it holds are nested in it, but for the selections, which all share.
  void add_struct(const std::string& name, const Key& key) {
    std::string nested;
    add_nested(name, key, nested);
    structs += '\n' + declare(name, "", key, nested);
  }

  void add_nested(const std::string& owner, const Key& key, std::string& nested) {
    for (const Key& member : key.members) {
      const std::string name(member.type_name);
      if (member.role == "map" && nested.find("using Map") == nested.npos) nested += "  using Map = ElementMap;\n";
      if (member.type != Key::Type::object) continue;
      add_nested(owner, member, nested);
      if (!name.ends_with("Selection")) {
        nested += declare(name, owner, member, "");
      } else if (structs.find("struct " + name) == structs.npos) {
        structs += '\n' + declare(name, "", member, "");
      }
    }
  }

  std::string declare(const std::string& name, const std::string& owner, const Key& key, const std::string& nested) {
    const std::string indent = owner.empty() ? "" : "  ";
    std::string heading = owner.empty() ? std::string(key.help) : "";
    if (!key.alternatives.empty())
      heading += (heading.empty() ? "Give " : " Give ") + core::list_text(key.alternatives) + ".";
    std::string text = (heading.empty() ? "" : indent + "/// " + heading + '\n') + indent + "struct " + name + " {\n" +
                       nested + (nested.empty() ? "" : "\n");
    std::string list = "PLIANT_OBJECT(" + (owner.empty() ? "" : owner + "::") + name;
    const auto add_member = [&](const std::string& type, std::string_view member, const std::string& remark) {
      const std::string line = indent + "  " + type + " " + std::string(member) + "{};";
      const bool fits = line.size() + remark.size() < 114;
      text += fits ? line + (remark.empty() ? "" : "  ///< " + remark)
                   : wrapped(indent + "  /// " + remark, indent + "  /// ") + line;
      text += '\n';
      list.append(", ").append(member);
    };
    for (const Key& member : key.members) {
      if (member.type == Key::Type::table) continue;  // for Scene::set_json
      add_member(cpp_type(member), member.name, remark_on(member));
      if (member.name != "rows") continue;
      add_member(
          "std::vector<std::vector<int>>", "mask",
          "For rows: mask[iy][ix], with row 0 at the bottom. 0 is empty, a letter is that paint, all else is '#'.");
    }
    lists += wrapped(list + ")", "              ");
    return text + indent + "};\n";
  }
};

}  // namespace

std::string cpp_definitions() {
  return "#pragma once\n\n// " + notice + R"(
//
// The parts of a scene as plain structs, for Scene::add. Members are named after the keys of docs/scene-format.md.
// One that is left out is left out of the document too, so it has the format's default, given here in brackets.

#include <array>
#include <optional>

#include "pliant/values.hpp"

// clang-format off
namespace pliant::parts {
)" + StructWriter().structs +
         "\n}  // namespace pliant::parts\n";
}

std::string cpp_member_lists() { return "// " + notice + "\n\n" + StructWriter().lists; }

}  // namespace pliant::describe
