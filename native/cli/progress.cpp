#include "progress.hpp"

#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <string>

namespace pliant::cli {
namespace {

constexpr int cells = 24;
constexpr auto clear_line = "\r\x1b[K";

bool on_a_terminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && !(terminal && std::string(terminal) == "dumb");
}

std::string time_left(double seconds) {
  return seconds < 100 ? std::to_string(std::llround(std::ceil(seconds))) + " s left"
                       : std::to_string(std::llround(seconds / 60)) + " min left";
}

}  // namespace

ProgressBar::ProgressBar(std::int64_t total) : total_(total), enabled_(on_a_terminal()) {}

void ProgressBar::update(std::int64_t done) {
  if (!enabled_ || done == 0) return;
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);

  const double fraction = static_cast<double>(done) / static_cast<double>(total_);
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  std::string line = clear_line;
  for (int cell = 1; cell <= cells; ++cell) line += cell <= fraction * cells ? "█" : "░";
  line += " " + std::to_string(100 * done / total_) + " %, " + time_left(elapsed / fraction - elapsed);
  std::cerr << line;
  drawn_ = true;
}

void ProgressBar::clear() {
  if (drawn_) std::cerr << clear_line;
  drawn_ = false;
}

}  // namespace pliant::cli
