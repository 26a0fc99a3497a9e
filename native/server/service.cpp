#include "server/service.hpp"

#include <charconv>
#include <limits>
#include <utility>

#include "scene/wording.hpp"
#include "server/feeds.hpp"
#include "server/job_request.hpp"
#include "server/runner.hpp"
#include "server/semaphore.hpp"
#include "study/result_csv.hpp"

namespace pliant::server {
namespace {

using http::Problem;
using http::Request;
using http::Response;
using http::too_busy;

constexpr std::string_view openapi_document =
#include "openapi.inc"
    ;

constexpr auto prefix = "/api/v1";
constexpr int no_limit = std::numeric_limits<int>::max();
/// Checking a job builds its scenes, which takes a core and memory.
constexpr int max_checks_at_once = 4;

std::string line_of(const Json& json) { return study::line_of(json, /*in_ascii=*/false); }

Response reply(const Json& json, int status = 200) { return {status, line_of(json) + '\n'}; }

int whole_number(const std::string& text, const std::string& name, int least, int most) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && number >= least && number <= most) return number;
  throw InputError(name + " should be a whole number from " + std::to_string(least) + " to " + core::count_text(most) +
                   ", not " + core::in_quotes(text) + ".");
}

int query_number(const Request& request, const std::string& name, int fallback, int least, int most = no_limit) {
  return request.query.contains(name) ? whole_number(request.query.at(name), name, least, most) : fallback;
}

bool wants_csv(const Request& request) {
  if (!request.query.contains("format")) return request.header("accept").find("text/csv") != std::string::npos;
  const std::string& format = request.query.at("format");
  if (format != "csv" && format != "json") throw InputError(R"(format should be "json" or "csv".)");
  return format == "csv";
}

Json read_body(const std::string& body) {
  if (tables::trim(body).empty()) throw Problem(400, R"(the request is empty. Send {"scene": …, "sweep": …}.)");
  try {
    return core::read_json(body);
  } catch (const InputError& error) {
    throw Problem(400, error.what());
  }
}

class Api {
 public:
  explicit Api(Settings settings)
      : settings_(std::move(settings)),
        store_(settings_.data),
        backend_(Batch(std::vector<Scene>(), settings_.batch).backend()),
        runner_(store_, settings_) {}

  Response health(const Request& /*request*/) {
    const Limits& limits = settings_.limits;
    Json state = {{"version", PLIANT_VERSION},
                  {"backend", backend_.kind == BackendKind::cuda ? "cuda" : "cpu"},
                  {"device", backend_.description},
                  {"queue", store_.queue_length()}};
    state["limits"] = {{"request_bytes", limits.request_bytes},
                       {"transfer_bytes", limits.transfer_bytes},
                       {"designs", limits.designs},
                       {"work", limits.work},
                       {"queue", limits.queue},
                       {"streams", limits.streams}};
    if (const std::string trouble = runner_.trouble(); !trouble.empty()) state["trouble"] = trouble;
    return reply(state);
  }

  Response openapi(const Request& /*request*/) { return {200, std::string(openapi_document)}; }

  Response submit(const Request& request) {
    const std::string key = request.header("idempotency-key");
    if (key.size() > 255) throw InputError("an Idempotency-Key has at most 255 bytes.");
    const std::string body = request.read_body();
    const auto permit = checks_.acquire(std::chrono::seconds(10));
    if (!permit) throw too_busy("the server is busy checking other jobs.");
    const Json json = read_body(body);
    const std::string text = json.dump();
    if (const auto earlier = admit(key, text)) return accepted(*earlier, {});

    std::vector<std::string> warnings;
    const study::Plan plan = read_job_request(json, settings_.limits.designs, warnings, settings_.limits.work);
    const Job checked = describe(plan, settings_.limits.work, warnings);

    const std::lock_guard lock(admitting_);
    if (const auto earlier = admit(key, text)) return accepted(*earlier, {});
    const Job job = store_.add(checked, key, text, study::ResultCsv(plan).header());
    runner_.wake();
    warnings.resize(std::min(warnings.size(), max_warnings));
    return accepted(job, warnings);
  }

  Response list(const Request& request) {
    const int offset = query_number(request, "offset", 0, 0);
    Json jobs = Json::array();
    for (const Job& job : store_.list(offset, std::min(query_number(request, "limit", 50, 1), 1000))) {
      jobs.push_back(state_of(job));
    }
    const int total = store_.count();
    const int end = offset + static_cast<int>(jobs.size());
    return reply({{"jobs", jobs}, {"total", total}, {"next", end < total ? Json(end) : Json()}});
  }

  Response status(const Request& request) { return reply(state_of(job_of(request))); }

  Response job_request(const Request& request) { return {200, store_.request(job_of(request)) + '\n'}; }

  Response results(const Request& request) {
    const Job job = job_of(request);
    const int offset = query_number(request, "offset", 0, 0);
    const int limit = query_number(request, "limit", no_limit, 1);
    if (!wants_csv(request)) return {.stream = json_results(store_, codecs_, job, offset, limit)};
    return {.type = "text/csv; charset=utf-8",
            .headers = {{"Content-Disposition", "attachment; filename=\"" + job.id + ".csv\""}},
            .stream = csv_results(store_, codecs_, job, offset, limit)};
  }

  Response follow(const Request& request) {
    const Job job = job_of(request);
    const std::string last = request.header("last-event-id");
    const int seen = last.empty() ? query_number(request, "after", 0, 0, job.size.designs)
                                  : whole_number(last, "Last-Event-ID", 0, job.size.designs);
    const auto permit = streams_.acquire();
    if (!permit) {
      throw too_busy("the limit of " + std::to_string(settings_.limits.streams) +
                     " event streams is reached. Poll the job instead, or try again later.");
    }
    return {.type = "text/event-stream",
            .headers = {{"X-Accel-Buffering", "no"}},  // for nginx
            .stream =
                events(store_, codecs_, job, seen, [this, permit](const Job& now) { return line_of(state_of(now)); })};
  }

  Response cancel(const Request& request) {
    store_.end(job_of(request), "cancelled");
    runner_.wake();
    return status(request);
  }

  Response remove(const Request& request) {
    store_.remove(job_of(request));
    runner_.wake();
    return {204};
  }

 private:
  Job job_of(const Request& request) {
    if (const auto job = store_.find(request.id)) return *job;
    throw Problem(404, "there is no job " + core::in_quotes(request.id) + ".");
  }

  /// Nothing unless it was running when it was read.
  std::optional<double> progress_of(const Job& job) {
    if (job.has_ended()) return std::nullopt;
    if (const auto progress = runner_.progress_of(job)) return progress;
    const bool has_just_finished = store_.find(job.id).value_or(job).status == "done";
    return has_just_finished ? std::optional(1.0) : std::nullopt;
  }

  Json state_of(const Job& job) {
    const std::optional<double> progress = progress_of(job);
    Json state = {{"id", job.id},
                  {"status", progress ? "running" : job.status},
                  {"done", job.done},
                  {"total", job.size.designs},
                  {"progress", std::max(progress.value_or(0), static_cast<double>(job.done) / job.size.designs)},
                  {"title", job.title},
                  {"varied", core::read_json(job.varied)},
                  {"created", job.created}};
    if (!job.error.empty()) state["error"] = job.error;
    return state;
  }

  /// The earlier job with this idempotency key, or nothing if the queue has room for a new one.
  std::optional<Job> admit(const std::string& key, const std::string& text) {
    if (auto earlier = store_.find_by_key(key)) {
      if (store_.request(*earlier) == text) return earlier;
      throw InputError("this Idempotency-Key belongs to another request, job " + earlier->id + ". Take a new one.");
    }
    if (store_.queue_length() < settings_.limits.queue) return std::nullopt;
    throw too_busy("the queue is at its limit of " + std::to_string(settings_.limits.queue) +
                   " jobs. Try again later, or cancel one.");
  }

  Response accepted(const Job& job, const std::vector<std::string>& warnings) {
    Json state = state_of(job);
    if (!warnings.empty()) state["warnings"] = warnings;
    Response response = reply(state, 202);
    response.headers["Location"] = prefix + ("/jobs/" + job.id);
    return response;
  }

  const Settings settings_;
  JobStore store_;
  CodecCache codecs_{store_};
  const BackendChoice backend_;
  JobRunner runner_;
  std::mutex admitting_;
  Semaphore checks_{max_checks_at_once};
  Semaphore streams_{settings_.limits.streams};
};

std::shared_ptr<Api> open_api(const Settings& settings) {
  const std::string folder = "--data " + settings.data.string() + ": ";
  try {
    return std::make_shared<Api>(settings);
  } catch (const InputError& error) {
    throw InputError(folder + error.what());
  } catch (const StorageError& error) {
    throw InputError(folder + "cannot open jobs.sqlite: " + error.what() + ".");
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError(folder + error.code().message() + ".");
  }
}

}  // namespace

std::vector<http::Route> start_service(const Settings& settings) {
  const auto route = [api = open_api(settings)](const char* method, const char* path,
                                                Response (Api::*handle)(const Request&)) {
    const auto answer = [=](const Request& request) {
      try {
        return (*api.*handle)(request);
      } catch (const StorageError& error) {
        throw Problem(507, "the server's database failed, and nothing was changed: " + std::string(error.what()) +
                               ". Is its disk full?");
      }
    };
    return http::Route{method, prefix + std::string(path), answer};
  };
  return {route("GET", "/health", &Api::health),
          route("GET", "/openapi.json", &Api::openapi),
          route("POST", "/jobs", &Api::submit),
          route("GET", "/jobs", &Api::list),
          route("GET", "/jobs/{id}", &Api::status),
          route("DELETE", "/jobs/{id}", &Api::remove),
          route("GET", "/jobs/{id}/request", &Api::job_request),
          route("GET", "/jobs/{id}/results", &Api::results),
          route("GET", "/jobs/{id}/events", &Api::follow),
          route("POST", "/jobs/{id}/cancel", &Api::cancel)};
}

}  // namespace pliant::server
