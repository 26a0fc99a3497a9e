#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pliant::cli {

/// The command line's options for input and output files.
struct FileOptions {
  // Of a run
  std::optional<std::string> csv;
  std::optional<std::string> vtk;
  std::optional<int> every;

  // Of an import
  std::optional<std::string> width;  ///< of a figure too
  std::optional<std::string> scale;
  std::optional<int> columns;  ///< of a figure's panels too
  std::optional<double> threshold;
  bool invert = false;
  bool fill_outlines = false;

  bool mesh = false;  ///< pack: turn pixels into meshes; render: show the elements

  // Of an outline
  std::optional<std::string> depth;
  std::vector<std::string> bodies;

  // Of a figure
  std::optional<std::string> field;
  std::optional<std::string> values;
  std::optional<std::string> label;
  std::optional<std::string> map;
  std::optional<std::string> limits;
  std::optional<std::string> bounds;
  std::optional<std::string> title;
  std::optional<std::string> height;
  std::vector<std::string> captions;
  std::vector<std::string> times;
  std::vector<std::string> plots;
  std::vector<std::string> hidden;
  std::optional<int> dpi;
  int frames = 60;
  double fps = 20;
  int colours = 255;
  bool forces = false;
  bool rest = false;
  bool dark = false;

  bool no_browser = false;
};

}  // namespace pliant::cli
