#include "server/feeds.hpp"

#include <algorithm>
#include <utility>

namespace pliant::server {
namespace {

/// Few enough that no other reader of the store notices the wait.
constexpr int rows_a_piece = 128;
/// A piece takes no more rows once it has this, since labels can make a row far longer than it is stored.
constexpr std::size_t bytes_a_piece = 32 << 10;

int count_of_page(const Job& job, int offset, int limit) { return std::clamp(job.done - offset, 0, limit); }

struct ResultPage {
  JobStore& store;
  RowWriter writer;
  Job job;
  int skip;
  int left;
  std::string (RowWriter::*form)(const Row&);
  std::string opening;
  std::string separator;
  std::string closing;
  int last = -1;
  bool is_over = false;

  std::optional<std::string> operator()() {
    if (is_over) return std::nullopt;
    std::string piece = std::exchange(opening, "");
    const int wanted = std::min(left, rows_a_piece);
    const std::vector<Row> rows = store.results_after(job, last, std::exchange(skip, 0), wanted);
    // The status is already sent, so aborting is the only way to signal an incomplete response.
    if (rows.empty() && wanted > 0) throw Error("the job was removed.");
    for (const Row& row : rows) {
      if (std::exchange(last, row.design) >= 0) piece += separator;
      piece += (writer.*form)(row);
      --left;
      if (piece.size() >= bytes_a_piece) break;
    }
    is_over = left == 0;
    return is_over ? piece + closing : piece;
  }
};

struct EventStream {
  using Clock = std::chrono::steady_clock;

  JobStore& store;
  RowWriter writer;
  std::string id;
  int seen;
  std::function<std::string(const Job&)> describe;
  std::string last_state;
  std::uint64_t revision = 0;
  Clock::time_point last_sent;
  bool is_caught_up = false;
  bool is_over = false;

  std::optional<std::string> operator()() {
    if (is_over) return std::nullopt;
    if (is_caught_up) store.wait_for_change(revision, std::chrono::milliseconds(500));
    revision = store.revision();
    const std::optional<Job> job = store.find(id);
    if (!job) return std::nullopt;

    std::string piece;
    if (seen < job->done) {
      for (const Row& row : store.arrivals_after(*job, seen, std::min(job->done - seen, rows_a_piece))) {
        piece += "event: result\nid: " + std::to_string(++seen) + "\ndata: " + writer.json(row) + "\n\n";
        if (piece.size() >= bytes_a_piece) break;
      }
    }
    is_caught_up = seen >= job->done;
    if (!is_caught_up) return piece;

    is_over = job->has_ended();
    const std::string state = describe(*job);
    if (std::exchange(last_state, state) != state) piece += "event: progress\ndata: " + state + "\n\n";
    if (is_over) piece += "event: end\ndata: " + state + "\n\n";
    return with_heartbeat(std::move(piece));
  }

  /// Proxies drop a connection that is silent for long.
  std::string with_heartbeat(std::string piece) {
    if (piece.empty() && Clock::now() > last_sent + std::chrono::seconds(15)) piece = ":\n\n";
    if (!piece.empty()) last_sent = Clock::now();
    return piece;
  }
};

}  // namespace

Feed json_results(JobStore& store, CodecCache& codecs, const Job& job, int offset, int limit) {
  const int count = count_of_page(job, offset, limit);
  const int end = offset + count;
  const std::string closing = R"(],"done":)" + std::to_string(job.done) + R"(,"total":)" +
                              std::to_string(job.size.designs) + R"(,"next":)" +
                              (end < job.done ? std::to_string(end) : "null") + "}\n";
  return ResultPage{store, {codecs, job}, job, offset, count, &RowWriter::json, R"({"results":[)", ",", closing};
}

Feed csv_results(JobStore& store, CodecCache& codecs, const Job& job, int offset, int limit) {
  const int count = count_of_page(job, offset, limit);
  return ResultPage{store, {codecs, job}, job, offset, count, &RowWriter::csv, store.csv_header(job)};
}

Feed events(JobStore& store, CodecCache& codecs, const Job& job, int seen,
            std::function<std::string(const Job&)> describe) {
  return EventStream{store, {codecs, job}, job.id, seen, std::move(describe)};
}

}  // namespace pliant::server
