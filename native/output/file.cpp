#include "output/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <random>

#include "files/origin.hpp"
#include "pliant/error.hpp"

namespace pliant::output {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::string cannot_write(const fs::path& path, const std::error_code& error) {
  const bool lacks_folder = error == std::errc::no_such_file_or_directory;
  return "cannot write \"" + path.string() + "\": " + (lacks_folder ? "its folder does not exist" : error.message()) +
         ".";
}

fs::path temp_path_in(const fs::path& folder) {
  return folder / (".pliant-" + std::to_string(std::random_device()()) + ".part");
}

std::error_code write_all(int file, std::string_view bytes) {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on the size of files is then an error like a full disk
  while (!bytes.empty()) {
    const ssize_t count = ::write(file, bytes.data(), bytes.size());
    if (count >= 0) bytes.remove_prefix(count);
    if (count < 0 && errno != EINTR) return last_error();
  }
  return {};
}

std::error_code put(const fs::path& path, std::string_view bytes, int flags, bool to_disk = false) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (file < 0) return last_error();
  std::error_code error = write_all(file, bytes);
  if (!error && to_disk && fsync(file) != 0 && errno != EINVAL) error = last_error();
  if (close(file) != 0 && !error) error = last_error();
  return error;
}

}  // namespace

File::File(const fs::path& path) : path_(path) {
  if (path.empty()) throw InputError("name a file to write.");
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status) || !path.has_filename()) {
    throw InputError(cannot_write(path, make_error_code(std::errc::is_a_directory)));
  }
  if (error && status.type() != fs::file_type::not_found) throw InputError(cannot_write(path, error));
  if (fs::exists(status)) {
    if (access(path.c_str(), W_OK) != 0) throw InputError(cannot_write(path, last_error()));
    in_place_ = !fs::is_regular_file(status);
    is_standard_output_ = core::is_same_file(path, "/dev/stdout");
    if (in_place_ || is_standard_output_) return;
    if (fs::is_symlink(path, error)) path_ = fs::canonical(path);
  }
  const fs::path trial = temp_path_in(path_.parent_path());
  error = put(trial, "", O_CREAT | O_EXCL);
  if (error) throw InputError(cannot_write(path, error));
  fs::remove(trial, error);
}

void File::write(std::string_view bytes) const {
  if (is_standard_output_) {
    if (const std::error_code error = write_all(STDOUT_FILENO, bytes)) throw Error(cannot_write(path_, error));
    return;
  }
  const fs::path temp = temp_path_in(path_.parent_path());
  std::error_code error = in_place_ ? put(path_, bytes, 0) : put(temp, bytes, O_CREAT | O_EXCL, true);
  if (std::error_code ignored; !in_place_) {
    if (const fs::file_status old = fs::status(path_, ignored); fs::exists(old))
      fs::permissions(temp, old.permissions(), ignored);
    if (!error) fs::rename(temp, path_, error);
    if (error) fs::remove(temp, ignored);
  }
  if (error) throw Error(cannot_write(path_, error));
}

Folder::Folder(const fs::path& path) : path_(path.has_filename() ? path : path.parent_path()) {
  if (path.empty()) throw InputError("name a folder to write.");
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (error && status.type() != fs::file_type::not_found) throw InputError(cannot_write(path, error));
  if (fs::exists(status) && !fs::is_directory(status)) {
    throw InputError("\"" + path.string() + "\" is a file. Name a folder.");
  }
  temp_ = temp_path_in(fs::exists(status) ? path_ : path_.parent_path());
  if (!fs::create_directory(temp_, error)) throw InputError(cannot_write(path, error));
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(temp_, ignored);
}

void Folder::add(const std::string& name, std::string_view bytes) {
  if (const std::error_code error = put(temp_ / name, bytes, O_CREAT | O_EXCL))
    throw Error(cannot_write(path_ / name, error));
  names_.push_back(name);
}

void Folder::commit(const std::function<bool(const std::string& name)>& is_stale) {
  try {
    if (!fs::exists(path_)) return fs::rename(temp_, path_);
    // The last file is the index of the others, so it is removed first and moved in last.
    if (!names_.empty()) fs::remove(path_ / names_.back());
    for (const fs::path& old : std::vector<fs::path>(fs::directory_iterator(path_), {})) {
      if (is_stale(old.filename())) fs::remove(old);
    }
    for (const std::string& name : names_) fs::rename(temp_ / name, path_ / name);
  } catch (const fs::filesystem_error& error) {
    throw Error(cannot_write(path_, error.code()));
  }
}

}  // namespace pliant::output
