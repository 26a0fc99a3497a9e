#pragma once

// What a single character means in a grid.

#include <map>
#include <string>
#include <string_view>

#include "files/file.hpp"

namespace pliant::core {

/// Such as ".", a dash or a hollow square. Any other character is material.
bool means_empty(std::string_view symbol);

/// The characters that a grid has for material, and how it writes an empty cell.
struct Symbols {
  std::map<std::string, int> first_lines;
  bool has_empty = false;
  bool has_zero = false;  ///< as a number
};

/// Adds a note for those that may not have been meant as material.
void warn_of_symbols(const Symbols& symbols, Notes& notes);

}  // namespace pliant::core
