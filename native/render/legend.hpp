#pragma once

#include <string>
#include <vector>

#include "render/canvas.hpp"

namespace pliant::render {

/// Keys side by side, in as many rows as they need.
class Legend {
 public:
  /// It starts at `origin`, and is no wider than `width`.
  Legend(const Vec2& origin, double width, const Palette& palette)
      : origin_(origin), width_(width), palette_(palette) {}

  void add_colour_bar(const Scale& scale, const Colouring& colouring);
  /// The materials, unless a scale colours them, and the rigid and kinematic parts.
  void add_body_keys(const std::vector<RecordedRun>& runs);
  void add_force_key(double largest, const Layout& layout);
  void add_curve_key(Colour colour, const std::string& label);
  /// At the right end. `zoom` is pixels for a metre.
  void add_scale_bar(double zoom);

  [[nodiscard]] double height() const { return used_.x > 0 ? used_.y + row_height_ : 0; }
  [[nodiscard]] const Layer& layer() const { return pen_; }

 private:
  /// Returns the left end of the item's middle line.
  Vec2 make_room(double width);
  /// The same for a mark with a label after it.
  Vec2 labelled(double mark_width, const std::string& label);

  Vec2 origin_;
  double width_;
  const Palette& palette_;
  Layer pen_;
  Vec2 used_;
  double row_height_ = 0;
};

/// Cut short with an ellipsis if it is wider.
std::string ellipsized(std::string words, double width, double size = 12, bool bold = false);

}  // namespace pliant::render
