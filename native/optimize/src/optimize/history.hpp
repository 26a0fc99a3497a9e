#pragma once

#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "files/csv.hpp"
#include "pliant/optimize.hpp"
#include "search/driver.hpp"
#include "study/append_file.hpp"

namespace pliant::search {

/// A search's CSV log. A search is deterministic, so it resumes by starting again and replaying its trials from here.
/// Each row has a hash of its design and its numbers, which tells whether it belongs to this search.
class History {
 public:
  struct Shape {
    std::vector<std::string> shown;  ///< the columns that describe a design
    /// The derivatives per row: in columns, one for each that is shown, or else in a second file.
    std::size_t derivatives = 0;
    bool derivatives_apart = false;
  };

  struct Row {
    int generation = 0;
    std::string design;  ///< a hash of all that decides the trial
    Vector shown;
    Trial trial;
    double best = 0;
  };

  /// An InputError, here or from `replay`, leaves the file as it was.
  History(const std::filesystem::path& path, SearchOptions::Existing existing, Shape shape);

  /// Throws InputError if it would write over a file that the scene was made from.
  void check_not_overwriting(const Scene& scene) const;
  /// The complete rows that the file had when it was opened.
  [[nodiscard]] int rows_to_resume() const { return rows_to_resume_; }
  /// Throws InputError if rows are left to replay, since the best design may be among them.
  void check_all_replayed() const;

  /// The trial of the next row, if the file has one.
  std::optional<Trial> replay(const std::string& design);
  /// Call it once nothing is left to replay. Each row is flushed, so it survives if the program is killed.
  void add(const Row& row);

 private:
  [[nodiscard]] core::Cells header() const;
  [[nodiscard]] Trial read_trial(const core::Cells& cells) const;
  [[noreturn]] void refuse(const std::string& why) const;

  std::filesystem::path path_;
  Shape shape_;
  study::AppendFile table_;
  std::optional<study::AppendFile> gradients_;
  std::ifstream stored_gradients_;
  std::string text_;      ///< of the file that is being resumed
  std::size_t read_ = 0;  ///< bytes of it that have been replayed
  int rows_ = 0;          ///< replayed or added
  int rows_to_resume_ = 0;
  bool is_adding_ = false;
};

}  // namespace pliant::search
