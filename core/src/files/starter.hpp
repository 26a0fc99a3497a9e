#pragma once

// Makes a starter scene from a picture or a mesh: the body on the ground, with pressure in any chambers.

#include <optional>
#include <string>
#include <string_view>

#include "files/mask.hpp"
#include "mesh/mesh.hpp"
#include "pliant/scene.hpp"

namespace pliant::core {

struct StarterOptions {
  MaskOptions mask;
  std::optional<int> columns;   ///< [as few as keep its chambers and run quickly]
  std::optional<double> width;  ///< of the body, without a mask's margins, m [from a mask, its longer side is 100 mm]
  std::optional<double> scale;  ///< m for a unit of a mesh, or for a pixel of the file [1 for a mesh]
  /// The file's name in the scene. If it is empty, the file's contents are inlined.
  std::string reference;
};

struct Starter {
  Scene scene;
  Notes notes;
  int file_columns = 0;  ///< 0 for a mesh
  int elements = 0;
  int chambers = 0;
  Bounds bounds;                ///< of the body, m
  bool seems_inverted = false;  ///< material lies all round a mask's border
  bool seems_outlined = false;  ///< a mask's material is thin lines round empty space

  [[nodiscard]] Vec2 size() const { return bounds.high - bounds.low; }
};

/// In metres, from such as "3 cm" or "0.03". Throws InputError unless it is a length above 0.
double read_length(std::string_view text);

/// Throws FileError.
Starter make_starter(const File& file, const OpenFile& open, const StarterOptions& options);

}  // namespace pliant::core
