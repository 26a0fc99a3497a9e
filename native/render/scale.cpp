#include "render/scale.hpp"

#include <algorithm>
#include <cmath>

#include "render/numbers.hpp"

namespace pliant::render {

Colouring Colouring::of(Field field) {
  const picture::FieldScale& scale = picture::field_scales[static_cast<int>(field)];
  return {scale.label, scale.unit, field, scale.is_signed};
}

std::optional<Scale> Scale::over(const std::vector<RecordedRun>& runs, const Colouring& colouring) {
  double least = core::infinity;
  double most = -core::infinity;
  double reach = 0;
  for (const RecordedRun& run : runs) {
    for (const FigureFrame& frame : run.frames) {
      for (std::size_t b = 0; b < frame.values.size(); ++b) {
        const std::vector<double>& values = frame.values[b];
        if (colouring.field) reach = std::max(reach, picture::reach_of(run.skins[b], values, *colouring.field));
        for (std::size_t i = 0; i < values.size(); ++i) {
          if (!run.skins[b].key(i / (values.size() / run.skins[b].key_of.size())).is_soft) continue;
          least = std::min(least, values[i]);
          most = std::max(most, values[i]);
        }
      }
    }
  }
  if (least > most) return {};

  const bool is_signed = colouring.is_signed || (least < 0 && most > 0);
  if (!colouring.field) reach = least == 0 && most == 0 ? 1 : picture::round_up(std::max(-least, most));
  const bool is_negative = !is_signed && least < 0;
  Scale scale{colouring.low.value_or(is_signed || is_negative ? -reach : 0),
              colouring.high.value_or(is_negative ? 0 : reach)};
  if (is_signed && colouring.high && !colouring.low) scale.low = -scale.high;
  if (!(scale.low < scale.high)) {
    throw InputError("the colour scale would run from " + figure_number(scale.low) + " to " +
                     figure_number(scale.high) + ". Give both limits, the lower first.");
  }
  scale.clips_low = least < scale.low;
  scale.clips_high = most > scale.high;
  scale.map = colouring.map ? colouring.map : &picture::usual_map(is_signed);
  return scale;
}

}  // namespace pliant::render
