#include "output/file.hpp"

#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "files/file.hpp"
#include "files/origin.hpp"

namespace pliant::output {
namespace {

namespace fs = std::filesystem;

/// Calls `work`, and reports a failure of the system as this kind of fault.
template <class Fault>
void writing(const fs::path& path, const auto& work) {
  try {
    work();
  } catch (const std::system_error& error) {
    throw Fault(core::cannot("write", path, error.code()));
  }
}

}  // namespace

File::File(const fs::path& path) : path_(path) {
  if (path.empty()) throw InputError("name a file to write.");
  writing<InputError>(path, [&] {
    if (fs::is_directory(path) || !path.has_filename()) throw std::system_error(EISDIR, std::generic_category());
    if (fs::exists(path)) {
      core::check_call(access(path.c_str(), W_OK) == 0);
      is_standard_output_ = core::is_same_file(path, "/dev/stdout");
      if (is_standard_output_ || !fs::is_regular_file(path)) return;
    }
    const fs::path trial = core::temporary_in((fs::exists(path) ? fs::canonical(path) : path).parent_path());
    fs::create_directory(trial);
    fs::remove(trial);
  });
}

void File::write(std::string_view bytes) const {
  const auto fill = [&](int file) { core::write_all(file, bytes); };
  writing<Error>(path_, [&] { is_standard_output_ ? fill(STDOUT_FILENO) : core::save_file(path_, fill); });
}

Folder::Folder(const fs::path& path) : path_(path.has_filename() ? path : path.parent_path()) {
  if (path.empty()) throw InputError("name a folder to write.");
  writing<InputError>(path, [&] {
    const bool exists = fs::exists(path_);
    if (exists && !fs::is_directory(path_)) throw InputError("\"" + path.string() + "\" is a file. Name a folder.");
    temp_ = core::temporary_in(exists ? path_ : path_.parent_path());
    fs::create_directory(temp_);
  });
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(temp_, ignored);
}

void Folder::add(const std::string& name, std::string_view bytes) {
  std::ofstream file(temp_ / name, std::ios::binary);
  file << bytes;
  file.close();
  writing<Error>(path_ / name, [&] { core::check_call(file.good()); });
  names_.push_back(name);
}

void Folder::commit(const std::function<bool(const std::string& name)>& is_stale) {
  writing<Error>(path_, [&] {
    if (!fs::exists(path_)) return fs::rename(temp_, path_);
    // The last file is the index of the others, so it is removed first and moved in last.
    if (!names_.empty()) fs::remove(path_ / names_.back());
    for (const fs::path& old : std::vector<fs::path>(fs::directory_iterator(path_), {})) {
      if (is_stale(old.filename())) fs::remove(old);
    }
    for (const std::string& name : names_) fs::rename(temp_ / name, path_ / name);
  });
}

}  // namespace pliant::output
