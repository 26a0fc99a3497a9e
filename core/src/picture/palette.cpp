#include "picture/palette.hpp"

#include <cmath>

namespace pliant::picture {

Colour blend(Colour from, Colour to, double share) {
  Colour mix = 0;
  for (const int shift : {0, 8, 16})
    mix |= static_cast<Colour>(std::rint((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share)) << shift;
  return mix;
}

Ink faded(const Ink& ink, double strength) {
  return {blend(inks::paper.light, ink.light, strength), blend(inks::paper.dark, ink.dark, strength)};
}

double round_up(double value) {
  double decade = 1;
  while (decade < value / 10) decade *= 10;
  while (decade > value && decade > 0) decade /= 10;
  for (const double step : {1.0, 1.2, 1.6, 2.0, 2.4, 3.0, 4.0, 5.0, 6.0, 8.0}) {
    if (step * decade >= value) return step * decade;
  }
  return 10 * decade;
}

}  // namespace pliant::picture
