#include "study/heading.hpp"

#include "scene/wording.hpp"

namespace pliant::study {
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

Heading read_heading(std::string_view text, const std::vector<Parameter>& parameters) {
  text = trim(text);
  if (text.starts_with('#')) text.remove_prefix(1);  // as NumPy writes a header
  if (auto matches = matches_of(text, parameters); !matches.empty()) return {std::move(matches)};

  // Brackets hold a unit, known or not, so that "P (psi)" is refused rather than taken for a label.
  if (const std::size_t open = text.find_first_of("([");
      open != text.npos && text.find_last_of(")]") == text.size() - 1) {
    const std::string_view unit = trim(text.substr(open + 1, text.size() - open - 2));
    return {matches_of(text.substr(0, open), parameters), std::string(unit == "-" || unit == "1" ? "" : unit)};
  }
  for (const std::string_view joint : {" in ", "/", ",", " ", "_"}) {
    for (std::size_t at = text.find(joint); at != text.npos; at = text.find(joint, at + 1)) {
      const std::string_view unit = trim(text.substr(at + joint.size()));
      if (!si_unit(unit)) continue;
      auto matches = matches_of(text.substr(0, at), parameters);
      if (!matches.empty()) return {std::move(matches), std::string(unit)};
    }
  }
  return {};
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

}  // namespace pliant::study
