#pragma once

// Atomic outputs: written under a temporary name, then renamed. The constructors throw InputError if the path cannot be
// written, so that this is known before a long run. A later failure is an Error, and leaves the old file.

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pliant::output {

class File {
 public:
  /// Only checks that it can be written, and leaves nothing on the disk.
  explicit File(const std::filesystem::path& path);

  void write(std::string_view bytes) const;

 private:
  std::filesystem::path path_;
  bool is_standard_output_ = false;  ///< a file that the shell has opened, perhaps to add to it
};

/// Files that belong together. They are staged in a hidden folder until they are committed.
class Folder {
 public:
  explicit Folder(const std::filesystem::path& path);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  void add(const std::string& name, std::string_view bytes);
  /// Moves them into the folder, in order. Of its other files, those that are stale go and the rest stay.
  void commit(const std::function<bool(const std::string& name)>& is_stale);

 private:
  std::filesystem::path path_;
  std::filesystem::path temp_;
  std::vector<std::string> names_;
};

}  // namespace pliant::output
