#include "scene/units.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "math/elementary.hpp"
#include "pliant/error.hpp"
#include "scene/document.hpp"
#include "scene/typography.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

namespace si {
constexpr Dimension metre{{1}};
constexpr Dimension kilogram{{0, 1}};
constexpr Dimension ampere{{0, 0, 1}};
constexpr Dimension second{{0, 0, 0, 1}};
constexpr Dimension radian{{0, 0, 0, 0, 1}};
constexpr Dimension volume = metre.times(metre, 2);
constexpr Dimension hertz = Dimension().times(second, -1);
constexpr Dimension spin = radian.times(hertz);
constexpr Dimension newton = kilogram.times(metre).times(second, -2);
constexpr Dimension pascal = newton.times(metre, -2);
constexpr Dimension viscosity = pascal.times(second);
constexpr Dimension joule = newton.times(metre);
constexpr Dimension watt = joule.times(hertz);
constexpr Dimension tesla = newton.times(metre, -1).times(ampere, -1);
}  // namespace si

struct NamedUnit {
  std::string_view symbol;
  const Dimension* dimension;
  int power_of_ten = 0;
  double factor = 1;
};

constexpr Dimension pure;
constexpr double standard_gravity = 9.80665;
constexpr double pound = 0.45359237;
constexpr double pound_force = pound * standard_gravity;
constexpr double inch = 0.0254;

// Prefixes are not free to combine, since a slip of the case, as in "Mm" or "Ms", should be an error.
// clang-format off
constexpr NamedUnit named_units[] = {
    {"nm", &si::metre, -9}, {"um", &si::metre, -6}, {"mm", &si::metre, -3}, {"cm", &si::metre, -2}, {"m", &si::metre},
    {"km", &si::metre, 3}, {"in", &si::metre, 0, inch}, {"ft", &si::metre, 0, 12 * inch},
    {"mg", &si::kilogram, -6}, {"g", &si::kilogram, -3}, {"kg", &si::kilogram}, {"lb", &si::kilogram, 0, pound},
    {"us", &si::second, -6}, {"ms", &si::second, -3}, {"s", &si::second}, {"min", &si::second, 0, 60},
    {"Hz", &si::hertz}, {"kHz", &si::hertz, 3}, {"rpm", &si::spin, 0, pi / 30},
    {"mrad", &si::radian, -3}, {"rad", &si::radian}, {"deg", &si::radian, 0, pi / 180},
    {"uL", &si::volume, -9}, {"mL", &si::volume, -6}, {"ml", &si::volume, -6}, {"cc", &si::volume, -6}, {"L", &si::volume, -3},
    {"uN", &si::newton, -6}, {"mN", &si::newton, -3}, {"N", &si::newton}, {"kN", &si::newton, 3}, {"MN", &si::newton, 6},
    {"gf", &si::newton, -3, standard_gravity}, {"kgf", &si::newton, 0, standard_gravity}, {"lbf", &si::newton, 0, pound_force},
    {"Pa", &si::pascal}, {"hPa", &si::pascal, 2}, {"kPa", &si::pascal, 3}, {"MPa", &si::pascal, 6}, {"GPa", &si::pascal, 9},
    {"mPa", &si::pascal, -3}, {"mbar", &si::pascal, 2}, {"bar", &si::pascal, 5}, {"atm", &si::pascal, 0, 101325},
    {"psi", &si::pascal, 0, pound_force / (inch * inch)}, {"mmHg", &si::pascal, 0, 133.322387415}, {"cP", &si::viscosity, -3},
    {"uJ", &si::joule, -6}, {"mJ", &si::joule, -3}, {"J", &si::joule}, {"uW", &si::watt, -6}, {"mW", &si::watt, -3}, {"W", &si::watt},
    {"Nmm", &si::joule, -3}, {"mNm", &si::joule, -3}, {"Nm", &si::joule},
    {"A", &si::ampere}, {"kA", &si::ampere, 3}, {"uT", &si::tesla, -6}, {"mT", &si::tesla, -3}, {"T", &si::tesla},
    {"%", &pure, -2}};
// clang-format on

struct Quantity {
  std::string_view name;
  std::string_view symbol;
  Dimension dimension;
  std::array<const char*, 4> multiples{};
};

/// Of those with one dimension, the first names it.
constexpr Quantity quantities[] = {
    {"a length", "m", si::metre, {"µm", "mm", "m"}},
    {"an area", "m²", si::metre.times(si::metre), {"mm²", "m²"}},
    {"a volume", "m³", si::volume, {"µL", "mL", "L", "m³"}},
    {"a mass", "kg", si::kilogram, {"mg", "g", "kg"}},
    {"a density", "kg/m³", si::kilogram.times(si::volume, -1)},
    {"a time", "s", si::second, {"ms", "s"}},
    {"a frequency", "1/s", si::hertz},
    {"a speed", "m/s", si::metre.times(si::hertz), {"mm/s", "m/s"}},
    {"an acceleration", "m/s²", si::metre.times(si::hertz, 2)},
    {"an angle", "rad", si::radian, {"°"}},
    {"an angular speed", "rad/s", si::spin},
    {"a force", "N", si::newton, {"µN", "mN", "N", "kN"}},
    {"a force per length", "N/m", si::newton.times(si::metre, -1), {"N/m", "kN/m"}},
    {"a pressure", "Pa", si::pascal, {"Pa", "kPa", "MPa", "GPa"}},
    {"a viscosity", "Pa s", si::viscosity},
    {"a resistance to flow", "Pa s/m³", si::viscosity.times(si::volume, -1), {"Pa s/mL", "kPa s/mL"}},
    {"a slice's resistance to flow", "Pa s/m²", si::viscosity.times(si::metre, -2)},
    {"a torque", "N m", si::joule, {"N mm", "N m"}},
    {"an energy", "J", si::joule, {"µJ", "mJ", "J"}},
    {"an energy per length", "J/m", si::newton, {"µJ/m", "mJ/m", "J/m"}},
    {"a power", "W", si::watt, {"µW", "mW", "W"}},
    {"a power per length", "W/m", si::watt.times(si::metre, -1), {"µW/m", "mW/m", "W/m"}},
    {"a torque per angle", "N m/rad", si::joule.times(si::radian, -1)},
    {"a force per angle", "N/rad", si::newton.times(si::radian, -1)},
    {"a magnetic field", "T", si::tesla, {"mT", "T"}},
    {"a magnetization", "A/m", si::ampere.times(si::metre, -1), {"A/m", "kA/m"}},
};

const Quantity* quantity_of(const Dimension& dimension) {
  const auto has_it = [&](const Quantity& quantity) { return quantity.dimension == dimension; };
  const Quantity* found = std::find_if(std::begin(quantities), std::end(quantities), has_it);
  return found == std::end(quantities) ? nullptr : found;
}

const NamedUnit* unit_named(std::string_view symbol) {
  const auto has_it = [&](const NamedUnit& unit) { return unit.symbol == symbol; };
  const NamedUnit* found = std::find_if(std::begin(named_units), std::end(named_units), has_it);
  return found == std::end(named_units) ? nullptr : found;
}

constexpr std::string_view word_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ%_.0123456789";
constexpr std::string_view unit_letters = word_characters.substr(0, 52);

std::string_view take_all(std::string_view& text, std::string_view characters) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(taken.size());
  return taken;
}

bool skip_spaces(std::string_view& text) { return !take_all(text, " \t\r\n").empty(); }

bool take_one(std::string_view& text, char wanted) {
  const bool has_it = text.starts_with(wanted);
  text.remove_prefix(has_it ? 1 : 0);
  return has_it;
}

/// A dot ends it, as in "Pa.s", unless it is in a name such as "m.x".
std::string_view take_word(std::string_view& text, const IsName& is_name) {
  const std::string_view whole = text.substr(0, text.find_first_not_of(word_characters));
  const std::string_view word = is_name(whole) ? whole : whole.substr(0, whole.find('.'));
  text.remove_prefix(word.size());
  return word;
}

/// "^2", "^-1" or "^(-1)". It leaves any other power, and gives 1.
int take_power(std::string_view& text) {
  std::string_view rest = text;
  skip_spaces(rest);
  if (!take_one(rest, '^')) return 1;
  skip_spaces(rest);
  const bool has_bracket = take_one(rest, '(');
  const int sign = take_one(rest, '-') ? -1 : 1;
  const std::string_view digits = take_all(rest, word_characters);
  if (digits.size() != 1 || digits < "1" || digits > "9" || (has_bracket && !take_one(rest, ')'))) return 1;
  text = rest;
  return sign * (digits[0] - '0');
}

Unit times(Unit unit, const NamedUnit& other, int power) {
  unit.dimension = unit.dimension.times(*other.dimension, power);
  unit.power_of_ten += power * other.power_of_ten;
  for (int i = 0; i < power; ++i) unit.factor *= other.factor;
  for (int i = 0; i > power; --i) unit.factor /= other.factor;
  return unit;
}

/// The symbol that a word differs from only in case, or else the word.
std::string_view in_proper_case(std::string_view word) {
  const bool may_be_mega = word.size() == 2 && word[0] == 'M' && word != "MM" && word != "MS" && word != "MT";
  if (unit_named(word) != nullptr || may_be_mega || word == "NM") return word;
  const auto is_same_letter = [](char a, char b) { return (a | 0x20) == (b | 0x20); };
  for (const NamedUnit& unit : named_units) {
    if (std::equal(word.begin(), word.end(), unit.symbol.begin(), unit.symbol.end(), is_same_letter))
      return unit.symbol;
  }
  return word;
}

std::string shortest_numeral(double value) {
  Json number = value;
  make_writable(number, "");
  return number.dump();
}

}  // namespace

std::string si_symbol(const Dimension& dimension) {
  if (const Quantity* quantity = quantity_of(dimension)) return std::string(quantity->symbol);
  constexpr const char* bases[] = {"m", "kg", "A", "s", "rad"};
  std::string symbol;
  for (int i = 0; i < Dimension::bases; ++i) {
    const double power = dimension.powers[i];
    if (power == 0) continue;
    symbol.append(symbol.empty() ? "" : " ").append(bases[i]).append(power == 1 ? "" : "^" + number_text(power));
  }
  return symbol;
}

std::string describe(const Dimension& dimension) {
  if (dimension == pure) return "a pure number";
  const Quantity* quantity = quantity_of(dimension);
  return quantity != nullptr ? std::string(quantity->name) + " (" + si_symbol(dimension) + ")"
                             : "a quantity in " + si_symbol(dimension);
}

double Unit::in_si(std::string_view numeral) const {
  const auto parse = [](std::string_view text) {
    double number = 0;
    fast_float::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), number);
    return number;
  };
  const std::size_t e = numeral.find_first_of("eE");
  const double exponent = e == numeral.npos ? 0 : clamp(parse(numeral.substr(e + 1)), -1e6, 1e6);
  return factor *
         parse(std::string(numeral.substr(0, e)) + "e" + std::to_string(power_of_ten + static_cast<int>(exponent)));
}

std::string in_ascii(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> spellings[] = {
      {"\u00b5", "u"}, {"\u03bc", "u"}, {"°", "deg"}, {"⁻¹", "^-1"},   {"⁻²", "^-2"},  {"⁻³", "^-3"},
      {"²", "^2"},     {"³", "^3"},     {"×", "*"},   {"\u00b7", "*"}, {"\u22c5", "*"}};
  std::string plain = normalise_typography(std::string(text));
  for (const auto& [typeset, ascii] : spellings) {
    for (auto at = plain.find(typeset); at != std::string::npos; at = plain.find(typeset, at)) {
      plain.replace(at, typeset.size(), ascii);
    }
  }
  return plain;
}

std::optional<Unit> take_unit(std::string_view& text, const IsName& is_name) {
  std::optional<Unit> unit;
  for (std::string_view rest = text;; text = rest) {
    bool is_spaced = skip_spaces(rest);
    if (!unit && rest.starts_with("1/")) rest.remove_prefix(1);
    const bool divides = take_one(rest, '/');
    const bool has_operator = divides || (unit && (take_one(rest, '*') || take_one(rest, '.')));
    is_spaced = skip_spaces(rest) || is_spaced;

    const std::string_view word = take_word(rest, is_name);
    const bool has_digit = word.ends_with('2') || word.ends_with('3');  // as in "kg/m3"
    const NamedUnit* named = unit_named(word.substr(0, word.size() - (has_digit ? 1 : 0)));
    std::string_view after = rest;
    skip_spaces(after);
    if (named == nullptr || after.starts_with('(')) return unit;
    const int power = has_digit ? word.back() - '0' : take_power(rest);
    const Unit longer = times(unit.value_or(Unit()), *named, divides ? -power : power);

    const bool is_attached = unit && !is_spaced;
    const bool is_known = quantity_of(longer.dimension) != nullptr;
    if (has_operator && !(is_name(word) ? is_attached && is_known : is_attached || is_known)) return unit;
    // Viscosities come in mPa s, but a modulus in mPa is a slip for MPa.
    if (named->symbol == "mPa" && !after.starts_with('s') && !after.starts_with("*s") && !after.starts_with(".s"))
      return unit;
    unit = longer;
  }
}

std::optional<Unit> find_unit(std::string_view text) {
  const std::string ascii = in_ascii(text);
  std::string_view rest = ascii;
  const std::optional<Unit> unit = take_unit(rest, [](std::string_view) { return false; });
  return rest.empty() ? std::optional(unit.value_or(Unit())) : std::nullopt;
}

Unit read_unit(std::string_view text) {
  if (const std::optional<Unit> unit = find_unit(text)) return *unit;
  throw InputError("this " + unknown_unit(text));
}

std::string unknown_unit(std::string_view text) {
  Words known;
  for (const NamedUnit& unit : named_units) {
    if (unit.symbol != "mPa") known.push_back(unit.symbol);
  }
  // Most pairs of short units are one letter apart, so for those only a slip of the case is a likely cause.
  const std::string hint =
      text.size() > 3 || text == "mPa" || in_proper_case(text) != text ? suggestion(text, known) : "";
  return "has the unknown unit " + in_quotes(text) + "." + (hint.empty() ? " A number without a unit is in SI." : hint);
}

std::string canonical_unit(std::string_view written) {
  std::string typed = normalise_typography(std::string(written));
  if (typed.ends_with('.')) typed.pop_back();
  if (typed == "\u039cM") return "\u00b5m";  // in capitals, with a Greek mu
  // One letter alone is too little to go by.
  for (std::size_t at = 0; typed.size() > 1 && (at = typed.find_first_of(unit_letters, at)) != typed.npos;) {
    const std::string word = typed.substr(at, typed.find_first_not_of(unit_letters, at) - at);
    typed.replace(at, word.size(), in_proper_case(word));
    at += word.size();
  }
  return find_unit(typed) ? typed : std::string(written);
}

std::string with_unit(double value, std::string_view unit) {
  const Unit own = read_unit(unit);
  // The quotient may be a rounding away from the numeral that was meant.
  const double amount = value / own.in_si("1");
  std::string best;
  for (const double near : {amount, std::nextafter(amount, -infinity), std::nextafter(amount, infinity)}) {
    const std::string numeral = shortest_numeral(is_finite(near) ? near : 0);
    if (own.in_si(numeral) == value && (best.empty() || numeral.size() < best.size())) best = numeral;
  }
  if (!best.empty()) return best + " " + std::string(unit);
  return shortest_numeral(value) + (own.dimension == pure ? " * 100 %" : " " + si_symbol(own.dimension));
}

std::vector<Multiple> multiples_of(std::string_view unit) {
  const std::optional<Unit> own = find_unit(unit);
  for (const Quantity& quantity : quantities) {
    if (!own || quantity.dimension != own->dimension) continue;
    std::vector<Multiple> multiples;
    bool is_among_them = quantity.symbol == unit;
    for (const char* symbol : quantity.multiples) {
      if (symbol == nullptr) break;
      multiples.push_back({symbol, read_unit(symbol).in_si("1")});
      is_among_them = is_among_them || in_ascii(symbol) == in_ascii(unit);
    }
    if (is_among_them && !multiples.empty()) return multiples;
  }
  return {{std::string(unit), own.value_or(Unit()).in_si("1")}};
}

Multiple fitting_multiple(std::string_view unit, double magnitude) {
  const std::vector<Multiple> multiples = multiples_of(unit);
  const Multiple* chosen = multiples.data();
  for (const Multiple& multiple : multiples) {
    if (magnitude == 0 ? multiple.symbol == unit : multiple.size <= magnitude * (1 + 1e-9)) chosen = &multiple;
  }
  return *chosen;
}

std::vector<std::string_view> units_with_multiples() {
  std::vector<std::string_view> symbols;
  for (const Quantity& quantity : quantities) {
    if (quantity.multiples[0] != nullptr) symbols.push_back(quantity.symbol);
  }
  return symbols;
}

}  // namespace pliant::core
