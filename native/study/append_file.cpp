#include "study/append_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace pliant::study {
namespace {

core::Descriptor open_for_adding(const std::filesystem::path& path) try {
  if (exists(path) && !is_regular_file(path)) throw InputError("this is a folder or a device. Name a file.");
  return {path, O_WRONLY | O_CREAT | O_APPEND};
} catch (const std::system_error& error) {
  throw InputError(core::cannot("write", path, error.code()));
}

}  // namespace

AppendFile::AppendFile(const std::filesystem::path& path, const std::string& task, bool must_be_empty)
    : path_(path), file_(open_for_adding(path)) {
  // Some network file systems have no locks, which is no reason to refuse them.
  const bool is_held = flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  struct stat status {};
  const bool was_replaced = fstat(file_, &status) == 0 && status.st_nlink == 0;
  if (is_held || was_replaced) throw InputError("another " + task + " is writing to this file.");
  if (must_be_empty && status.st_size > 0) {
    throw InputError("the file exists. Add --resume to continue its " + task + ", or --overwrite to replace it.");
  }
}

void AppendFile::truncate(std::size_t size) const {
  writing([&] { core::check_call(ftruncate(file_, static_cast<off_t>(size)) == 0); });
}

void AppendFile::add(std::string_view bytes) const {
  writing([&] { core::write_all(file_, bytes); });
}

void AppendFile::sync() const {
  writing([&] { core::check_call(fsync(file_) == 0); });
}

void AppendFile::replace(const std::function<void(int file)>& write) const {
  writing([&] { core::save_file(path_, write); });
}

void AppendFile::writing(const std::function<void()>& work) const try {
  work();
} catch (const std::system_error& error) {
  throw Error(path_.string() + " could not be written: " + error.code().message() +
              ". Its finished rows are kept for --resume.");
}

}  // namespace pliant::study
