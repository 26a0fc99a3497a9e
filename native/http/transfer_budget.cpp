#include "http/transfer_budget.hpp"

#include <algorithm>
#include <utility>

namespace pliant::http {

TransferBudget::Reservation::Reservation(TransferBudget& budget, std::function<void()> on_evict)
    : budget_(budget), on_evict_(std::move(on_evict)) {
  const std::lock_guard lock(budget_.mutex_);
  place_ = budget_.reservations_.insert(budget_.reservations_.end(), this);
}

TransferBudget::Reservation::~Reservation() {
  const std::lock_guard lock(budget_.mutex_);
  budget_.reservations_.erase(place_);
  budget_.counted_ -= counted_;
  budget_.changed_.notify_all();
}

bool TransferBudget::Reservation::grow_to(std::size_t bytes) {
  if (bytes <= free_bytes) return true;
  const std::size_t more = std::min(bytes - free_bytes, budget_.limit_) - counted_;  // one alone always fits
  std::unique_lock lock(budget_.mutex_);
  while (stage_ != Stage::evicted) {
    if (more <= budget_.limit_ - budget_.counted_) {
      budget_.counted_ += more;
      counted_ += more;
      return true;
    }
    if (!budget_.make_room()) break;
    if (stage_ != Stage::evicted) budget_.changed_.wait(lock);
  }
  return false;
}

bool TransferBudget::Reservation::pin() {
  const std::lock_guard lock(budget_.mutex_);
  if (stage_ == Stage::active) stage_ = Stage::pinned;
  return stage_ == Stage::pinned;
}

bool TransferBudget::make_room() {
  const Reservation::Clock::time_point now = Reservation::Clock::now();
  Reservation* worst = nullptr;
  double greatest = -1;
  for (Reservation* reservation : reservations_) {
    if (reservation->stage_ == Reservation::Stage::evicted) return true;
    if (reservation->stage_ == Reservation::Stage::pinned || reservation->counted_ == 0) continue;
    const double burden =
        static_cast<double>(reservation->counted_) * static_cast<double>((now - reservation->since_).count());
    if (burden <= greatest) continue;
    greatest = burden;
    worst = reservation;
  }
  if (worst == nullptr) return false;
  worst->stage_ = Reservation::Stage::evicted;
  worst->on_evict_();
  changed_.notify_all();  // it may be waiting for room itself
  return true;
}

}  // namespace pliant::http
