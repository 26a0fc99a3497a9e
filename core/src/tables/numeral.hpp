#pragma once

// Numbers as spreadsheets write them in different countries: 1,234.5 or 1.234,5 or 1 234,5.

#include <optional>
#include <string>
#include <string_view>

namespace pliant::tables {

/// "-1.234,5e3 kPa" is "-", "1.234,5", "e3" and "kPa".
struct Numeral {
  std::string sign;
  std::string digits;  ///< with their points and commas, and a space for any other mark between thousands
  std::string exponent;
  std::string unit;  ///< whatever follows
};

/// Nothing if the text does not start with a number.
std::optional<Numeral> split_numeral(std::string_view written);

/// Whether the digits make a number with this decimal mark, '.' or ',', and any other mark only between thousands.
bool reads_with(const Numeral& numeral, char decimal_mark);

/// In SI. The numeral must read with the mark. Throws InputError.
double value_of(const Numeral& numeral, char decimal_mark);

}  // namespace pliant::tables
