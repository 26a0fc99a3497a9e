#include "study/base_unit.hpp"

#include <utility>

namespace pliant::study {

std::string_view base_unit(std::string_view shown) {
  constexpr std::pair<std::string_view, std::string_view> bases[] = {
      {"um", "m"},   {"\u00b5m", "m"}, {"\u03bcm", "m"}, {"mm", "m"},      {"cm", "m"},
      {"mm²", "m²"}, {"mm/s", "m/s"},  {"ms", "s"},      {"kPa", "Pa"},    {"MPa", "Pa"},
      {"GPa", "Pa"}, {"mT", "T"},      {"kN/m", "N/m"},  {"\u00b5N", "N"}, {"mN", "N"},
      {"kN", "N"},   {"N mm", "N m"},  {"kA/m", "A/m"},  {"deg", "rad"},   {"°", "rad"}};
  for (const auto& [multiple, base] : bases) {
    if (multiple == shown) return base;
  }
  return shown;
}

}  // namespace pliant::study
