// Opens a scene of format 1. Nothing else knows of that format.
//
// There a unit was only a factor on the number before it: "10 mm^2" was (10 mm)², and "5 mm" would do for a modulus. A
// parameter's number was SI whatever its "unit". What would now mean something else, or be refused, is rewritten.

#include <fast_float/fast_float.h>

#include <algorithm>
#include <tuple>

#include "scene/document.hpp"
#include "scene/parameters.hpp"

namespace pliant::core {
namespace {

bool is_among(std::string_view word, const Words& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// With brackets round each number that has a unit, which gives format 1's meaning in format 2's grammar. Nothing if
/// format 1 would have refused a unit.
std::optional<std::string> bracketed(std::string_view written) {
  const auto holds = [&](std::string_view part) { return written.find(part) != written.npos; };
  const Words later = {"²", "³", "⁻", "×", "\u00b7", "\u22c5", "%"};
  if (std::any_of(later.begin(), later.end(), holds)) return std::nullopt;
  constexpr std::string_view in_words = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.0123456789";
  constexpr std::string_view letters = in_words.substr(0, in_words.find('.'));
  const std::string text = in_ascii(written);
  const auto end_of_word = [&](std::size_t at) { return min(text.find_first_not_of(in_words, at), text.size()); };
  std::string result;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    double number = 0;
    const bool is_numeral = in_words.find(text[at], letters.size()) != text.npos;
    end = is_numeral ? fast_float::from_chars(&text[at], text.data() + text.size(), number).ptr - text.data()
                     : end_of_word(at);
    end = max(end, at + 1);
    const std::size_t unit = text.find_first_not_of(" \t\r\n", end);
    if (!is_numeral || unit == text.npos || letters.find(text[unit]) == text.npos) {
      result += text.substr(at, end - at);
      continue;
    }
    end = end_of_word(unit);
    const Words units = {"um", "mm", "cm", "m", "ms", "s", "Pa", "kPa", "MPa", "GPa", "rad", "deg", "mT"};
    if (!is_among(text.substr(unit, end - unit), units)) return std::nullopt;
    result += "(" + text.substr(at, end - at) + ")";
  }
  return result;
}

/// Format 1 converted a parameter for display only if it knew the unit. Any other was a caption to the SI number.
void migrate_caption(const std::string& name, Json& slider) {
  if (!slider.contains("unit") || !slider["unit"].is_string()) return;
  const std::string unit = canonical_unit(slider["unit"].get_ref<const std::string&>());
  const Words converted = {"um",  "mm", "cm",   "mm^2", "mm/s", "ms", "kPa",  "MPa",  "GPa",
                           "deg", "mT", "kN/m", "uN",   "mN",   "kN", "N mm", "kA/m", "%"};
  if (const auto known = find_unit(unit); known && (known->is_si() || is_among(in_ascii(unit), converted))) return;
  const bool has_label = slider.contains("label") && slider["label"].is_string();
  slider["label"] = (has_label ? slider["label"].get<std::string>() : name) + " (" + unit + ")";
  slider.erase("unit");
}

bool has_text(const Json& json) {
  return json.is_string() || (json.is_structured() && std::any_of(json.begin(), json.end(), has_text));
}

class Migration {
 public:
  Migration(const Scene& scene, std::vector<std::string>& warnings) : root_(scene, scope_), warnings_(warnings) {}

  void run() {
    declare_names(root_, scope_);
    int index = 0;
    for (const std::string_view name : root_["parameters"].keys()) {
      ParameterEntry entry(root_["parameters"][name]);
      for (const char* key : {"value", "min", "max"}) {
        rewrite(entry[key], [&] { entry.check(key); });
        if (std::string_view(key) == "value") attempt([&] { entry.declare(index, scope_); });
      }
      ++index;
    }
    for (const std::string_view name : root_["signals"].keys()) migrate_signal(name, root_["signals"][name]);
    for (const std::string_view key : root_.keys()) {
      if (key != "parameters" && key != "signals") visit(root_[key]);
    }
  }

 private:
  /// Mistakes that format 1 had too are left for compile() to report.
  static bool attempt(const auto& action) {
    try {
      action();
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  void migrate_signal(std::string_view name, const Value& signal) {
    visit(signal);
    if (attempt([&] { declare_signal(name, signal, scope_); }) || !signal.is_object()) return;
    // Its keyframes are of different dimensions, so only those of none can stay as they are.
    visit(signal.measured_in(""));
    attempt([&] { declare_signal(name, signal, scope_); });
  }

  void visit(const Value& value) {
    if (!value || !has_text(value.json())) return;
    if (value.is_object()) {
      for (const std::string_view key : value.keys()) visit(value[key]);
    } else if (value.is_list()) {
      for (int i = 0; i < value.size(); ++i) visit(value[i]);
    } else if (value.key().is_numeric()) {
      rewrite(value, [&] { std::ignore = value.expression(); });
    }
  }

  /// Takes the plainest spelling that passes the check and gives the program that format 1 gave.
  void rewrite(const Value& value, const auto& check) {
    if (!value || !value.json().is_string()) return;
    // The document is this migration's own, and changing a string moves nothing in it.
    auto& text = const_cast<Json&>(value.json()).get_ref<std::string&>();
    const std::string written = text;
    const std::optional<std::string> faithful = bracketed(written);
    Program meant;
    text = "si(" + faithful.value_or("") + ")";
    if (attempt([&] { meant = value.expression().code; })) {
      for (const std::string& spelling : {written, *faithful, "si(" + written + ")", std::string(text)}) {
        text = spelling;
        if (!attempt(check) || value.expression().code != meant) continue;
        if (text == written) return;
        warnings_.push_back(value.path() + ": " + in_quotes(written) + " is kept as format 1 read it, " +
                            in_quotes(text) + ". Check its units.");
        return;
      }
    }
    text = written;
  }

  Scope scope_;
  Value root_;
  std::vector<std::string>& warnings_;
};

}  // namespace

void migrate_from_format_1(const Scene& scene, Scene::Document& document) {
  Json& root = document.root;
  root["pliant"] = 2;
  const auto for_each_parameter = [&](const auto& migrate) {
    if (!root.contains("parameters") || !root["parameters"].is_object()) return;
    for (auto& [name, entry] : root["parameters"].get_ref<Json::object_t&>()) {
      if (!name.starts_with("x-")) migrate(name, entry);
    }
  };
  for_each_parameter(migrate_caption);
  try {
    Migration(scene, document.file_warnings).run();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): compile() reports it, as format 1 did
  }
  // Last, since this writes format 2.
  for_each_parameter([](const std::string& /*name*/, Json& entry) {
    for (const char* key : {"value", "min", "max"}) write_with_unit(entry, key);
  });
}

}  // namespace pliant::core
