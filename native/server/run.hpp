#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <thread>

#include "pliant/batch.hpp"
#include "server/schedule.hpp"
#include "server/store.hpp"

namespace pliant::server {

/// That each job runs on.
int thread_count(const BatchOptions& options);

/// The designs that a job lacks, as a batch on a thread of its own. It only gathers their results, so neither a slow
/// disk nor a full one holds up its steps.
class Run {
 public:
  /// Calls `on_end` from its thread. The store must outlive it.
  Run(Job job, Store& store, const BatchOptions& options, double most_work, const std::function<void()>& on_end);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  /// Stops it, and waits for its thread.
  ~Run();

  /// Within a step too.
  void stop() { is_stopped_ = true; }
  /// Whether it will gather nothing more.
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// The share of the whole job's steps that have been taken.
  [[nodiscard]] double progress() const { return progress_; }
  /// As Pace says. One thread asks, several times a second.
  bool is_lagging();

  /// Stores what it has gathered, and why it failed. If that throws, nothing is lost, and it can be called again.
  void save();

 private:
  void compute(const BatchOptions& options, double most_work);

  const Job job_;
  Store& store_;
  std::atomic<bool> is_stopped_ = false;
  std::atomic<bool> has_ended_ = false;
  std::atomic<double> progress_ = 0;
  std::atomic<std::int64_t> steps_ = 0;
  std::string error_;   // to be read once it has ended
  std::string legend_;  // to be read once it has gathered a result; empty when it is stored
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Pace pace_;

  std::mutex gathering_;
  std::vector<Row> gathered_;
  std::vector<Row> unsaved_;

  std::thread thread_;
};

}  // namespace pliant::server
