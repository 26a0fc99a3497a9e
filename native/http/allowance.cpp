#include "http/allowance.hpp"

#include <algorithm>
#include <utility>

namespace pliant::http {

Allowance::Share::Share(Allowance& allowance, std::function<void()> break_off)
    : allowance_(allowance), break_off_(std::move(break_off)) {
  const std::lock_guard lock(allowance_.mutex_);
  place_ = allowance_.shares_.insert(allowance_.shares_.end(), this);
}

Allowance::Share::~Share() {
  const std::lock_guard lock(allowance_.mutex_);
  allowance_.shares_.erase(place_);
  allowance_.counted_ -= counted_;
  allowance_.changed_.notify_all();
}

bool Allowance::Share::grow_to(std::size_t bytes) {
  if (bytes <= free_bytes) return true;
  const std::size_t more = std::min(bytes - free_bytes, allowance_.most_) - counted_;  // one alone always fits
  std::unique_lock lock(allowance_.mutex_);
  while (stage_ != Stage::giving_way) {
    if (more <= allowance_.most_ - allowance_.counted_) {
      allowance_.counted_ += more;
      counted_ += more;
      return true;
    }
    if (!allowance_.make_room()) break;
    if (stage_ != Stage::giving_way) allowance_.changed_.wait(lock);
  }
  return false;
}

bool Allowance::Share::settle() {
  const std::lock_guard lock(allowance_.mutex_);
  if (stage_ == Stage::under_way) stage_ = Stage::settled;
  return stage_ == Stage::settled;
}

bool Allowance::make_room() {
  const Share::Clock::time_point now = Share::Clock::now();
  Share* worst = nullptr;
  double greatest = -1;
  for (Share* share : shares_) {
    if (share->stage_ == Share::Stage::giving_way) return true;
    if (share->stage_ == Share::Stage::settled || share->counted_ == 0) continue;
    const double burden = static_cast<double>(share->counted_) * static_cast<double>((now - share->since_).count());
    if (burden <= greatest) continue;
    greatest = burden;
    worst = share;
  }
  if (worst == nullptr) return false;
  worst->stage_ = Share::Stage::giving_way;
  worst->break_off_();
  changed_.notify_all();  // it may be waiting for room itself
  return true;
}

}  // namespace pliant::http
