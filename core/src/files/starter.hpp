#pragma once

// A first scene round a file: its body on the ground, with air in any chambers.

#include <optional>
#include <string>

#include "files/mask.hpp"
#include "pliant/scene.hpp"

namespace pliant::core {

struct StarterOptions {
  MaskOptions mask;
  std::optional<int> columns;   ///< [as few as keep its chambers and run quickly]
  std::optional<double> width;  ///< m [a mask's longer side is 100 mm]
  std::optional<double> scale;  ///< m for a unit of a mesh, or for a pixel of the file [1 for a mesh]
  /// What the scene calls the file. If it is empty, the scene holds what the file does.
  std::string reference;
};

struct Starter {
  Scene scene;
  Notes notes;
  int file_columns = 0;  ///< 0 for a mesh
  int elements = 0;
  int chambers = 0;
  double width = 0;  ///< of the whole grid, or of the mesh, m
  double height = 0;
  bool seems_inverted = false;  ///< material lies all round a mask's border
  bool seems_outlined = false;  ///< a mask's material is thin lines round empty space
};

/// Throws FileError.
Starter make_starter(const File& file, const OpenFile& open, const StarterOptions& options);

}  // namespace pliant::core
