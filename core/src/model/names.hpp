#pragma once

// Reads names: those of bodies, colliders, actuators and probes, and those of types and options.

#include <algorithm>
#include <string>
#include <vector>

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

/// Resolves a name to its index in `names`. `thing` says in the error what they name, such as "body".
inline int read_reference(const Value& value, const Words& names, const std::string& thing) {
  const std::string choices = names.empty() ? "The scene has none." : "The scene has " + list_text(names, "and") + ".";
  if (!value) value.fail("is missing. Add the name of the " + thing + ". " + choices);
  const int index = index_of(value.text(), names);
  if (index < 0) {
    value.fail("there is no " + thing + " named " + in_quotes(value.text()) + "." + suggestion(value.text(), names) +
               " " + choices);
  }
  return index;
}

/// Reads an enumerator, given the words for all of them in order. The first is the default.
template <class Enum>
Enum read_option(const Value& value, const Words& words) {
  return static_cast<Enum>(value ? value.choice(words) : 0);
}

/// Reads a tagged union: returns the form that the entry's `tag` ("type" or "shape") names, and checks its keys.
/// A form has a `name`, and the `keys` that it allows in addition to the common ones given here.
template <class Form>
const Form& read_form(const Value& entry, std::string_view tag, Words keys, const std::vector<Form>& forms) {
  if (!entry[tag]) {  // a misspelt tag is better reported as an unknown key
    for (const Form& form : forms) {
      for (const std::string_view key : form.keys) {
        if (index_of(key, keys) < 0) keys.push_back(key);
      }
    }
    entry.allow(keys);
  }
  const Form& form = forms[entry[tag].choice(names_of(forms))];
  keys.insert(keys.end(), form.keys.begin(), form.keys.end());
  entry.allow(keys);
  return form;
}

}  // namespace pliant::core
