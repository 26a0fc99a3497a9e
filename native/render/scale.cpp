#include "render/scale.hpp"

#include <algorithm>
#include <cmath>

#include "render/numbers.hpp"

namespace pliant::render {
namespace {

/// Stress is singular at corners, so its scale leaves out this fraction of a body's values.
constexpr double outliers = 0.01;

struct ValueRange {
  double least = core::infinity;
  double most = -core::infinity;
  double peak = 0;  ///< the largest magnitude, without the outliers

  void cover(const Layout::Body& body, const std::vector<double>& values) {
    std::vector<double> sizes;
    for (std::size_t t = 0; t < values.size(); ++t) {
      if (!is_soft(body, t / (values.size() / body.triangles.size()))) continue;
      least = std::min(least, values[t]);
      most = std::max(most, values[t]);
      sizes.push_back(std::abs(values[t]));
    }
    if (sizes.empty()) return;
    const auto kept = sizes.end() - 1 - static_cast<std::ptrdiff_t>(outliers * static_cast<double>(sizes.size()));
    std::nth_element(sizes.begin(), kept, sizes.end());
    peak = std::max(peak, *kept);
  }
};

}  // namespace

Colouring Colouring::of(Field field) {
  const bool is_stress = field == Field::stress || field == Field::signed_stress;
  const bool is_signed = field == Field::signed_stress || field == Field::signed_strain;
  return {std::string(is_signed ? "Principal " : "von Mises ") + (is_stress ? "stress" : "strain"),
          is_stress ? "Pa" : "%", true, is_signed};
}

std::optional<Scale> Scale::over(const std::vector<RecordedRun>& runs, const Colouring& colouring) {
  ValueRange range;
  for (const RecordedRun& run : runs) {
    for (const FigureFrame& frame : run.frames) {
      for (std::size_t b = 0; b < frame.bodies.size(); ++b) range.cover(run.layout.bodies[b], frame.bodies[b].values);
    }
  }
  if (range.least > range.most) return {};

  const bool is_signed = colouring.is_signed || (range.least < 0 && range.most > 0);
  const double largest = std::max(std::abs(range.least), std::abs(range.most));
  // Rounding errors in a body at rest stay one colour.
  const double floor = colouring.unit == "Pa" ? 1 : 1e-6;
  const double reach = colouring.is_solution ? round_up(std::max(range.peak, floor))
                       : largest > 0         ? round_up(largest)
                                             : 1;
  const bool is_negative = !is_signed && range.least < 0;
  Scale scale{colouring.low.value_or(is_signed || is_negative ? -reach : 0),
              colouring.high.value_or(is_negative ? 0 : reach)};
  if (is_signed && colouring.high && !colouring.low) scale.low = -scale.high;
  if (!(scale.low < scale.high)) {
    throw InputError("the colour scale would run from " + figure_number(scale.low) + " to " +
                     figure_number(scale.high) + ". Give both limits, the lower first.");
  }
  scale.clips_low = range.least < scale.low;
  scale.clips_high = range.most > scale.high;
  scale.map = colouring.map ? colouring.map : &colour_map(is_signed ? "coolwarm" : "viridis");
  return scale;
}

}  // namespace pliant::render
