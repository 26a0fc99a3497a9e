#include "render/legend.hpp"

#include <algorithm>
#include <cmath>

#include "output/text.hpp"
#include "render/formats.hpp"
#include "render/numbers.hpp"

namespace pliant::render {
namespace {

constexpr double gap = 6;
constexpr double key_spacing = 18;
constexpr Vec2 to_baseline{0, 4.2};

}  // namespace

std::string ellipsized(std::string words, double width, double size, bool bold) {
  words = output::plain_text(words.substr(0, 2000));
  if (text_width(words, size, bold) <= width) return words;
  while (!words.empty() && text_width(words + "…", size, bold) > width) {
    while ((words.back() & 0xc0) == 0x80) words.pop_back();
    words.pop_back();
  }
  return words + "…";
}

Vec2 Legend::make_room(double width) {
  if (used_.x > 0 && used_.x + width > width_) {
    used_ = {0, used_.y + row_height_};
    row_height_ = 0;
  }
  row_height_ = std::max(row_height_, 18.0);
  const Vec2 at = origin_ + used_ + Vec2{0, 9};
  used_.x += width + key_spacing;
  return at;
}

Vec2 Legend::labelled(double mark_width, const std::string& label) {
  const std::string words = ellipsized(label, width_ - mark_width - gap);
  const Vec2 at = make_room(mark_width + gap + text_width(words));
  pen_.write({words, at + Vec2{mark_width + gap, 0} + to_baseline, palette_.outline});
  return at;
}

void Legend::add_colour_bar(const Scale& scale, const Colouring& colouring) {
  const core::Multiple shown =
      core::fitting_multiple(colouring.unit, std::max(std::abs(scale.low), std::abs(scale.high)));
  const std::string label = ellipsized(with_unit(colouring.label, shown), width_);
  const double tip = 7;  // A pointed end says that values go beyond it.
  const double lead = label.empty() ? 0 : text_width(label) + 2 * gap;
  const double length = std::clamp(width_ - lead - 130, 90.0, 170.0);
  const bool in_line = lead + length + 2 * tip + gap <= width_;
  Vec2 start = make_room(in_line ? lead + length + 2 * tip : width_);
  pen_.write({label, start + to_baseline, palette_.outline});
  start = (in_line ? start + Vec2{lead, 0} : make_room(length + 2 * tip)) + Vec2{tip, 0};
  row_height_ = 32;

  const Vec2 half{0, 5};
  const auto along = [&](double share) { return start + Vec2{length * std::clamp(share, 0.0, 1.0), 0}; };
  constexpr double steps = shades - 1;
  for (int shade = 0; shade <= steps; ++shade) {
    // Each reaches under the next, which leaves no seam.
    pen_.fill({rectangle({along((shade - 0.5) / steps) - half, along((shade + 2) / steps) + half})},
              shade_of(*scale.map, shade / steps));
  }
  const Vec2 end = along(1);
  const Vec2 low_tip = start - Vec2{scale.clips_low ? tip : 0, 0};
  const Vec2 high_tip = end + Vec2{scale.clips_high ? tip : 0, 0};
  pen_.tile({{start - half, low_tip, start + half, start - half}}, shade_of(*scale.map, 0));
  pen_.tile({{end - half, high_tip, end + half, end - half}}, shade_of(*scale.map, 1));

  const double low = scale.low / shown.size;
  const double high = scale.high / shown.size;
  const double widest = std::max(text_width(figure_number(low), 11), text_width(figure_number(high), 11));
  // Both ends are marked, and so is whatever lies evenly between them.
  const bool has_quarters =
      length / 4 > widest + 10 && figure_number((high - low) / 4, 2) == figure_number((high - low) / 4, 6);
  const int parts = has_quarters ? 4 : length / 2 > widest + 10 ? 2 : 1;
  std::vector<Path> lines = {{start - half, end - half, high_tip, end + half, start + half, low_tip, start - half}};
  for (int k = 0; k <= parts; ++k) {
    const Vec2 at = along(1.0 * k / parts) + half;
    lines.push_back({at, at + Vec2{0, 3}});
    pen_.write(
        {figure_number((low * (parts - k) + high * k) / parts), at + Vec2{0, 14}, palette_.outline, Align::centre, 11});
  }
  pen_.lines(lines, {palette_.outline, 0.6});
}

void Legend::add_body_keys(const std::vector<RecordedRun>& runs) {
  std::vector<picture::Skin::Key> keys;
  for (const RecordedRun& run : runs) {
    for (std::size_t b = 0; b < run.skins.size(); ++b) {
      for (const picture::Skin::Key& key : run.skins[b].keys) {
        const auto is_alike = [&](const auto& other) {
          return other.name == key.name && other.ink.light == key.ink.light;
        };
        if ((!key.is_soft || run.frames[0].values[b].empty()) && std::ranges::none_of(keys, is_alike))
          keys.push_back(key);
      }
    }
  }
  constexpr std::ptrdiff_t most_materials = 16;
  const auto others = std::stable_partition(keys.begin(), keys.end(), [](const auto& key) { return key.is_soft; });
  if (others - keys.begin() > most_materials) keys.erase(keys.begin(), others);
  for (const picture::Skin::Key& key : keys) {
    const Vec2 at = labelled(10, key.name);
    const Path square = rectangle({at - Vec2{0, 5}, at + Vec2{10, 5}});
    pen_.fill({square}, key.ink.in(palette_.is_dark));
    pen_.lines({square}, {palette_.outline, 0.6});
  }
}

void Legend::add_force_key(double largest, const Layout& layout) {
  const Vec2 at = labelled(force_arrow, figure_quantity(largest, layout.depth > 0 ? "N" : "N/m") + " on a node");
  pen_.lines(with_heads({{at, at + Vec2{force_arrow, 0}}}, 1.3, 1), {inks::contact.in(palette_.is_dark), 1.3});
}

void Legend::add_curve_key(Colour colour, const std::string& label) {
  const Vec2 at = labelled(14, label);
  pen_.lines({{at, at + Vec2{14, 0}}}, {colour, 2});
}

void Legend::add_scale_bar(double zoom) {
  // It shrinks a little, rather than take a row of its own.
  const double room = width_ - used_.x - text_width("200 mm") - gap;
  const double length = round_down(std::min({100.0, width_ / 5, room >= 30 ? room : width_}) / zoom);
  const std::string label = figure_quantity(length, "m");
  const Vec2 end{origin_.x + width_, make_room(text_width(label) + gap + length * zoom).y};
  const Vec2 start = end - Vec2{length * zoom, 0};
  const Vec2 half{0, 3};
  pen_.lines({{start - half, start + half, end + half, end - half}}, {palette_.outline, 1.2});
  pen_.write({label, start - Vec2{gap, 0} + to_baseline, palette_.outline, Align::right});
  used_.x = width_;
}

}  // namespace pliant::render
