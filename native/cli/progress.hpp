#pragma once

#include <cstdint>
#include <string_view>

#include "batch/stopwatch.hpp"

namespace pliant::cli {

/// A bar on standard error with the time left. It appears only on a terminal, and only once the work proves long.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  /// `note` follows the time left.
  void update(std::int64_t done, std::int64_t total, std::string_view note = "");
  /// Frees the line for a message. The next update draws the bar again.
  void clear();
  /// Since it was made.
  [[nodiscard]] double seconds() const { return watch_.seconds(); }

 private:
  bool enabled_;
  bool drawn_ = false;
  pliant::batch::Stopwatch watch_;
  double next_draw_ = 0.5;  ///< s
};

}  // namespace pliant::cli
