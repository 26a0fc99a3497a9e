#pragma once

// The description of the scene format. Each reader lists its Keys beside the code that uses them. From these come the
// checks of a scene, and through `./run describe` the schema, the C++ and TypeScript types and the inspector's fields.

#include <optional>
#include <string_view>
#include <vector>

#include "scene/wording.hpp"

namespace pliant::core {

struct Key {
  enum class Type { number, whole, signal, text, choice, flag, object, table };
  struct Bound {
    double value = 0;
    bool is_open = false;
  };
  /// Only where a choice of the same object is one of these words.
  struct Condition {
    std::string_view choice;
    Words words;
  };

  /// What a form of probe measures.
  struct Reading {
    std::string_view unit;
    int size = 1;
    bool has_any_unit = false;

    [[nodiscard]] bool is_per_depth() const { return unit.ends_with("/m"); }
    [[nodiscard]] std::string_view unit_in(bool has_depth) const {
      return has_depth && is_per_depth() ? unit.substr(0, unit.size() - 2) : unit;
    }
  };

  // `unit` gives the dimension, and is the one that editors show: "" for a pure number, and `any_unit` for no check.

  static constexpr const char* any_unit = nullptr;
  static Key number(const char* name, const char* label, const char* unit = "");
  static Key whole(const char* name, const char* label, int least, int most);
  /// A number that may change with time.
  static Key signal(const char* name, const char* label, const char* unit = "");
  /// A point of the plane, which editors show and move with its body.
  static Key place(const char* name, const char* label);
  static Key text(const char* name, const char* label);
  /// The name of an entry in a section of the scene, such as "bodies".
  static Key reference(const char* name, const char* label, const char* section);
  /// The first word is the default.
  static Key choice(const char* name, const char* label, Words words);
  /// False by default.
  static Key flag(const char* name, const char* label);
  /// `type_name` is that of its struct.
  static Key object(const char* name, const char* label, const char* type_name, std::vector<Key> members);
  /// An object whose keys are the users' names for its entries.
  static Key table(const char* name, const char* label, Key entry);
  /// One kind of a tagged union, with the keys that only it has.
  static Key form(std::string_view name, std::string_view help, std::vector<Key> members);

  // A key is required until it has a default.

  Key&& by_default(double value);
  /// For a default that is worked out, such as "as built".
  Key&& otherwise(const char* words_for_it);
  Key&& optional() { return otherwise(""); }

  /// Makes it a list of that many, or of any number. Called again, it makes a list of those.
  Key&& list(int length = 0);
  Key&& pair() { return list(2); }
  Key&& above(double value);
  Key&& at_least(double value);
  Key&& below(double value);
  Key&& at_most(double value);
  /// Its unit in a scene that gives a depth.
  Key&& with_depth(const char* other_unit);

  Key&& needs(const char* other);
  Key&& excludes(const char* other);
  Key&& only_with(const char* choice_key, Words choice_words);
  /// Of an object: it has exactly one of these keys.
  Key&& one_of(Words keys);
  /// Of an object: makes it a tagged union. The tag follows its name, and each form's keys follow the required ones.
  Key&& tagged(const char* tag_key, std::vector<Key> its_forms);

  /// A sentence for the schema, the headers and the inspector.
  Key&& about(const char* sentence);
  /// Editors fold it away until it has a value.
  Key&& rare();
  /// What editors first give it, as JSON.
  Key&& example(const char* json);
  /// What editors should take it for, where its type does not say, such as "direction". docs/web.md lists the roles.
  Key&& in_role(const char* its_role);

  /// Null if it has none of that name.
  [[nodiscard]] const Key* member(std::string_view member_name) const;
  [[nodiscard]] bool is_numeric() const { return type == Type::number || type == Type::whole || type == Type::signal; }
  [[nodiscard]] bool is_required() const { return !fallback && !fallback_words; }

  Type type = Type::number;
  std::string_view name;
  std::string_view label;
  std::string_view help;
  std::string_view role;
  std::string_view type_name;
  std::string_view first_value;
  std::optional<std::string_view> unit;
  std::string_view unit_with_depth;
  std::vector<int> lengths;  ///< of the lists that it is, outermost first; 0 for any
  std::optional<double> fallback;
  std::optional<std::string_view> fallback_words;
  std::optional<Bound> least;
  std::optional<Bound> most;
  bool is_rare = false;
  Words words;  ///< of a choice; of a reference, the types of entry that it may name, if not all
  Words needed;
  Words excluded;
  Words alternatives;
  Condition condition;
  Reading reading;
  std::string_view tag;
  std::vector<Key>
      members;             ///< of a union, those of all its forms; of a table, its entry; of a number, its long form's
  std::vector<Key> forms;  ///< each with all of its members
};

/// The whole format. It is put together in model/settings.cpp.
const Key& scene_format();

}  // namespace pliant::core
