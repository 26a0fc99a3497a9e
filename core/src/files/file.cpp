#include "files/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <optional>
#include <random>
#include <system_error>

#include "scene/encoding.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

struct FileType {
  std::string_view signature;
  std::string_view extensions;  ///< each followed by a space
  std::string_view what;
  std::optional<Format> format;
  std::string_view cure;  ///< if it is not read
};

constexpr std::string_view save_as_png = "Save it as PNG, or drop it on the playground.";
constexpr std::string_view save_as_csv = "Save the sheet as CSV, or one array with numpy.save.";

constexpr FileType file_types[] = {
    {"\x89PNG", ".png ", "a PNG image", Format::png},
    {"\x93NUMPY", ".npy ", "a NumPy array", Format::npy},
    {"$MeshFormat", ".msh .msh1 .msh2 .msh22 .msh4 .msh41 .gmsh ", "a Gmsh mesh", Format::gmsh},
    {"$Comments", "", "a Gmsh mesh", Format::gmsh},
    {"$NOD", "", "a Gmsh mesh", Format::gmsh},
    {"", ".obj ", "an OBJ mesh", Format::obj},
    {"", ".node .ele ", "a mesh from Triangle", Format::triangle},
    {"", ".csv .tsv .txt .dat ", "a grid of text", Format::grid},
    {"\xff\xd8\xff", ".jpg .jpeg ", "a JPEG image", {}, save_as_png},
    {"GIF8", ".gif ", "a GIF image", {}, save_as_png},
    {"RIFF", ".webp ", "a WebP image", {}, save_as_png},
    {"", ".bmp ", "a BMP image", {}, save_as_png},
    {"II*\0"sv, ".tif .tiff ", "a TIFF image", {}, "Save it as PNG."},
    {"<svg", ".svg ", "an SVG drawing", {}, save_as_png},
    {"<?xml", "", "XML, such as an SVG drawing", {}, save_as_png},
    {"<!DOCTYPE", "", "a web page", {}, "Download the file itself."},
    {"%PDF", ".pdf ", "a PDF document", {}, "Export the drawing as PNG."},
    {"PK\3\4", ".xlsx .ods .npz .zip ", "a workbook or an archive", {}, save_as_csv},
    {"\xd0\xcf\x11\xe0", ".xls ", "a workbook", {}, save_as_csv},
    {"\x1f\x8b", ".gz ", "compressed", {}, "Unpack it first."},
    {"", ".stl .step .stp .iges ", "a 3D model", {}, "Pliant is 2D: mesh a cross-section, or save one as PNG."},
    {"", ".geo .poly .dxf ", "a geometry with no mesh", {}, "Mesh it with Gmsh or Triangle first."},
    {"{", ".json ", "JSON, such as a scene", {}, "Give a picture or a mesh."},
    {"version https://git-lfs", "", "a pointer of Git LFS", {}, "Fetch the file with \"git lfs pull\"."},
};

const FileType* find_file_type(const auto& test) {
  const FileType* found = std::find_if(std::begin(file_types), std::end(file_types), test);
  return found == std::end(file_types) ? nullptr : found;
}

/// The start of a file, less what editors put before a text: a byte-order mark, blank lines, and UTF-16's zeros.
std::string leading_text(const std::string& bytes) {
  std::string opening = bytes.substr(0, 256);
  std::erase(opening, '\0');
  return opening.erase(0, opening.find_first_not_of("\xef\xbb\xbf\xfe\xff \t\r\n"));
}

}  // namespace

FileError::FileError(const std::string& name, const std::string& message)
    : InputError(in_quotes(name) + ": " + message) {}

std::string extension_of(std::string_view name) {
  const std::size_t dot = name.find_last_of("./\\");
  std::string extension(dot != name.npos && name[dot] == '.' ? name.substr(dot) : "");
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

Format format_of(const File& file) {
  if (file.decoded_width > 0) return Format::decoded;
  if (file.bytes.empty()) throw InputError("the file is empty.");
  const std::string extension = extension_of(file.name);
  const std::string opening = leading_text(file.bytes);
  const FileType* named = find_file_type(
      [&](const auto& type) { return !extension.empty() && type.extensions.find(extension + ' ') != type.what.npos; });
  const FileType* found = find_file_type([&](const auto& type) {
    return !type.signature.empty() && (file.bytes.starts_with(type.signature) || opening.starts_with(type.signature));
  });

  const FileType* type = found ? found : named;
  if (!type) {
    throw InputError(
        "this is no kind of file that Pliant reads: a mask (.png, .npy, .csv, .txt) or a mesh (.msh, "
        ".obj, .node with .ele).");
  }
  if (named && named->format && type->format != named->format) {
    throw InputError("the name ends in " + extension + ", but this is " + std::string(type->what) + ". " +
                     std::string(type->format ? "Rename the file." : type->cure));
  }
  if (!type->format) throw InputError("this is " + std::string(type->what) + ". " + std::string(type->cure));
  if (!found && !type->signature.empty()) {
    throw InputError("offset 0: this does not start as " + std::string(type->what) +
                     " does. It is of another kind, or damaged.");
  }
  return *type->format;
}

std::string text_of(const File& file) { return file.decoded_text ? to_utf8(file.decoded_text()) : to_utf8(file.bytes); }

std::string cannot(const std::string& verb, const fs::path& path, const std::error_code& error) {
  // The folder may be too long to show in full, and the name matters most.
  const fs::path shown = fs::path(printable(path.parent_path().string())) / printable(path.filename().string());
  const bool lacks_folder = verb == "write" && error == std::errc::no_such_file_or_directory;
  return "cannot " + verb + " \"" + shown.string() +
         "\": " + (lacks_folder ? "its folder does not exist" : error.message()) + ".";
}

std::string read_bytes(const fs::path& path, std::size_t most, const std::string& cure) {
  constexpr std::size_t largest_stream = 256 << 20;  // a pipe or a device may never end
  std::error_code has_no_size;
  const std::uintmax_t size = fs::file_size(path, has_no_size);
  if (has_no_size) most = std::min(most, largest_stream);
  const auto checked = [&](std::uintmax_t count) {
    if (count <= most) return static_cast<std::size_t>(count);
    throw InputError("the file is larger than the limit of " + std::to_string(most >> 20) + " MiB." + cure);
  };
  std::string bytes;
  if (!has_no_size) bytes.reserve(checked(size));
  std::ifstream stream(path, std::ios::binary);
  for (std::array<char, 1 << 14> block{}; stream.read(block.data(), block.size()).gcount() > 0;) {
    checked(bytes.size() + stream.gcount());
    bytes.append(block.data(), stream.gcount());
  }
  if (!stream.eof()) throw InputError(cannot("read", path, {errno, std::generic_category()}));
  return bytes;
}

void check_call(bool has_succeeded) {
  if (!has_succeeded) throw std::system_error(errno, std::generic_category());
}

void write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    check_call(count >= 0 || errno == EINTR);
    if (count > 0) bytes.remove_prefix(count);
  }
}

Descriptor::Descriptor(const fs::path& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  check_call(number_ >= 0);
}

Descriptor::~Descriptor() { close(number_); }

fs::path temporary_in(const fs::path& folder) {
  return folder / (".pliant-" + std::to_string(std::random_device()()) + ".part");
}

void save_file(const fs::path& path, const std::function<void(int file)>& write) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  if (exists(old) && !is_regular_file(old)) return write(Descriptor(path, O_WRONLY));
  const fs::path target = exists(old) ? canonical(path) : path;
  const fs::path temporary = temporary_in(target.parent_path());
  const Descriptor file(temporary, O_WRONLY | O_CREAT | O_EXCL);
  try {
    if (exists(old)) permissions(temporary, old.permissions(), ignored);
    write(file);
    check_call(fsync(file) == 0 || errno == EINVAL);
    fs::rename(temporary, target);
  } catch (...) {
    fs::remove(temporary, ignored);
    throw;
  }
}

fs::path path_in(const fs::path& folder, std::string name) {
  // A scene from Windows may separate folders with backslashes.
  if (std::error_code ignored; !exists(folder / name, ignored)) std::replace(name.begin(), name.end(), '\\', '/');
  return folder / name;
}

OpenFile files_in(const fs::path& folder) {
  return [folder](const std::string& name) {
    const fs::path path = path_in(folder, name);
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
      throw InputError(folder.empty() || fs::path(name).is_absolute()
                           ? "no such file."
                           : "no such file in " + in_quotes(folder.string()) + ".");
    }
    // A device or a pipe may never end.
    if (!error && !fs::is_regular_file(status)) throw InputError("this is a folder or a device, not a file.");
    return File{name, read_bytes(path, limits::file_bytes, " Use a coarser mesh or a smaller picture.")};
  };
}

}  // namespace pliant::core
