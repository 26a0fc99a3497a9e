#pragma once

#include <filesystem>

#include "server/sqlite.hpp"

namespace pliant::server {

/// The folder with the database, which one process at a time can have. However that process ends, the folder is free.
class DataFolder {
 public:
  /// Makes it if it is missing. Throws InputError, and has then changed no file, if another server has it or if its
  /// database is of a later version.
  explicit DataFolder(const std::filesystem::path& path);

  /// Makes the tables if they are missing.
  [[nodiscard]] Database open_for_writing() const;
  /// After the writer. It never waits for that.
  [[nodiscard]] Database open_for_reading() const;

  /// Sets aside room on the disk, or as much of it as there is. Removing a job takes room before it gives any.
  void keep_reserve() const;
  void release_reserve() const;

 private:
  struct Descriptor {
    explicit Descriptor(int opened) : number(opened) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();
    int number;
  };

  void check_version() const;

  Descriptor lock_;
  std::string file_;
  std::string reserve_;
};

}  // namespace pliant::server
