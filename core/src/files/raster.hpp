#pragma once

// Files of pixels or cells, decoded but not yet taken as material. Rows are in the file's order.

#include <string>
#include <vector>

#include "files/file.hpp"

namespace pliant::core {

struct Picture {
  int columns = 0;
  int rows = 0;
  std::string rgba;
};

struct Grid {
  int columns = 0;
  int rows = 0;
  std::vector<double> values;
  std::string letters;  ///< per cell: what is written there if that is no number, or else 0; may be empty
};

Picture read_png(const File& file);

/// Of up to three dimensions, the last of which is then a pixel's channels.
struct NumpyArray : Grid {
  int channels = 1;
};
NumpyArray read_npy(const File& file);

/// Cells between commas, semicolons, tabs or spaces. If `may_be_drawn`, a text without those has a cell per character.
Grid read_grid(const File& file, bool may_be_drawn, Notes& notes);

/// All the numbers of an array or a text, in the file's order. Throws FileError.
std::vector<double> read_numbers(const File& file, Notes& notes);

/// Throws InputError if there are none, or too many.
void check_pixel_count(double columns, double rows);

}  // namespace pliant::core
