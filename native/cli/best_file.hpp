#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "load.hpp"
#include "pliant/optimize.hpp"

namespace pliant::cli {

/// A search's --out file. Unless --overwrite is given, a design in it is replaced only by a better one.
class BestFile {
 public:
  /// Throws InputError if the file cannot be written, or holds anything but a design of this search to resume.
  BestFile(const Options& options, const Loaded& start, const std::vector<Layout::Parameter>& varied, Goal goal);

  /// Saves the best design, if it is new.
  void offer(const SearchResult& now);
  /// Whether it still holds a design from before that the search has not matched.
  [[nodiscard]] bool keeps_earlier() const { return earlier_.has_value(); }

 private:
  bool matches_earlier(const SearchResult& now);

  std::filesystem::path path_;
  std::filesystem::path history_;
  Goal goal_;
  bool is_fill_;
  int saved_ = -1;  ///< index of the evaluation last saved
  std::optional<Scene> earlier_;
  std::optional<double> earlier_value_;
};

}  // namespace pliant::cli
