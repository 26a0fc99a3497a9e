#include "server/store.hpp"

#include <algorithm>

namespace pliant::server {
namespace {

template <class... Value>
std::vector<Job> jobs_in(const Database& database, const std::string& condition, const Value&... values) {
  const std::string sql =
      "SELECT number, id, created, title, varied, total, elements, work, status, error, done FROM jobs ";
  std::vector<Job> jobs;
  for (Statement row = query(database, sql + condition, values...); row.executeStep();) {
    const auto at = [&](int column) { return row.getColumn(column); };
    jobs.push_back({at(0), at(1), at(2), at(3), at(4), {at(5), at(6), at(7)}, at(8), at(9), at(10)});
  }
  return jobs;
}

std::optional<Job> first_of(const std::vector<Job>& jobs) {
  return jobs.empty() ? std::nullopt : std::optional(jobs.front());
}

std::vector<Row> rows_of(Statement found) {
  constexpr std::size_t enough_bytes = 32 << 10;
  std::vector<Row> rows;
  for (std::size_t bytes = 0; bytes < enough_bytes && found.executeStep();) {
    const Row& row = rows.emplace_back(found.getColumns<Row, 4>());
    bytes += row.packed.size() + row.json.size() + row.csv.size();
  }
  return rows;
}

}  // namespace

JobStore::JobStore(const std::filesystem::path& folder)
    : folder_(folder), writer_(folder_.open_for_writing()), reader_(folder_.open_for_reading()) {
  for (Statement row = query(writer_, "SELECT job FROM requests WHERE job NOT IN (SELECT number FROM jobs)");
       row.executeStep();) {
    removed_.push_back(row.getColumn(0).getInt64());
  }
  try {
    clear_removed();
  } catch (const StorageError&) {
    // The next removal tries again.
  }
  folder_.keep_reserve();
}

template <class Work>
void JobStore::write(const Work& work) {
  const std::lock_guard lock(writing_);
  SQLite::Transaction transaction(writer_, SQLite::TransactionBehavior::IMMEDIATE);
  work();
  transaction.commit();
  bump_revision();
}

void JobStore::bump_revision() {
  const std::lock_guard lock(revising_);
  ++revision_;
  revised_.notify_all();
}

template <class... Value>
std::vector<Job> JobStore::select(const std::string& condition, const Value&... values) {
  const std::lock_guard lock(reading_);
  return jobs_in(reader_, condition, values...);
}

Job JobStore::add(const Job& job, const std::string& key, const std::string& request, const std::string& csv_header) {
  Job added;
  write([&] {
    query(writer_,
          "INSERT INTO jobs (idempotency_key, title, varied, total, elements, work) "
          "VALUES (nullif(?, ''), ?, ?, ?, ?, ?)",
          key, job.title, job.varied, job.size.designs, job.size.elements, job.size.work)
        .exec();
    added = jobs_in(writer_, "WHERE number = last_insert_rowid()").at(0);
    query(writer_, "INSERT INTO requests VALUES (?, ?, ?)", added.number, csv_header, request).exec();
  });
  return added;
}

void JobStore::add_metadata(const Job& job, const std::string& metadata) {
  write([&] {
    query(writer_, "INSERT OR IGNORE INTO legends SELECT number, ? FROM jobs WHERE number = ?", metadata, job.number)
        .exec();
  });
}

void JobStore::add_results(const Job& job, const std::vector<Row>& rows) {
  write([&] {
    Statement open = query(writer_, "SELECT done FROM jobs WHERE number = ? AND status = 'queued'", job.number);
    if (!open.executeStep()) return;
    int done = open.getColumn(0);
    for (const Row& row : rows) {
      done += query(writer_, "INSERT INTO results VALUES (?, ?, ?, '', '', ?) ON CONFLICT (job, design) DO NOTHING",
                    job.number, row.design, done + 1, row.packed)
                  .exec();
    }
    query(writer_, "UPDATE jobs SET done = ?, status = ? WHERE number = ?", done,
          done == job.size.designs ? "done" : "queued", job.number)
        .exec();
  });
}

void JobStore::end(const Job& job, const std::string& status, const std::string& error) {
  write([&] {
    query(writer_, "UPDATE jobs SET status = ?, error = ? WHERE number = ? AND status = 'queued'", status, error,
          job.number)
        .exec();
  });
}

void JobStore::remove(const Job& job) {
  const std::lock_guard lock(writing_);  // held throughout, so that no result takes the reserve's space
  const auto with_room = [&](const auto& work) {
    try {
      work();
    } catch (const StorageError&) {
      folder_.release_reserve();
      work();
    }
  };
  try {
    with_room([&] { query(writer_, "DELETE FROM jobs WHERE number = ?", job.number).exec(); });
  } catch (const StorageError&) {
    folder_.keep_reserve();
    throw;
  }
  removed_.push_back(job.number);
  bump_revision();
  try {
    with_room([&] { clear_removed(); });
  } catch (const StorageError&) {
    // The job is gone all the same, and the next removal or start tries again.
  }
  folder_.keep_reserve();
}

/// Deletes in small transactions, because the write-ahead log takes a copy of each page that a change touches.
void JobStore::clear_removed() {
  constexpr std::int64_t page_bytes = 4096;
  constexpr std::int64_t pages_at_once = 512;
  if (removed_.empty()) return;
  for (const std::int64_t job : removed_) {
    Statement first =
        query(writer_, "SELECT length(packed) + length(json) + length(csv) FROM results WHERE job = ? LIMIT 1", job);
    const std::int64_t row_bytes = first.executeStep() ? first.getColumn(0).getInt64() : 0;
    first.reset();  // an open statement would hold back the checkpoints
    const std::int64_t rows = std::max<std::int64_t>(pages_at_once / (1 + row_bytes / page_bytes), 1);
    constexpr auto sql = "DELETE FROM results WHERE rowid IN (SELECT rowid FROM results WHERE job = ? LIMIT ?)";
    while (query(writer_, sql, job, rows).exec() > 0) continue;
    query(writer_, "DELETE FROM legends WHERE job = ?", job).exec();
    query(writer_, "DELETE FROM requests WHERE job = ?", job)
        .exec();  // last, since it shows a restart what is left to do
  }
  removed_.clear();
  for (std::int64_t left = writer_.execAndGet("PRAGMA freelist_count"); left > 0; left -= pages_at_once) {
    writer_.exec("PRAGMA incremental_vacuum(" + std::to_string(pages_at_once) + ")");
  }
  writer_.exec("PRAGMA wal_checkpoint(TRUNCATE)");
}

std::optional<Job> JobStore::find(const std::string& id) { return first_of(select("WHERE id = ?", id)); }

std::optional<Job> JobStore::find_by_key(const std::string& key) {
  return first_of(select("WHERE idempotency_key = ?", key));
}

std::vector<Job> JobStore::list(int offset, int limit) {
  return select("ORDER BY number DESC LIMIT ? OFFSET ?", limit, offset);
}

int JobStore::count() {
  const std::lock_guard lock(reading_);
  return reader_.execAndGet("SELECT count(*) FROM jobs");
}

std::vector<Job> JobStore::queue() { return select("WHERE status = 'queued' ORDER BY number"); }

int JobStore::queue_length() {
  const std::lock_guard lock(reading_);
  return reader_.execAndGet("SELECT count(*) FROM jobs WHERE status = 'queued'");
}

std::string JobStore::text_of(const char* sql, const Job& job) {
  const std::lock_guard lock(reading_);
  Statement row = query(reader_, sql, job.number);
  return row.executeStep() ? row.getColumn(0).getString() : "";
}

std::string JobStore::request(const Job& job) { return text_of("SELECT json FROM requests WHERE job = ?", job); }

std::string JobStore::csv_header(const Job& job) {
  return text_of("SELECT csv_header FROM requests WHERE job = ?", job);
}

std::string JobStore::metadata(const Job& job) { return text_of("SELECT json FROM legends WHERE job = ?", job); }

std::vector<int> JobStore::pending(const Job& job) {
  std::vector<bool> has_result(job.size.designs);
  const std::lock_guard lock(reading_);
  for (Statement row = query(reader_, "SELECT design FROM results WHERE job = ?", job.number); row.executeStep();) {
    has_result.at(row.getColumn(0).getInt()) = true;
  }
  std::vector<int> designs;
  for (int design = 0; design < job.size.designs; ++design) {
    if (!has_result[design]) designs.push_back(design);
  }
  return designs;
}

std::vector<Row> JobStore::results_after(const Job& job, int design, int skip, int limit) {
  // For an ended job every row counts, so OFFSET need not read rows. The unary + makes SQLite use the design index.
  constexpr auto sql =
      "SELECT design, packed, json, csv FROM results WHERE job = (SELECT number FROM jobs WHERE number = ?) "
      "AND design > ? AND (? OR +arrival <= ?) ORDER BY design LIMIT ? OFFSET ?";
  const std::lock_guard lock(reading_);
  return rows_of(query(reader_, sql, job.number, design, int{job.has_ended()}, job.done, limit, skip));
}

std::vector<Row> JobStore::arrivals_after(const Job& job, int count, int limit) {
  constexpr auto sql =
      "SELECT design, packed, json, csv FROM results WHERE job = (SELECT number FROM jobs WHERE number = ?) "
      "AND arrival > ? ORDER BY arrival LIMIT ?";
  const std::lock_guard lock(reading_);
  return rows_of(query(reader_, sql, job.number, count, limit));
}

std::uint64_t JobStore::revision() {
  const std::lock_guard lock(revising_);
  return revision_;
}

void JobStore::wait_for_change(std::uint64_t revision, std::chrono::milliseconds longest) {
  std::unique_lock lock(revising_);
  revised_.wait_for(lock, longest, [&] { return revision_ != revision; });
}

}  // namespace pliant::server
