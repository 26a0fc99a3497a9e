#include "mesh/describe.hpp"

namespace pliant::core {
namespace {

struct Unit {
  double size;
  const char* name;
};

Unit unit_for(double length) {
  if (length >= 1) return {1, " m"};
  return length > 0 && length < 1e-5 ? Unit{1e-6, " um"} : Unit{1e-3, " mm"};
}

/// To three decimals, without trailing zeros; in metres that would be too coarse to find a place by, so there to six.
/// Written out here because printf's decimal point follows the locale of the program that hosts the library.
std::string in_unit(double length, const Unit& unit) {
  const long long scale = unit.size == 1 ? 1000000 : 1000;
  const double steps = floor(abs(length) / unit.size * static_cast<double>(scale) + 0.5);
  if (!(steps < 1e18)) return length < 0 ? "below -1e12 m" : length > 0 ? "over 1e12 m" : "not a number";
  const auto whole = static_cast<long long>(steps);
  std::string decimals = std::to_string(scale + whole % scale).substr(1);
  decimals.erase(decimals.find_last_not_of('0') + 1);
  return (length < 0 && whole > 0 ? "-" : "") + std::to_string(whole / scale) + (decimals.empty() ? "" : ".") +
         decimals + unit.name;
}

}  // namespace

std::string describe_length(double length) { return in_unit(length, unit_for(abs(length))); }

std::string describe_point(const Vec2& point) {
  const double size = max(abs(point.x), abs(point.y));
  const Unit unit = unit_for(size < 1e-12 ? 0 : size);  // the origin, but for rounding
  return "(" + in_unit(point.x, unit) + ", " + in_unit(point.y, unit) + ")";
}

}  // namespace pliant::core
