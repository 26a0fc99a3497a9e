#include "tables/heading.hpp"

#include <algorithm>

#include "scene/typography.hpp"
#include "scene/wording.hpp"

namespace pliant::tables {
namespace {

std::vector<const Parameter*> matches_of(std::string_view name, const std::vector<Parameter>& parameters) {
  const std::string letters = folded(name);
  std::vector<const Parameter*> matches;
  for (const Parameter& parameter : parameters) {
    if (parameter.name == trim(name)) return {&parameter};
    if (!letters.empty() && folded(parameter.name) == letters) matches.push_back(&parameter);
  }
  return matches;
}

/// With Greek and Cyrillic letters as the Latin ones that they look like, or as the names that scenes give them.
std::string in_latin(std::string_view heading) {
  constexpr std::pair<std::string_view, std::string_view> letters[] = {
      {"\u0391", "A"}, {"\u0392", "B"}, {"\u0395", "E"}, {"\u0397", "H"},  {"\u039a", "K"},  {"\u039c", "M"},
      {"\u03a1", "P"}, {"\u03a4", "T"}, {"\u0410", "A"}, {"\u0412", "B"},  {"\u0415", "E"},  {"\u041d", "H"},
      {"\u041a", "K"}, {"\u041c", "M"}, {"\u0420", "P"}, {"\u0422", "T"},  {"\u0421", "C"},  {"α", "alpha"},
      {"β", "beta"},   {"θ", "theta"},  {"λ", "lambda"}, {"\u03bc", "mu"}, {"\u00b5", "mu"}, {"ν", "nu"},
      {"ρ", "rho"},    {"φ", "phi"},    {"ω", "omega"}};
  std::string text = core::normalise_typography(std::string(heading));
  for (const auto& [other, latin] : letters) {
    for (std::size_t at = 0; (at = text.find(other, at)) != text.npos;) text.replace(at, other.size(), latin);
  }
  return text;
}

/// Its runs of letters and digits, each between spaces, so that a search finds only whole words.
std::string spaced_words(std::string_view text, bool lower_case) {
  std::string words = " ";
  for (const char letter : text) {
    const bool is_capital = letter >= 'A' && letter <= 'Z';
    if (is_capital || (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      words += is_capital && lower_case ? static_cast<char>(letter - 'A' + 'a') : letter;
    } else if (words.back() != ' ') {
      words += ' ';
    }
  }
  return words.back() == ' ' ? words : words + ' ';
}

/// Edit distance of at most 1 (Damerau 1964): one letter is wrong, missing or extra, or two are transposed.
bool is_one_edit_from(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty() && a.front() == b.front()) a = a.substr(1), b = b.substr(1);
  while (!a.empty() && !b.empty() && a.back() == b.back()) a.remove_suffix(1), b.remove_suffix(1);
  return std::max(a.size(), b.size()) <= 1 || (a.size() == 2 && b == std::string{a[1], a[0]});
}

/// Words for what scenes usually name by a symbol.
constexpr std::pair<std::string_view, std::string_view> symbol_words[] = {{"E", " modulus "},   {"E", " young "},
                                                                          {"nu", " poisson "},  {"mu", " friction "},
                                                                          {"rho", " density "}, {"density", " rho "}};

/// Whether it ends as "Load case", "Stroke no." or "Hole #" does, whose numbers only tell things apart.
bool is_identifier(std::string_view heading) {
  const core::Words endings = {" case ", " group ", " id ", " index ", " name ", " no ", " nr ", " number "};
  const std::string words = spaced_words(heading, true);
  return trim(heading).ends_with('#') ||
         std::any_of(endings.begin(), endings.end(), [&](std::string_view ending) { return words.ends_with(ending); });
}

/// What a label says is measured: "Ground friction" is a friction, and "Stiffness of the layer" a stiffness.
std::string quantity_in(const std::string& label) {
  std::string words = spaced_words(label.substr(0, label.find_first_of(",([")), true);
  for (const std::string_view joint : {" at ", " between ", " for ", " in ", " of ", " on ", " to ", " with "}) {
    if (const std::size_t at = words.find(joint); at != words.npos) words.resize(at + 1);
  }
  return words;
}

/// `heading` is without its unit.
bool hints_at(const std::string& heading, const Parameter& parameter) {
  // Among other words, case tells "T" from "t".
  const bool is_long = parameter.name.size() >= 3;
  const std::string words = spaced_words(heading, true);
  const std::string name = spaced_words(parameter.name, true);
  if (words == name || spaced_words(heading, is_long).find(spaced_words(parameter.name, is_long)) != words.npos)
    return true;
  for (const auto& [symbol, word] : symbol_words) {
    if (parameter.name == symbol && words.find(word) != words.npos) return true;
  }
  const std::string letters = folded(heading);
  if (!letters.empty() && letters == folded(in_latin(parameter.label))) return true;
  if (letters.size() >= 4 && words.size() >= 6 && quantity_in(parameter.label).ends_with(words)) return true;
  const core::Words usual_labels = {"case", "date", "name", "note", "rank", "run",
                                    "seed", "step", "test", "time", "trial"};
  // With one letter changed, a short word is usually another word: "fail" is no typo for "tail".
  const std::string own = folded(parameter.name);
  const std::size_t longer = std::max(letters.size(), own.size());
  const bool is_telling =
      longer > 4 ||
      (longer == 4 && (letters.size() != own.size() || std::is_permutation(own.begin(), own.end(), letters.begin())));
  return is_telling && is_one_edit_from(letters, own) &&
         std::find(usual_labels.begin(), usual_labels.end(), letters) == usual_labels.end();
}

}  // namespace

std::string folded(std::string_view name) {
  std::string letters;
  for (name = trim(name); !name.empty(); name = trim(name.substr(1))) {
    const char letter = name[0];
    if (letter == '_' || letter == '-') continue;
    letters += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return letters;
}

Heading read_heading(std::string_view written, const std::vector<Parameter>& parameters) {
  const std::string typed = core::normalise_typography(std::string(written));
  std::string_view text = trim(typed);
  if (text.starts_with('#')) text.remove_prefix(1);  // as NumPy writes a header
  if (auto matches = matches_of(text, parameters); !matches.empty()) return {std::move(matches)};

  // Brackets hold a unit, known or not, so that "P (psi)" is refused rather than taken for a label.
  if (const std::size_t open = text.find_first_of("([{<");
      open != text.npos && text.find_last_of(")]}>") == text.size() - 1) {
    std::string_view unit = trim(text.substr(open + 1, text.size() - open - 2));
    if (unit.starts_with("in ")) unit = trim(unit.substr(3));
    return {matches_of(text.substr(0, open), parameters), core::canonical_unit(unit == "-" || unit == "1" ? "" : unit)};
  }
  for (const std::string_view joint : {" in ", "/", ",", ":", " ", "_", "-"}) {
    for (std::size_t at = text.find(joint); at != text.npos; at = text.find(joint, at + 1)) {
      const std::string unit = core::canonical_unit(trim(text.substr(at + joint.size())));
      if (!is_unit(unit) || unit == "in" || unit == "min") continue;  // "P_in" and "P_min" are other pressures
      auto matches = matches_of(text.substr(0, at), parameters);
      if (!matches.empty()) return {std::move(matches), unit};
    }
  }
  return {};
}

const Parameter* parameter_hinted_at(std::string_view heading, const std::vector<Parameter>& parameters) {
  if (folded(heading).ends_with("label") || is_identifier(heading)) return nullptr;
  std::string text = in_latin(heading);
  // Brackets hold a unit, or else perhaps the name, as in "Modulus (E)".
  std::string bracketed;
  if (const std::size_t open = text.find_first_of("([", 1); open != text.npos) {
    bracketed = trim(std::string_view(text).substr(open + 1, text.find_first_of(")]", open) - open - 1));
    text.resize(open);
  }
  const auto found = std::find_if(parameters.begin(), parameters.end(), [&](const Parameter& parameter) {
    return hints_at(text, parameter) || (bracketed == parameter.name && !is_unit(bracketed));
  });
  return found == parameters.end() ? nullptr : &*found;
}

std::string suggest_parameter(std::string_view heading, const std::vector<Parameter>& parameters) {
  heading = trim(heading.substr(0, heading.find_first_of("([")));
  core::Words names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  if (std::string hint = core::suggestion(heading, names); !hint.empty()) return hint;

  const std::string letters = folded(heading);
  const std::string_view first_word = heading.substr(0, heading.find_first_of(" _"));
  for (const Parameter& parameter : parameters) {
    const bool in_label = letters.size() >= 4 && folded(parameter.label).find(letters) != std::string::npos;
    if (in_label || first_word == parameter.name) return core::suggestion(parameter.name, {parameter.name});
  }
  return "";
}

}  // namespace pliant::tables
