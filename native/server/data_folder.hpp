#pragma once

#include <filesystem>

#include "files/file.hpp"
#include "server/sqlite.hpp"

namespace pliant::server {

/// The folder with the database, locked with flock for one process. The lock is released however that process ends.
class DataFolder {
 public:
  /// Makes it if it is missing. Throws InputError, and has then changed no file, if another server has it or if its
  /// database is of a later version.
  explicit DataFolder(const std::filesystem::path& path);

  /// Makes the tables if they are missing.
  [[nodiscard]] Database open_for_writing() const;
  /// Open the writer first. In WAL mode a reader never waits for it.
  [[nodiscard]] Database open_for_reading() const;

  /// Preallocates disk space, or as much as there is, since removing a job needs space before it frees any.
  void keep_reserve() const;
  void release_reserve() const;

 private:
  void check_version() const;

  core::Descriptor lock_;
  std::string file_;
  std::string reserve_;
};

}  // namespace pliant::server
