#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "batch/stopwatch.hpp"
#include "pliant/batch.hpp"
#include "server/schedule.hpp"
#include "server/store.hpp"

namespace pliant::server {

/// The number of threads that each job runs on.
int thread_count(const BatchOptions& options);

/// Runs a job's unfinished designs as a batch, on a thread of its own. It only buffers their results, so neither a slow
/// disk nor a full one holds up its steps.
class JobRun {
 public:
  /// Calls `on_end` from its thread. The store must outlive it.
  JobRun(Job job, JobStore& store, const BatchOptions& options, double max_work, const std::function<void()>& on_end);
  JobRun(const JobRun&) = delete;
  JobRun& operator=(const JobRun&) = delete;
  /// Stops it, and waits for its thread.
  ~JobRun();

  /// Interrupts it, even within a step.
  void stop() { is_stopped_ = true; }
  /// Whether its thread has produced its last result.
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// The share of the whole job's steps that have been taken.
  [[nodiscard]] double progress() const { return progress_; }
  /// See StallDetector. One thread calls it, several times a second.
  bool is_stalled();

  /// Stores the buffered results, and any failure. If that throws, nothing is lost, and it can be called again.
  void save();

 private:
  void compute(const BatchOptions& options, double max_work);

  const Job job_;
  JobStore& store_;
  std::atomic<bool> is_stopped_ = false;
  std::atomic<bool> has_ended_ = false;
  std::atomic<double> progress_ = 0;
  std::atomic<std::int64_t> steps_ = 0;
  std::string error_;     // to be read once it has ended
  std::string metadata_;  // to be read once it has gathered a result; empty when it is stored
  const batch::Stopwatch watch_;
  StallDetector detector_;

  std::mutex gathering_;
  std::vector<Row> gathered_;
  std::vector<Row> unsaved_;

  std::thread thread_;
};

}  // namespace pliant::server
