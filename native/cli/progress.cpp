#include "progress.hpp"

#include <unistd.h>

#include <algorithm>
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
  if (seconds < 100) return std::to_string(std::llround(std::ceil(seconds))) + " s left";
  const long long minutes = std::llround(seconds / 60);
  if (minutes < 100) return std::to_string(minutes) + " min left";
  return std::to_string(minutes / 60) + " h " + std::to_string(minutes % 60) + " min left";
}

}  // namespace

ProgressBar::ProgressBar() : enabled_(on_a_terminal()) {}

void ProgressBar::update(std::int64_t done, std::int64_t total, std::string_view note) {
  if (!enabled_ || done == 0 || total == 0) return;
  const double elapsed = watch_.seconds();
  if (elapsed < next_draw_) return;
  next_draw_ = elapsed + 0.1;

  const double fraction = std::min(static_cast<double>(done) / static_cast<double>(total), 1.0);
  std::string line = clear_line;
  for (int cell = 1; cell <= cells; ++cell) line += cell <= fraction * cells ? "█" : "░";
  line += " " + std::to_string(static_cast<int>(100 * fraction)) + " %, " + time_left(elapsed / fraction - elapsed);
  std::cerr << line.append(note);
  drawn_ = true;
}

void ProgressBar::clear() {
  if (drawn_) std::cerr << clear_line;
  drawn_ = false;
}

}  // namespace pliant::cli
