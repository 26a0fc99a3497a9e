#pragma once

#include <condition_variable>
#include <map>
#include <optional>

#include "server/run.hpp"
#include "server/settings.hpp"

namespace pliant::server {

/// Follows the store, on a thread of its own: starts the jobs that are due, stops those that have been cancelled or
/// removed, and saves results. It holds nothing that a restart could not find in the store or compute again.
class Runner {
 public:
  /// Both must outlive it.
  Runner(Store& store, const Settings& settings);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// The queue has changed.
  void wake();
  /// The share of its steps that a job has taken, if it is running.
  std::optional<double> progress_of(const Job& job);
  /// Why results cannot be saved at present; empty if they can.
  std::string trouble();

 private:
  void keep_going();
  void stop_unwanted();
  void save_results();
  /// Returns whether any job is running.
  bool start_due();
  void report(const std::string& trouble);

  Store& store_;
  const Settings& settings_;

  std::mutex mutex_;
  std::condition_variable woken_;
  bool is_awake_ = true;
  bool is_closing_ = false;
  std::string trouble_;
  std::map<std::int64_t, Run> runs_;  // by job; only the thread changes it, and so reads it without the mutex

  std::thread thread_;
};

}  // namespace pliant::server
