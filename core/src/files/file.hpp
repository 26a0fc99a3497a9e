#pragma once

// A file that a scene names, and what kind of file it is.

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "files/framing.hpp"
#include "pliant/error.hpp"

namespace pliant::core {

struct File {
  std::string name;
  std::string bytes;
  /// If not 0, a browser has decoded the picture: `bytes` holds RGBA rows of this width, from the top.
  int decoded_width = 0;
  Framing decoded_framing;  ///< that the browser has not applied
  /// If it is set, a browser decodes the bytes as text.
  std::function<std::string()> decoded_text;
};

/// Throws InputError, which need not name the file.
using OpenFile = std::function<File(const std::string& name)>;

/// A reader's warnings, each a sentence on what it changed or found suspect.
using Notes = std::vector<std::string>;

enum class Format { png, npy, grid, decoded, gmsh, obj, triangle };

/// By magic number, or else by extension. Throws InputError if the file is empty, mislabelled or unsupported.
Format format_of(const File& file);
inline bool is_mesh(Format format) { return format >= Format::gmsh; }

/// Such as ".png", in lower case.
std::string extension_of(std::string_view name);

/// As UTF-8, whichever way it was saved.
std::string text_of(const File& file);

/// Where the file is that a scene in this folder names.
std::filesystem::path path_in(const std::filesystem::path& folder, std::string name);
/// Opens files of the disk, relative to a folder.
OpenFile files_in(const std::filesystem::path& folder);

/// An error that says which file it is about.
class FileError : public InputError {
 public:
  FileError(const std::string& name, const std::string& message);
};

/// Calls `read`, and puts the file's name before an InputError from it that has none.
auto reading(const std::string& name, const auto& read) {
  try {
    return read();
  } catch (const FileError&) {
    throw;
  } catch (const InputError& error) {
    throw FileError(name, error.what());
  }
}

}  // namespace pliant::core
