#include "tables/numeral.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "scene/typography.hpp"
#include "scene/wording.hpp"
#include "tables/units.hpp"

namespace pliant::tables {
namespace {

bool digit_at(std::string_view text, std::size_t i) { return i < text.size() && text[i] >= '0' && text[i] <= '9'; }

/// The length of whichever prefix the text has, or 0.
std::size_t prefix_length(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (text.starts_with(prefix)) return prefix.size();
  }
  return 0;
}

std::string take_sign(std::string_view& text) {
  const std::size_t minus = prefix_length(text, {"-", "\u2013"});
  text.remove_prefix(minus + prefix_length(text, {"+"}));
  return minus > 0 ? "-" : "";
}

std::string take_digits(std::string_view& text) {
  std::string digits;
  while (true) {
    const std::size_t gap = prefix_length(text, {" ", "'", "\u2019"});
    if (digit_at(text, 0) || text.starts_with('.') || text.starts_with(',')) {
      digits += text[0];
      text.remove_prefix(1);
    } else if (gap > 0 && digit_at(text, gap)) {
      digits += ' ';
      text.remove_prefix(gap);
    } else {
      return digits;
    }
  }
}

std::string take_exponent(std::string_view& text) {
  if (prefix_length(text, {"e", "E"}) == 0) return "";
  std::string_view rest = text.substr(1);
  std::string exponent = "e" + take_sign(rest);
  if (!digit_at(rest, 0)) return "";
  for (; digit_at(rest, 0); rest.remove_prefix(1)) exponent += rest[0];
  text = rest;
  return exponent;
}

/// One to three digits, not starting with 0, and then threes that one kind of mark sets apart.
bool is_in_thousands(std::string_view whole) {
  const std::size_t first = whole.find_first_of("., ");
  if (first == whole.npos) return true;
  if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0) return false;
  for (std::size_t i = first; i < whole.size(); ++i) {
    if ((i - first) % 4 == 0 ? whole[i] != whole[first] : !digit_at(whole, i)) return false;
  }
  return true;
}

}  // namespace

std::optional<Numeral> split_numeral(std::string_view written) {
  const std::string typed = core::normalise_typography(std::string(written));
  std::string_view text = trim(typed);
  if (text.starts_with('\'')) text.remove_prefix(1);  // a spreadsheet's mark of a number kept as text
  Numeral numeral;
  numeral.sign = take_sign(text);
  if (!digit_at(text, prefix_length(text, {".", ","}))) return std::nullopt;
  numeral.digits = take_digits(text);
  numeral.exponent = take_exponent(text);
  numeral.unit = core::canonical_unit(trim(text));
  return numeral;
}

bool reads_with(const Numeral& numeral, char decimal_mark) {
  const std::string_view digits = numeral.digits;
  const std::size_t mark = std::min(digits.find(decimal_mark), digits.size());
  const std::string_view whole = digits.substr(0, mark);
  if (!numeral.exponent.empty() && whole.find_first_of("., ") != whole.npos) return false;
  return is_in_thousands(whole) && digits.find_first_of("., ", mark + 1) == digits.npos;
}

double value_of(const Numeral& numeral, char decimal_mark) {
  std::string text = numeral.sign;
  for (const char letter : numeral.digits) {
    if (letter == decimal_mark) text += '.';
    if (letter >= '0' && letter <= '9') text += letter;
  }
  text += numeral.exponent;
  const double value = core::read_unit(numeral.unit).in_si(text);
  if (!std::isfinite(value)) throw InputError(core::in_quotes(text) + " is not a finite number.");
  return value;
}

}  // namespace pliant::tables
