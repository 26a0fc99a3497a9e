#pragma once

// The table of units, for scenes, options, tables and figures. The page's multiples are made from it too.

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pliant::core {

/// Powers of the metre, kilogram, ampere, second and radian. The radian counts, to tell Hz from rad/s.
struct Dimension {
  enum Base { metre, kilogram, ampere, second, radian, bases };
  std::array<double, bases> powers{};

  /// This, times a power of another.
  [[nodiscard]] constexpr Dimension times(const Dimension& other, double power = 1) const {
    Dimension product = *this;
    for (int i = 0; i < bases; ++i) product.powers[i] += power * other.powers[i];
    return product;
  }
  bool operator==(const Dimension&) const = default;
};

/// "Pa", "m/s²" or "m kg^2"; empty for a pure number.
std::string si_symbol(const Dimension& dimension);
/// "a pressure (Pa)".
std::string describe(const Dimension& dimension);

struct Unit {
  Dimension dimension;
  int power_of_ten = 0;
  double factor = 1;

  [[nodiscard]] bool is_si() const { return power_of_ten == 0 && factor == 1; }
  /// So many of it, in SI. The power of ten goes into the exponent, so that 2.1 mm is rounded once and equals 0.0021.
  [[nodiscard]] double in_si(std::string_view numeral) const;
};

/// With typeset digits, signs and units as they are typed: "5 µm²" is "5 um^2".
std::string in_ascii(std::string_view text);

using IsName = std::function<bool(std::string_view)>;

/// Takes the unit that ASCII text starts with, such as "N m", "kg/m^3" or "1/s". After a * or a /, a word that is also
/// a name is a unit only if it completes that of a known quantity with no space: "5 N/m", but not "5 N / m".
std::optional<Unit> take_unit(std::string_view& text, const IsName& is_name);
/// The unit that the whole of the text is. Empty text is that of a pure number.
std::optional<Unit> find_unit(std::string_view text);
/// The same, but it throws InputError if there is none.
Unit read_unit(std::string_view text);
/// `has the unknown unit "…".`, with a cure.
std::string unknown_unit(std::string_view text);
/// "MPa" for "MPA", "mpa", "MPa." or "㎫". What is no spelling of a known unit stays as it is.
std::string canonical_unit(std::string_view written);

/// Text that reads back as exactly this SI value, in this unit if it can: "18 kPa".
std::string with_unit(double value, std::string_view unit);

/// A unit for showing values in.
struct Multiple {
  std::string symbol;
  double size = 1;  ///< in SI
};

/// Those that values of a unit are shown in, from the smallest up: µm, mm and m for any of the three. A unit of the
/// user's own choice, such as psi, stands alone.
std::vector<Multiple> multiples_of(std::string_view unit);
/// The largest of them that a magnitude in SI reaches, or else the smallest. For 0 it is the unit itself.
Multiple fitting_multiple(std::string_view unit, double magnitude);
/// The SI units that have multiples.
std::vector<std::string_view> units_with_multiples();

}  // namespace pliant::core
