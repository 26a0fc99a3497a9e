#pragma once

#include "files/file.hpp"

namespace pliant::study {

/// The file that a batch or a search resumes from. Wherever the program is killed, all that was added is in it.
/// Only one process at a time can have it. A write that fails throws Error.
class AppendFile {
 public:
  /// `task` is "batch" or "search". Throws InputError, without the name, and has then changed nothing.
  AppendFile(const std::filesystem::path& path, const std::string& task, bool must_be_empty);

  /// Drops what follows, such as a write that a kill has torn.
  void truncate(std::size_t size) const;
  void add(std::string_view bytes) const;
  void sync() const;
  /// As core::save_file. Nothing can be added afterwards.
  void replace(const std::function<void(int file)>& write) const;

 private:
  void writing(const std::function<void()>& work) const;

  std::filesystem::path path_;
  core::Descriptor file_;
};

}  // namespace pliant::study
