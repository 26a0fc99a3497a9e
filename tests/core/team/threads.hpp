#pragma once

// A team of real threads, which runs a step as a block of a GPU would. It gives no more than the contract in
// team/solo.hpp promises: calls have no barrier at their start, loops run backwards, and `once` moves from lane to
// lane.

#include <any>
#include <array>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <type_traits>
#include <typeindex>
#include <utility>
#include <vector>

#include "team/solo.hpp"

namespace pliant::core {

/// One lane's view of its team. Every lane throws std::logic_error if they do not all reach the same barrier.
class Threads {
 public:
  /// Calls job(team) on each lane, and returns what each of them got.
  template <class Job>
  static auto run(int lanes, const Job& job) {
    Meetings meetings{Meeting(lanes), Meeting(lanes)};
    std::vector<std::invoke_result_t<Job, Threads>> results(lanes);
    std::vector<std::exception_ptr> failures(lanes);
    std::vector<std::thread> threads;
    for (int lane = 0; lane < lanes; ++lane) {
      threads.emplace_back([&, lane] {
        const Threads team(meetings, lane, lanes);
        try {
          results[lane] = job(team);
          team.call<Job>(0, [](Meeting&) {});
        } catch (const std::logic_error&) {
          failures[lane] = std::current_exception();
        }
      });
    }
    for (std::thread& thread : threads) thread.join();
    if (failures[0]) std::rethrow_exception(failures[0]);
    return results;
  }

  template <class Body>
  void for_each(int count, const Body& body) const {
    call<Body>(count, [&](Meeting&) {
      for (int i = count - 1 - lane_; i >= 0; i -= lanes_) body(i);
    });
  }

  template <class Body>
  void stream(int count, const Body& body) const {
    for_each(count, body);
  }

  template <class Body>
  auto once(const Body& body) const {
    const bool is_mine = calls_ % lanes_ == lane_;
    if constexpr (std::is_void_v<decltype(body())>) {
      call<Body>(1, [&](Meeting&) { is_mine ? body() : void(); });
    } else {
      const Meeting& met = call<Body>(1, [&](Meeting& meeting) {
        if (is_mine) meeting.result = body();
      });
      return std::any_cast<decltype(body())>(met.result);
    }
  }

  template <class Term>
  [[nodiscard]] double sum(int count, const Term& term) const {
    return reduce(count, 0, term, std::plus<>());
  }

  template <class Term>
  [[nodiscard]] double max(int count, const Term& term) const {
    return reduce(count, 0, term, core::max<double>);
  }

  template <class Term>
  [[nodiscard]] double min(int count, double limit, const Term& term) const {
    return reduce(count, limit, term, core::min<double>);
  }

  template <class Test>
  [[nodiscard]] bool any(int count, const Test& test) const {
    return max(count, [&](int i) { return test(i) ? 1.0 : 0.0; }) > 0;
  }

  /// Each lane counts what its stretch emits, and then visits it again to fill its place.
  template <class Item, class Visit>
  [[nodiscard]] int collect(int count, Array<Item>& items, const Visit& visit) const {
    const auto visit_stretch = [&](int next, int room) {
      const auto emit = [&](const Item& item) {
        if (next < room) items[next] = item;
        ++next;
      };
      for (int i = count * lane_ / lanes_; i < count * (lane_ + 1) / lanes_; ++i) visit(i, emit);
      return next;
    };
    const Meeting& counted = call<Visit>(count, [&](Meeting& meeting) { meeting.counts[lane_] = visit_stretch(0, 0); });
    int first = 0;
    int total = 0;
    for (int lane = 0; lane < lanes_; total += counted.counts[lane++]) {
      if (lane == lane_) first = total;
    }
    call<Visit>(total, [&](Meeting&) { visit_stretch(first, items.size()); });
    return total;
  }

 private:
  /// Tells the calls apart: each lambda has a type of its own.
  using Ticket = std::pair<std::type_index, int>;
  struct Nested {};

  /// A barrier, and what the lanes bring to it.
  struct Meeting {
    std::vector<Ticket> tickets;
    std::vector<int> counts;
    std::array<double, partial_sums> partials{};
    std::any result;

    std::mutex mutex;
    std::condition_variable all_here;
    size_t arrivals = 0;

    explicit Meeting(int lanes) : tickets(lanes, {typeid(void), 0}), counts(lanes) {}

    void wait_for_all() {
      std::unique_lock lock(mutex);
      const size_t full = (arrivals / tickets.size() + 1) * tickets.size();
      if (++arrivals == full) all_here.notify_all();
      all_here.wait(lock, [&] { return arrivals >= full; });
    }
  };
  /// Two take turns. A slow lane can then still read the last one, and is not ordered after a fast lane's next call,
  /// which would hide races from ThreadSanitizer.
  using Meetings = std::array<Meeting, 2>;

  Threads(Meetings& meetings, int lane, int lanes) : meetings_(meetings), lane_(lane), lanes_(lanes) {}

  template <class Site, class Work>
  const Meeting& call(int count, const Work& work) const {
    if (std::exchange(is_in_call_, true)) throw Nested();
    Meeting& meeting = meetings_[calls_++ % 2];
    Ticket ticket{typeid(Site), count};
    try {
      work(meeting);
    } catch (const Nested&) {
      ticket.first = typeid(Nested);
    }
    is_in_call_ = false;
    meet(meeting, ticket);
    return meeting;
  }

  void meet(Meeting& meeting, const Ticket& ticket) const {
    meeting.tickets[lane_] = ticket;
    meeting.wait_for_all();
    for (const Ticket& other : meeting.tickets) {
      if (other.first == typeid(Nested)) throw std::logic_error("a call of the team is nested in another");
      if (other == ticket) continue;
      throw std::logic_error(std::string("lanes part ways, to ") + ticket.first.name() + " and " + other.first.name());
    }
  }

  template <class Term, class Combine>
  double reduce(int count, double start, const Term& term, const Combine& combine) const {
    const Meeting& met = call<Term>(count, [&](Meeting& meeting) {
      for (int k = lane_; k < partial_sums; k += lanes_) {
        double& partial = meeting.partials[k] = start;
        for (int i = k; i < count; i += partial_sums) partial = combine(partial, term(i));
      }
    });
    auto partials = met.partials;
    for (int width = partial_sums / 2; width > 0; width /= 2) {
      for (int k = 0; k < width; ++k) partials[k] = combine(partials[k], partials[k + width]);
    }
    return partials[0];
  }

  Meetings& meetings_;
  int lane_;
  int lanes_;
  mutable int calls_ = 0;
  mutable bool is_in_call_ = false;
};

}  // namespace pliant::core
