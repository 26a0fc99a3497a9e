#pragma once

#include <condition_variable>
#include <map>
#include <optional>

#include "server/run.hpp"
#include "server/settings.hpp"

namespace pliant::server {

/// The scheduler's thread. It polls the store, starts the jobs that are due, stops those that have been cancelled or
/// removed, and saves results. It holds nothing that a restart could not find in the store or compute again.
class JobRunner {
 public:
  /// Both must outlive it.
  JobRunner(JobStore& store, const Settings& settings);
  JobRunner(const JobRunner&) = delete;
  JobRunner& operator=(const JobRunner&) = delete;
  ~JobRunner();

  /// Call it when the queue has changed.
  void wake();
  /// The share of its steps that a job has taken, if it is running.
  std::optional<double> progress_of(const Job& job);
  /// Why results cannot be saved at present; empty if they can.
  std::string trouble();

 private:
  void run_loop();
  void stop_unwanted();
  void save_results();
  /// Returns whether any job is running.
  bool start_due();
  void report(const std::string& trouble);

  JobStore& store_;
  const Settings& settings_;

  std::mutex mutex_;
  std::condition_variable woken_;
  bool is_awake_ = true;
  bool is_closing_ = false;
  std::string trouble_;
  std::map<std::int64_t, JobRun> runs_;  // by job; only the thread changes it, and so reads it without the mutex

  std::thread thread_;
};

}  // namespace pliant::server
