#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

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

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
};

}  // namespace pliant::cli
