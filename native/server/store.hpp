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
class Store {
 public:
  /// Throws InputError, as DataFolder does.
  explicit Store(const std::filesystem::path& folder);

  /// Stores the job's title, varied and size under a new id. `key` is its idempotency key, or empty.
  Job add(const Job& job, const std::string& key, const std::string& request, const std::string& csv_header);
  /// Before its first packed result. A job that has one, or is gone, takes none.
  void add_legend(const Job& job, const std::string& legend);
  /// The last of them makes the job done. A job that has ended, or is gone, takes none.
  void add_results(const Job& job, const std::vector<Row>& rows);
  /// Unless it has ended already.
  void end(const Job& job, std::string_view status, std::string_view error = "");
  /// On a full disk too. No one can read its results from the moment that it is gone.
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
  std::string legend(const Job& job);
  /// The designs that have no result, in order.
  std::vector<int> pending(const Job& job);

  // These two give fewer than `limit` rows if those are long.

  /// Among the `job.done` results that came first: in the order of the designs, those after `design`, but for `skip`.
  std::vector<Row> results_after(const Job& job, int design, int skip, int limit);
  /// Those that came after the first `count`, in the order of their coming.
  std::vector<Row> arrivals_after(const Job& job, int count, int limit);

  /// Counts the changes.
  std::uint64_t revision();
  void wait_for_change(std::uint64_t revision, std::chrono::milliseconds longest);

 private:
  template <class Work>
  void write(const Work& work);
  void revise();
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
