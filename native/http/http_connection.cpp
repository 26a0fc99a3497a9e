// The only file that uses cpp-httplib. It parses requests, writes responses and serves files, but over our own
// connections: its own share a few threads among all clients, and limit neither a request's time nor its headers.

#include "http/http_connection.hpp"

#include <httplib.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "scene/wording.hpp"

namespace pliant::http {
namespace {

constexpr std::size_t max_head_bytes = 32 << 10;
constexpr std::size_t max_path_bytes = 1024;
constexpr std::size_t max_range_bytes = 256;

/// Which of these are virtual depends on the library's version, so none says `override`.
// NOLINTBEGIN(modernize-use-override)
class StreamAdapter : public httplib::Stream {
 public:
  explicit StreamAdapter(TcpConnection& connection) : connection_(connection) {}

  void begin() { line_.clear(); }

  ssize_t read(char* bytes, std::size_t size) {
    const ssize_t count = connection_.read(bytes, size);
    return count == 1 && is_in_long_range(*bytes) ? -1 : count;
  }
  ssize_t write(const char* bytes, std::size_t size) { return connection_.write(bytes, size); }
  [[nodiscard]] int socket() const { return connection_.socket(); }

  // Reading and writing do their own waiting, and nothing depends on the client's address.
  [[nodiscard]] bool is_readable() const { return true; }
  [[nodiscard]] bool is_writable() const { return true; }
  [[nodiscard]] bool wait_readable() const { return true; }
  [[nodiscard]] bool wait_writable() const { return true; }
  [[nodiscard]] time_t duration() const { return 0; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}

 private:
  /// The library matches a Range header with a regular expression that recurses at each byte, so a long one would
  /// overflow the stack. It reads headers a byte at a time.
  bool is_in_long_range(char byte) {
    if (byte == '\n') {
      line_.clear();
    } else if (line_.size() < max_range_bytes) {
      line_ += byte;
    }
    return line_.size() == max_range_bytes && lower_case(line_.substr(0, 6)) == "range:";
  }

  TcpConnection& connection_;
  std::string line_;
};
// NOLINTEND(modernize-use-override)

Request request_of(const httplib::Request& given) {
  Request request{given.method, given.path, {given.params.begin(), given.params.end()}};
  for (const auto& [name, value] : given.headers) {
    const auto [place, is_new] = request.headers.try_emplace(lower_case(name), value);
    if (!is_new) place->second += ", " + value;
  }
  return request;
}

bool has_body(const Request& request) {
  return request.headers.contains("transfer-encoding") ||
         request.header("content-length").find_first_not_of('0') != std::string::npos;
}

/// Whether the path fits a route's, and if so what stands for its {id}.
std::optional<std::string> match(std::string_view pattern, std::string_view path) {
  constexpr std::string_view mark = "{id}";
  const std::size_t start = pattern.find(mark);
  if (start == pattern.npos) return path == pattern ? std::optional<std::string>("") : std::nullopt;
  if (!path.starts_with(pattern.substr(0, start))) return std::nullopt;
  const std::size_t end = std::min(path.find('/', start), path.size());
  if (end == start || path.substr(end) != pattern.substr(start + mark.size())) return std::nullopt;
  return std::string(path.substr(start, end - start));
}

class HttpConnection : public httplib::Server {
 public:
  HttpConnection(TcpConnection& connection, const Guard& guard, const Site& site, TransferBudget& budget)
      : connection_(connection), stream_(connection), guard_(guard), site_(site), budget_(budget) {
    svr_sock_ = connection.socket();  // without a socket, the library thinks it is shutting down
    set_keep_alive_timeout(10);
    set_keep_alive_max_count(1'000'000);
    set_pre_routing_handler([this](const auto& /*request*/, httplib::Response& out) { return begin_answer(out); });
    Post(".*", [this](const auto& /*request*/, httplib::Response& out, const httplib::ContentReader& reader) {
      request_.read_body = [&] { return read_body(reader); };
      send(answer(), out);
    });
    set_error_handler(HandlerWithResponse([this](const auto& /*request*/, auto& out) { return explain(out); }));
    set_post_routing_handler([this](const auto& /*request*/, httplib::Response& out) { add_headers(out); });
    if (!site.page) return;
    // The names of the assets change with their contents.
    set_mount_point("/assets/", (*site.page / "assets").string(), {{"Cache-Control", "max-age=31536000, immutable"}});
    set_mount_point("/", site.page->string(), {{"Cache-Control", "no-cache"}});
  }

  /// Returns whether another request may follow.
  bool serve_one() {
    request_ = {};
    keep_alive_ = false;
    connection_.begin();
    stream_.begin();
    connection_.limit_reading(max_head_bytes);
    bool is_last = false;
    const bool is_served = process(*this, is_last, [this](httplib::Request& given) { take(given); });
    reservation_.reset();
    return is_served && !is_last && keep_alive_;
  }

 private:
  /// Later versions of the library take the addresses of both ends too.
  template <class Self>
  static bool process(Self& self, bool& is_last, const std::function<void(httplib::Request&)>& take) {
    if constexpr (requires { self.process_request(self.stream_, false, is_last, take); }) {
      return self.process_request(self.stream_, false, is_last, take);
    } else {
      return self.process_request(self.stream_, "", 0, "", 0, false, is_last, take);
    }
  }

  void take(httplib::Request& given) {
    request_ = request_of(given);
    request_.read_body = [] { return std::string(); };
    is_http_1_0_ = given.version == "HTTP/1.0";
    keep_alive_ = !has_body(request_) && !is_http_1_0_;
    // No ranges and no compression: the library would use Brotli's slowest level, which takes seconds.
    given.ranges.clear();
    for (const char* name : {"Range", "Accept-Encoding"}) given.headers.erase(name);
  }

  /// Leaves to the library only the page's files, and the reading of a body that is wanted.
  HandlerResponse begin_answer(httplib::Response& out) {
    try {
      guard_.check_host_and_origin(request_);
      if (request_.method == "OPTIONS") {
        out.status = 204;
        return HandlerResponse::Handled;
      }
      route_ = find_route();
      if (route_ == nullptr) return HandlerResponse::Unhandled;
      guard_.check_token(request_);
      if (request_.method == "POST" && has_body(request_)) return HandlerResponse::Unhandled;
      send(answer(), out);
    } catch (const std::exception&) {
      send(Problem::current().response(), out);
    }
    return HandlerResponse::Handled;
  }

  /// Null for a request that the page's folder is to answer. Throws Problem.
  const Route* find_route() {
    const std::string& path = request_.path;
    if (path.size() > max_path_bytes) throw Problem(414, "this address is too long.");
    if (std::any_of(path.begin(), path.end(), [](unsigned char letter) { return letter < ' '; })) throw not_found();
    const std::string method = request_.method == "HEAD" ? "GET" : request_.method;
    std::string allowed;
    for (const Route& route : site_.routes) {
      const std::optional<std::string> id = match(route.path, path);
      if (!id) continue;
      request_.id = *id;
      if (route.method == method) return &route;
      allowed += (allowed.empty() ? "" : ", ") + route.method;
    }
    if (allowed.empty() && method == "GET") return nullptr;
    if (allowed.empty()) throw not_found();
    throw Problem(405, core::printable(path) + " takes " + allowed + ", not " + method + ".", {{"Allow", allowed}});
  }

  [[nodiscard]] Problem not_found() const {
    if (request_.path == "/" && !site_.page) return {404, "the playground has not been built. Run ./run build."};
    return {404, "there is nothing at " + core::in_quotes(request_.path) + "."};
  }

  [[nodiscard]] Problem too_busy() const {
    return {429,
            "the requests and answers on their way are at the limit of " + core::count_text(site_.max_transfer_bytes) +
                " bytes. Try again later.",
            {{"Retry-After", "5"}}};
  }

  /// Reserves this many bytes for the response, replacing any earlier reservation.
  bool has_room_to_send(std::size_t bytes) {
    return reservation_.emplace(budget_, [this] { connection_.abort(); }).grow_to(bytes);
  }

  std::string read_body(const httplib::ContentReader& reader) {
    const std::size_t most = site_.max_body_bytes;
    const auto too_large = [&] {
      return Problem(413, "the request is larger than the limit of " + core::count_text(most) + " bytes.");
    };
    const std::string length = request_.header("content-length");
    std::uint64_t stated = 0;
    const auto [end, error] = std::from_chars(length.data(), length.data() + length.size(), stated);
    if (end != length.data() + length.size()) throw Problem(400, "Content-Length is not a number.");
    if (error == std::errc::result_out_of_range || stated > most) throw too_large();
    if (request_.header("content-type").starts_with("multipart/")) {
      throw Problem(415, "send the JSON itself as the body, not a form. With curl, use --data-binary @FILE.");
    }

    // Counted here too, since a body that is chunked or compressed does not state its size.
    std::string body;
    connection_.limit_reading(2 * most);
    TransferBudget::Reservation& reservation = reservation_.emplace(budget_, [this] { connection_.stop_reading(); });
    bool has_room = true;
    const bool is_whole = reader([&](const char* bytes, std::size_t size) {
      has_room = reservation.grow_to(body.size() + size);
      return has_room && body.append(bytes, size).size() <= most;
    });
    if (!has_room || !reservation.pin()) throw too_busy();
    if (body.size() > most) throw too_large();
    if (!is_whole) throw Problem(400, "the request's body was cut short, too slow, or not in its Content-Encoding.");
    keep_alive_ = !is_http_1_0_ && !request_.headers.contains("transfer-encoding");
    return body;
  }

  [[nodiscard]] Response answer() const {
    try {
      return route_->handle(request_);
    } catch (const std::exception&) {
      return Problem::current().response();
    }
  }

  // Version 0.10 of the library takes only C strings. NOLINTBEGIN(readability-redundant-string-cstr)
  void send(Response response, httplib::Response& out) {
    if (!has_room_to_send(response.body.size())) response = too_busy().response();
    out.status = response.status;
    out.set_header("Cache-Control", "no-store");
    for (const auto& [name, value] : response.headers) out.set_header(name.c_str(), value);
    if (!response.body.empty()) out.set_content(response.body, response.type.c_str());
    if (!response.stream) return;
    const auto provide = [this, next = std::move(response.stream)](std::size_t /*offset*/, httplib::DataSink& sink) {
      reservation_.reset();
      const std::optional<std::string> piece = next();
      if (piece && !has_room_to_send(piece->size())) return false;
      if (piece) return piece->empty() ? connection_.has_client() : sink.write(piece->data(), piece->size());
      sink.done();
      return true;
    };
    if (is_http_1_0_) {
      out.set_content_provider(response.type.c_str(), provide);
    } else {
      out.set_chunked_content_provider(response.type.c_str(), provide);
    }
  }

  /// Turns the library's own error responses into problem+json.
  HandlerResponse explain(httplib::Response& out) {
    if (!out.body.empty()) return HandlerResponse::Unhandled;
    const Problem unreadable(out.status, "the request's line or headers are broken, too long or too slow.");
    send((out.status == 404 ? not_found() : unreadable).response(), out);
    return HandlerResponse::Handled;
  }

  void add_headers(httplib::Response& out) const {
    for (const auto& [name, value] : guard_.headers_for(request_)) out.set_header(name.c_str(), value);
    if (keep_alive_) return;
    for (const char* name : {"Keep-Alive", "Connection"}) out.headers.erase(name);
    out.set_header("Connection", "close");
  }
  // NOLINTEND(readability-redundant-string-cstr)

  TcpConnection& connection_;
  StreamAdapter stream_;
  const Guard& guard_;
  const Site& site_;
  TransferBudget& budget_;

  Request request_;
  std::optional<TransferBudget::Reservation> reservation_;
  const Route* route_ = nullptr;
  bool is_http_1_0_ = false;
  /// Whether the whole request has been read. If not, the rest must never be parsed as another (request smuggling).
  bool keep_alive_ = false;
};

}  // namespace

void serve_http(TcpConnection& connection, const Guard& guard, const Site& site, TransferBudget& budget) {
  for (HttpConnection session(connection, guard, site, budget); session.serve_one();) continue;
}

}  // namespace pliant::http
