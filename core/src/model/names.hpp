#pragma once

// Reads names: those of bodies, colliders, actuators and probes, and those of types and options.

#include <algorithm>
#include <string>
#include <vector>

#include "pliant/error.hpp"
#include "scene/value.hpp"

namespace pliant::core {

template <class Named>
Words names_of(const std::vector<Named>& list) {
  Words names;
  names.reserve(list.size());
  for (const Named& item : list) names.push_back(item.name);
  return names;
}

/// -1 if the name is not in the list.
inline int index_of(std::string_view name, const Words& names) {
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

/// Reads an entry's `name`, which must not be `taken`. `others` says in the error what has them, such as "actuator".
inline std::string read_name(const Value& entry, const Words& taken, const std::string& others) {
  const Value place = entry["name"];
  const std::string_view name = place.text();
  if (name.empty() || printable(name) != name)
    place.fail("must be a short name on one line, but is " + in_quotes(name) + ".");
  if (index_of(name, taken) >= 0)
    place.fail("another " + others + " is named " + in_quotes(name) + ". Rename one of them.");
  return std::string(name);
}

inline std::string scene_has(const Words& names) {
  return " The scene has " + (names.empty() ? "none" : list_text(names, "and")) + ".";
}

/// The message for a name that is not among `names`. `thing` says what they name, such as "body".
inline std::string unknown_name(std::string_view name, const Words& names, const std::string& thing) {
  return "there is no " + thing + " named " + in_quotes(name) + "." + suggestion(name, names) + scene_has(names);
}

/// Resolves a name in the scene to its index in `names`.
inline int read_reference(const Value& value, const Words& names, const std::string& thing) {
  if (!value) value.fail("is missing. Add the name of the " + thing + "." + scene_has(names));
  const int index = index_of(value.text(), names);
  if (index < 0) value.fail(unknown_name(value.text(), names, thing));
  return index;
}

/// The same for a name that a caller gives. Throws InputError.
int find_named(const auto& list, std::string_view name, const char* thing) {
  for (int i = 0; i < count_of(list); ++i) {
    if (list[i].name == name) return i;
  }
  throw InputError(unknown_name(name, names_of(list), thing));
}

/// Reads an enumerator, whose Key has the words for all of them in order.
template <class Enum>
Enum read_option(const Value& value) {
  return static_cast<Enum>(value.choice());
}

}  // namespace pliant::core
