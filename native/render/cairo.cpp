// All that needs Cairo: rasters, PDF, and the measures of text.

#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "output/text.hpp"
#include "pliant/error.hpp"
#include "render/formats.hpp"
#include "scene/encoding.hpp"
#include "scene/wording.hpp"

// Fontconfig keeps its pointers as offsets, so LeakSanitizer, which calls this, takes the fonts in use for lost.
extern "C" const char* __lsan_default_suppressions() { return "leak:libfontconfig"; }

namespace pliant::render {
namespace {

template <auto destroy>
struct Destroyer {
  template <class T>
  void operator()(T* handle) const {
    destroy(handle);
  }
};
template <class T, auto destroy>
using Owned = std::unique_ptr<T, Destroyer<destroy>>;
using Surface = Owned<cairo_surface_t, cairo_surface_destroy>;

void require_success(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    throw Error(std::string("the picture could not be drawn: ") + cairo_status_to_string(status) + ".");
}

cairo_status_t append_bytes(void* text, const unsigned char* bytes, unsigned int count) {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

/// Helvetica or its like, unless only another font has the character.
cairo_font_face_t* font_for(std::uint32_t code, bool bold) {
  static auto& faces = *new std::map<std::pair<std::uint32_t, bool>, cairo_font_face_t*>;  // Cairo's caches outlive it.
  cairo_font_face_t*& face = faces[{code, bold}];
  if (face != nullptr) return face;

  const Owned<FcCharSet, FcCharSetDestroy> characters(FcCharSetCreate());
  FcCharSetAddChar(characters.get(), code);
  const Owned<FcPattern, FcPatternDestroy> pattern(
      FcNameParse(reinterpret_cast<const FcChar8*>("Liberation Sans,Arial,Helvetica,sans-serif")));
  FcPatternAddInteger(pattern.get(), FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
  FcPatternAddCharSet(pattern.get(), FC_CHARSET, characters.get());
  return face = cairo_ft_font_face_create_for_pattern(pattern.get());
}

class Painter {
 public:
  Painter(cairo_surface_t* surface, double zoom)
      : owner_(cairo_create(surface)), is_raster_(cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE) {
    cairo_scale(cairo_, zoom, zoom);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
    // Unhinted, so that a text is as wide at every zoom.
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo_, options.get());
  }

  void paint(const Drawing& drawing) {
    set_colour(drawing.background);
    cairo_paint(cairo_);
    for (const Layer& layer : drawing.layers) {
      cairo_save(cairo_);
      if (layer.clip) {
        add_paths({rectangle(*layer.clip)});
        cairo_clip(cairo_);
      }
      for (const Shape& shape : layer.shapes) paint(shape);
      for (const Text& text : layer.texts) paint(text);
      cairo_restore(cairo_);
    }
    require_success(cairo_status(cairo_));
  }

  double measure(const Text& text) {
    double width = 0;
    for_each_run(text, [&](const char* run) {
      cairo_text_extents_t extents{};
      cairo_text_extents(cairo_, run, &extents);
      width += extents.x_advance;
    });
    return width;
  }

 private:
  /// Selects the font for each run of ASCII, and for each other character.
  template <class Use>
  void for_each_run(const Text& text, const Use& use) {
    cairo_set_font_size(cairo_, text.size);
    for (std::string_view rest = text.words; !rest.empty();) {
      const std::size_t plain =
          std::find_if(rest.begin(), rest.end(), [](char c) { return (c & 0x80) != 0; }) - rest.begin();
      const std::string run(rest.substr(0, plain > 0 ? plain : core::first_character(rest).bytes));
      cairo_set_font_face(cairo_, font_for(plain > 0 ? 'a' : core::first_character(rest).code, text.bold));
      use(run.c_str());
      rest.remove_prefix(run.size());
    }
  }

  void set_colour(Colour colour, double opacity = 1) {
    cairo_set_source_rgba(cairo_, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0, opacity);
  }

  void add_paths(const std::vector<Path>& paths) {
    constexpr double reach = 1e5;  // Cairo's fixed-point coordinates wrap round.
    for (const Path& path : paths) {
      cairo_new_sub_path(cairo_);
      for (std::size_t i = 0; i < path.size() - is_closed(path); ++i) {
        cairo_line_to(cairo_, std::clamp(path[i].x, -reach, reach), std::clamp(path[i].y, -reach, reach));
      }
      if (is_closed(path)) cairo_close_path(cairo_);
    }
  }

  void paint(const Shape& shape) {
    set_colour(shape.colour, shape.opacity);
    // Each pixel then belongs to one tile. The outline that is drawn later hides their ragged edge.
    cairo_set_antialias(cairo_, shape.is_tile && is_raster_ ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
    add_paths(shape.paths);
    if (shape.width == 0) cairo_fill_preserve(cairo_);
    if (shape.width > 0 || (shape.is_tile && !is_raster_)) {
      cairo_set_line_width(cairo_, shape.is_tile ? seam_width : shape.width);
      cairo_stroke(cairo_);
    }
    cairo_new_path(cairo_);
  }

  void paint(const Text& text) {
    set_colour(text.colour);
    cairo_move_to(cairo_, text.at.x - measure(text) * static_cast<int>(text.align) / 2, text.at.y);
    for_each_run(text, [&](const char* run) { cairo_show_text(cairo_, run); });
    cairo_new_path(cairo_);
  }

  Owned<cairo_t, cairo_destroy> owner_;
  cairo_t* cairo_ = owner_.get();
  bool is_raster_;
};

Surface painted_image(const Drawing& drawing, double zoom) {
  constexpr double max_pixels = 1e8;
  constexpr double longest_side = 30'000;
  const Vec2 size = zoom * drawing.size;
  if (!(zoom > 0 && size.x * size.y >= 1 && size.x * size.y <= max_pixels &&
        std::max(size.x, size.y) <= longest_side)) {
    throw InputError("at a zoom of " + core::number_text(zoom) + ", the picture would be " +
                     core::count_text(std::round(size.x)) + " by " + core::count_text(std::round(size.y)) +
                     " pixels. It may have " + core::count_text(max_pixels) + ", and " +
                     core::count_text(longest_side) + " on a side.");
  }
  const auto pixels = [&](double length) { return static_cast<int>(std::max(std::lround(zoom * length), 1L)); };
  Surface surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels(drawing.size.x), pixels(drawing.size.y)));
  Painter(surface.get(), zoom).paint(drawing);
  cairo_surface_flush(surface.get());
  return surface;
}

}  // namespace

double text_width(const std::string& words, double size, bool bold) {
  const Surface surface(cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1));
  return Painter(surface.get(), 1).measure({.words = output::plain_text(words), .size = size, .bold = bold});
}

Raster rasterise(const Drawing& drawing, double zoom) {
  const Surface surface = painted_image(drawing, zoom);
  Raster raster{cairo_image_surface_get_width(surface.get()), cairo_image_surface_get_height(surface.get())};
  const auto* pixels = reinterpret_cast<const Colour*>(cairo_image_surface_get_data(surface.get()));
  const std::size_t stride = cairo_image_surface_get_stride(surface.get()) / sizeof(Colour);
  for (int y = 0; y < raster.height; ++y) {
    for (int x = 0; x < raster.width; ++x) raster.pixels.push_back(pixels[y * stride + x] & 0xffffff);
  }
  return raster;
}

std::string to_png(const Drawing& drawing, double zoom) {
  std::string bytes;
  require_success(cairo_surface_write_to_png_stream(painted_image(drawing, zoom).get(), append_bytes, &bytes));
  return bytes;
}

std::string to_pdf(const Drawing& drawing) {
  constexpr double points = 72.0 / 96;
  std::string bytes;
  const Surface surface(
      cairo_pdf_surface_create_for_stream(append_bytes, &bytes, points * drawing.size.x, points * drawing.size.y));
  Painter(surface.get(), points).paint(drawing);
  cairo_surface_finish(surface.get());
  require_success(cairo_surface_status(surface.get()));
  return bytes;
}

}  // namespace pliant::render
