#include "study/result_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "pliant/error.hpp"
#include "study/bytes.hpp"

namespace pliant::study {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

int open_for_adding(const fs::path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
    throw InputError("this is a folder or a device. Name a file, such as results.csv.");
  }
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file >= 0) return file;
  throw InputError(errno == ENOENT ? "its folder does not exist." : "it cannot be written: " + last_error() + ".");
}

}  // namespace

ResultFile::Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

ResultFile::ResultFile(const fs::path& path, Mode mode, const Plan& plan, Results& results)
    : path_(path), csv_(plan), file_(open_for_adding(path)) {
  lock();
  if (mode == Mode::refuse && lseek(file_, 0, SEEK_END) > 0) {
    throw InputError("the file exists. Add --resume to continue its batch, or --overwrite to replace it.");
  }
  const std::string text = mode == Mode::resume ? read_bytes(path) : "";
  std::size_t whole = 0;
  try {
    whole = csv_.read(text, results);
  } catch (const InputError& error) {
    throw InputError("cannot resume: " + std::string(error.what()) + " To start anew, name another file.");
  }
  check(ftruncate(file_, static_cast<off_t>(whole)) == 0);
  if (whole == 0) write(file_, csv_.header());
  if (whole > 0 && text[whole - 1] != '\n') write(file_, "\n");
}

void ResultFile::lock() const {
  // Some network file systems have no locks, which is no reason to refuse them.
  const bool is_held = flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  struct stat status {};
  const bool was_replaced = fstat(file_, &status) == 0 && status.st_nlink == 0;
  if (is_held || was_replaced) throw InputError("another batch is writing to this file.");
}

void ResultFile::add(int design, const Result& result) { write(file_, csv_.row(design, result)); }

void ResultFile::sync() {
  if (std::chrono::steady_clock::now() < next_sync_) return;
  check(fsync(file_) == 0);
  next_sync_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

void ResultFile::finish(const Results& results) {
  std::error_code ignored;
  const fs::path target = fs::exists(path_, ignored) ? fs::canonical(path_) : path_;  // through links
  const fs::path temp = fs::path(target).concat(".saving");
  fs::remove(temp, ignored);
  try {
    const Descriptor file(open(temp.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    check(file >= 0);
    if (struct stat old{}; fstat(file_, &old) == 0) fchmod(file, old.st_mode & 0777);
    std::string text = csv_.header();
    for (const auto& [design, result] : results) {
      text += csv_.row(design, result);
      if (text.size() >= 1 << 16) write(file, std::exchange(text, ""));
    }
    write(file, text);
    check(fsync(file) == 0 && rename(temp.c_str(), target.c_str()) == 0);
  } catch (const Error&) {
    fs::remove(temp, ignored);
    throw;
  }
}

void ResultFile::write(int file, std::string_view text) const {
  while (!text.empty()) {
    const ssize_t written = ::write(file, text.data(), text.size());
    check(written >= 0 || errno == EINTR);
    if (written > 0) text.remove_prefix(written);
  }
}

void ResultFile::check(bool succeeded) const {
  if (succeeded) return;
  const std::string cause = last_error();
  throw Error(path_.string() + " could not be written: " + cause + ". Its finished rows are kept for --resume.");
}

}  // namespace pliant::study
