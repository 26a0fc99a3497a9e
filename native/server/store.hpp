#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

#include "server/data_folder.hpp"
#include "server/job.hpp"

namespace pliant::server {

/// The jobs and their results. Any thread may call it. A change is on the disk when its call returns, and before anyone
/// can read it. Every call may throw StorageError.
class JobStore {
 public:
  /// Throws InputError, as DataFolder does.
  explicit JobStore(const std::filesystem::path& folder);

  /// Stores the job's title, varied and size under a new id. `key` is its idempotency key, or empty.
  Job add(const Job& job, const std::string& key, const std::string& request, const std::string& csv_header);
  /// Call it before the first packed result. It does nothing if the job has metadata already, or was removed.
  void add_metadata(const Job& job, const std::string& metadata);
  /// The job's last result marks it done. It does nothing if the job has ended or was removed.
  void add_results(const Job& job, const std::vector<Row>& rows);
  /// Sets the final status, unless the job has ended already.
  void end(const Job& job, const std::string& status, const std::string& error = "");
  /// Works on a full disk too. The results become unreadable together with the job.
  void remove(const Job& job);

  std::optional<Job> find(const std::string& id);
  std::optional<Job> find_by_key(const std::string& key);
  /// The newest first.
  std::vector<Job> list(int offset, int limit);
  int count();
  /// Those that have not ended, the oldest first.
  std::vector<Job> queue();
  int queue_length();

  std::string request(const Job& job);
  std::string csv_header(const Job& job);
  /// Empty if it has none.
  std::string metadata(const Job& job);
  /// The designs that have no result, in order.
  std::vector<int> pending(const Job& job);

  // These two give fewer than `limit` rows if those are long.

  /// Of the first `job.done` results to arrive, those after `design`, in order of design, less the first `skip`.
  std::vector<Row> results_after(const Job& job, int design, int skip, int limit);
  /// The results that arrived after the first `count`, in order of arrival.
  std::vector<Row> arrivals_after(const Job& job, int count, int limit);

  /// Counts the changes.
  std::uint64_t revision();
  void wait_for_change(std::uint64_t revision, std::chrono::milliseconds longest);

 private:
  template <class Work>
  void write(const Work& work);
  void bump_revision();
  void clear_removed();
  template <class... Value>
  std::vector<Job> select(const std::string& condition, const Value&... values);
  std::string text_of(const char* sql, const Job& job);

  DataFolder folder_;
  std::mutex writing_;
  Database writer_;
  std::vector<std::int64_t> removed_;  ///< jobs that are gone, but whose request and results may not be
  std::mutex reading_;
  Database reader_;

  std::mutex revising_;
  std::condition_variable revised_;
  std::uint64_t revision_ = 0;
};

}  // namespace pliant::server
