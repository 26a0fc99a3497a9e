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

struct Format {
  std::string opening;
  std::string (RowWriter::*form)(const Row&);
  std::string separator;
  std::string closing;
};

class ResultPage {
 public:
  ResultPage(JobStore& store, CodecCache& codecs, const Job& job, int offset, int limit, Format format)
      : store_(store),
        writer_(codecs, job),
        job_(job),
        format_(std::move(format)),
        skip_(offset),
        left_(count_of_page(job, offset, limit)) {}

  std::optional<std::string> operator()() {
    if (is_over_) return std::nullopt;
    std::string piece = std::exchange(format_.opening, "");
    const int wanted = std::min(left_, rows_a_piece);
    const std::vector<Row> rows = store_.results_after(job_, last_, std::exchange(skip_, 0), wanted);
    // The status is already sent, so aborting is the only way to signal an incomplete response.
    if (rows.empty() && wanted > 0) throw Error("the job was removed.");
    for (const Row& row : rows) {
      if (std::exchange(last_, row.design) >= 0) piece += format_.separator;
      piece += (writer_.*format_.form)(row);
      --left_;
      if (piece.size() >= bytes_a_piece) break;
    }
    is_over_ = left_ == 0;
    return is_over_ ? piece + format_.closing : piece;
  }

 private:
  JobStore& store_;
  RowWriter writer_;
  Job job_;
  Format format_;
  int skip_;
  int left_;
  int last_ = -1;
  bool is_over_ = false;
};

class EventStream {
 public:
  EventStream(JobStore& store, CodecCache& codecs, const Job& job, int seen,
              std::function<std::string(const Job&)> describe)
      : store_(store), writer_(codecs, job), id_(job.id), seen_(seen), describe_(std::move(describe)) {}

  std::optional<std::string> operator()() {
    if (is_over_) return std::nullopt;
    if (is_caught_up_) store_.wait_for_change(revision_, std::chrono::milliseconds(500));
    revision_ = store_.revision();
    const std::optional<Job> job = store_.find(id_);
    if (!job) return std::nullopt;

    std::string piece;
    if (seen_ < job->done) {
      for (const Row& row : store_.arrivals_after(*job, seen_, std::min(job->done - seen_, rows_a_piece))) {
        piece += "event: result\nid: " + std::to_string(++seen_) + "\ndata: " + writer_.json(row) + "\n\n";
        if (piece.size() >= bytes_a_piece) break;
      }
    }
    is_caught_up_ = seen_ >= job->done;
    if (!is_caught_up_) return piece;

    is_over_ = job->has_ended();
    const std::string state = describe_(*job);
    if (std::exchange(state_, state) != state) piece += "event: progress\ndata: " + state + "\n\n";
    if (is_over_) piece += "event: end\ndata: " + state + "\n\n";
    return with_heartbeat(std::move(piece));
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// Proxies drop a connection that is silent for long.
  std::string with_heartbeat(std::string piece) {
    if (piece.empty() && Clock::now() > last_sent_ + std::chrono::seconds(15)) piece = ":\n\n";
    if (!piece.empty()) last_sent_ = Clock::now();
    return piece;
  }

  JobStore& store_;
  RowWriter writer_;
  std::string id_;
  int seen_;
  std::function<std::string(const Job&)> describe_;
  std::string state_;
  std::uint64_t revision_ = 0;
  Clock::time_point last_sent_;
  bool is_caught_up_ = false;
  bool is_over_ = false;
};

}  // namespace

Feed json_results(JobStore& store, CodecCache& codecs, const Job& job, int offset, int limit) {
  const int end = offset + count_of_page(job, offset, limit);
  const std::string closing = R"(],"done":)" + std::to_string(job.done) + R"(,"total":)" +
                              std::to_string(job.size.designs) + R"(,"next":)" +
                              (end < job.done ? std::to_string(end) : "null") + "}\n";
  return ResultPage(store, codecs, job, offset, limit, {R"({"results":[)", &RowWriter::json, ",", closing});
}

Feed csv_results(JobStore& store, CodecCache& codecs, const Job& job, int offset, int limit) {
  return ResultPage(store, codecs, job, offset, limit, {store.csv_header(job), &RowWriter::csv});
}

Feed events(JobStore& store, CodecCache& codecs, const Job& job, int seen,
            std::function<std::string(const Job&)> describe) {
  return EventStream(store, codecs, job, seen, std::move(describe));
}

}  // namespace pliant::server
