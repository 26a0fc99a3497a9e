#include "scene/key.hpp"

#include <algorithm>
#include <utility>

namespace pliant::core {
namespace {

Key key_of(Key::Type type, std::string_view name, std::string_view label) {
  Key key;
  key.type = type;
  key.name = name;
  key.label = label;
  return key;
}

template <class Member>
Key&& changed(Key& key, Member Key::*member, std::type_identity_t<Member> value) {
  key.*member = std::move(value);
  return std::move(key);
}

}  // namespace

Key Key::number(const char* name, const char* label, const char* unit) {
  Key key = key_of(Type::number, name, label);
  if (unit != any_unit) key.unit = unit;
  return key;
}

Key Key::whole(const char* name, const char* label, int least, int most) {
  Key key = number(name, label).at_least(least).at_most(most);
  key.type = Type::whole;
  return key;
}

Key Key::signal(const char* name, const char* label, const char* unit) {
  Key key = number(name, label, unit);
  key.type = Type::signal;
  key.type_name = "Keyframes";
  key.members = {number("keyframes", "Keyframes", any_unit)
                     .pair()
                     .list()
                     .in_role("keyframes")
                     .about("[time, value], in order of time."),
                 choice("ease", "Easing", {"linear", "smooth"}).about("How to go from one keyframe to the next."),
                 flag("repeat", "Repeat").about("Loops from the first keyframe to the last.")};
  return key;
}

Key Key::place(const char* name, const char* label) { return number(name, label, "mm").pair().in_role("place"); }

Key Key::text(const char* name, const char* label) { return key_of(Type::text, name, label); }

Key Key::reference(const char* name, const char* label, const char* section) {
  return text(name, label).in_role(section);
}

Key Key::choice(const char* name, const char* label, Words words) {
  Key key = key_of(Type::choice, name, label).by_default(0);
  key.words = std::move(words);
  return key;
}

Key Key::flag(const char* name, const char* label) { return key_of(Type::flag, name, label).by_default(0); }

Key Key::object(const char* name, const char* label, const char* type_name, std::vector<Key> members) {
  Key key = key_of(Type::object, name, label);
  key.type_name = type_name;
  key.members = std::move(members);
  return key;
}

Key Key::table(const char* name, const char* label, Key entry) {
  Key key = key_of(Type::table, name, label).optional();
  key.members.push_back(std::move(entry));
  return key;
}

Key Key::form(std::string_view name, std::string_view help, std::vector<Key> members) {
  Key key = key_of(Type::object, name, "");
  key.help = help;
  key.members = std::move(members);
  return key;
}

Key&& Key::by_default(double value) { return changed(*this, &Key::fallback, value); }

Key&& Key::otherwise(const char* words_for_it) {
  fallback.reset();
  fallback_words = words_for_it;
  return std::move(*this);
}

Key&& Key::list(int length) {
  lengths.insert(lengths.begin(), length);
  return std::move(*this);
}

Key&& Key::above(double value) { return changed(*this, &Key::least, Bound{value, true}); }
Key&& Key::at_least(double value) { return changed(*this, &Key::least, Bound{value}); }
Key&& Key::below(double value) { return changed(*this, &Key::most, Bound{value, true}); }
Key&& Key::at_most(double value) { return changed(*this, &Key::most, Bound{value}); }
Key&& Key::with_depth(const char* other_unit) { return changed(*this, &Key::unit_with_depth, other_unit); }
Key&& Key::needs(const char* other) {
  needed.emplace_back(other);
  return std::move(*this);
}

Key&& Key::excludes(const char* other) {
  excluded.emplace_back(other);
  return std::move(*this);
}

Key&& Key::about(const char* sentence) { return changed(*this, &Key::help, sentence); }
Key&& Key::rare() { return changed(*this, &Key::is_rare, true); }
Key&& Key::example(const char* json) { return changed(*this, &Key::first_value, json); }
Key&& Key::in_role(const char* its_role) { return changed(*this, &Key::role, its_role); }

Key&& Key::only_with(const char* choice_key, Words choice_words) {
  condition = {choice_key, std::move(choice_words)};
  return std::move(*this);
}

Key&& Key::one_of(Words keys) {
  for (Key& key : members) {
    if (std::find(keys.begin(), keys.end(), key.name) != keys.end()) key.optional();
  }
  alternatives = std::move(keys);
  return std::move(*this);
}

Key&& Key::tagged(const char* tag_key, std::vector<Key> its_forms) {
  tag = tag_key;
  forms = std::move(its_forms);
  Key tag_choice = key_of(Type::choice, tag, tag == "shape" ? "Shape" : "Type");
  for (const Key& kind : forms) tag_choice.words.push_back(kind.name);
  members.insert(members.begin() + (member("name") != nullptr ? 1 : 0), tag_choice);

  const std::vector<Key> common = members;
  const auto rest = std::find_if(common.begin(), common.end(), [](const Key& key) { return !key.is_required(); });
  for (Key& kind : forms) {
    for (const Key& own : kind.members) {
      if (member(own.name) == nullptr) members.insert(members.end() - (common.end() - rest), own);
    }
    kind.members.insert(kind.members.begin(), common.begin(), rest);
    kind.members.insert(kind.members.end(), rest, common.end());
  }
  return std::move(*this);
}

const Key* Key::member(std::string_view member_name) const {
  if (type == Type::table) return members.data();
  const auto found =
      std::find_if(members.begin(), members.end(), [&](const Key& key) { return key.name == member_name; });
  return found == members.end() ? nullptr : &*found;
}

}  // namespace pliant::core
