#pragma once

// Reading and saving files, and what kind of file a scene names.

#include <cstdint>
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

/// `cannot write "a.csv": …`, with the cause.
std::string cannot(const std::string& verb, const std::filesystem::path& path, const std::error_code& error);

/// All of a file or a pipe. Throws InputError, which ends in `cure` if there are more than `most` bytes.
std::string read_bytes(const std::filesystem::path& path, std::size_t most = SIZE_MAX, const std::string& cure = "");

// These throw std::system_error, since what a failure means depends on the caller.

/// Throws errno, if a system call has failed.
void check_call(bool has_succeeded);
void write_all(int file, std::string_view bytes);

/// A file that is open, with the flags of open(2).
class Descriptor {
 public:
  Descriptor(const std::filesystem::path& path, int flags);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();
  operator int() const { return number_; }

 private:
  int number_;
};

/// A hidden name that no other file has.
std::filesystem::path temporary_in(const std::filesystem::path& folder);
/// An atomic save: `write` fills a temporary file, which then takes the old one's place and permissions, so a failure
/// leaves that whole. It follows links. A device or a pipe cannot be replaced, and is written in place.
void save_file(const std::filesystem::path& path, const std::function<void(int file)>& write);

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
