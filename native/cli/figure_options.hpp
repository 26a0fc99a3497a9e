#pragma once

// From the options of `pliant render` to what it records and how it draws. Each throws InputError.

#include "commands.hpp"
#include "render/figure.hpp"
#include "study/plan.hpp"

namespace pliant::cli {

struct FigurePlan {
  render::Style style;
  render::CaptureSettings settings;
  double zoom = 1;             ///< raster pixels per drawing pixel
  std::string element_map;     ///< "fill" or "E_scale", if one of them colours the elements
  std::vector<double> values;  ///< those of --values
};

/// There is a layout for each design, and `duration` is the longest of all.
FigurePlan plan_figure(const Options& options, const std::string& extension, const study::Plan& designs,
                       const std::vector<Layout>& layouts, double duration);

/// Sets the plan's size and zoom. A bare number is pixels of the file, and a length is the size on paper.
void choose_size(const FileOptions& files, const std::string& extension, FigurePlan& plan);

/// The bytes of its file.
std::string encode_figure(const render::Figure& figure, const std::string& extension, const FigurePlan& plan,
                          const FileOptions& files);

/// What sets a design apart from the others.
std::string caption_of(const study::Plan& designs, int design);

}  // namespace pliant::cli
