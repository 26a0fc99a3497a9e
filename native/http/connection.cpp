#include "http/connection.hpp"

#include <uriparser/Uri.h>
#include <zlib.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>

#include "pliant/interruption.hpp"
#include "scene/wording.hpp"

namespace pliant::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;

constexpr std::size_t max_head_bytes = 32 << 10;
constexpr int block_bytes = 16 << 10;
constexpr std::chrono::seconds max_credit{15};
constexpr std::chrono::nanoseconds credit_per_byte{1'000'000'000 / 4096};
constexpr std::chrono::seconds linger_time{5};

Request request_of(const beast::http::request_header<>& head) {
  const std::string_view target = head.target();
  const std::size_t mark = target.find('?');
  Request request{std::string(head.method_string()), std::string(target.substr(0, mark))};
  request.path.resize(uriUnescapeInPlaceA(request.path.data()) - request.path.data());
  UriQueryListA* query = nullptr;
  if (mark != target.npos)
    uriDissectQueryMallocA(&query, nullptr, target.data() + mark + 1, target.data() + target.size());
  for (auto* pair = query; pair != nullptr; pair = pair->next)
    request.query.emplace(pair->key, pair->value ? pair->value : "");
  uriFreeQueryListA(query);
  for (const auto& field : head) {
    const auto [place, is_new] =
        request.headers.emplace(boost::to_lower_copy(std::string(field.name_string())), field.value());
    if (!is_new) place->second.append(", ").append(field.value());
  }
  return request;
}

/// Unpacks gzip or zlib's format. `check_size` throws if it grows too large.
std::string inflated(const std::string& packed, const std::function<void(std::size_t)>& check_size) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  int status = inflateInit2(&stream, MAX_WBITS + 32);  // 32 takes either format
  const std::unique_ptr<z_stream, int (*)(z_stream*)> cleanup(&stream, inflateEnd);
  std::string body;
  for (; status == Z_OK; check_size(stream.total_out)) {
    body.resize(stream.total_out + block_bytes);
    stream.next_out = reinterpret_cast<Bytef*>(&body[stream.total_out]);
    stream.avail_out = block_bytes;
    status = inflate(&stream, Z_NO_FLUSH);
  }
  if (status != Z_STREAM_END) throw Problem(400, "the request's body is not in its Content-Encoding.");
  body.resize(stream.total_out);
  return body;
}

Problem over_budget(const Site& site) {
  return too_busy("the requests and answers on their way are at the limit of " +
                  core::count_text(site.max_transfer_bytes) + " bytes. Try again later.");
}

}  // namespace

Connection::Connection(Tcp::socket socket, const Guard& guard, const Site& site, TransferBudget& budget)
    : socket_(std::move(socket)),
      guard_(guard),
      site_(site),
      budget_(budget),
      buffer_(2 * max_head_bytes),
      thread_([this] { serve(); }) {}

void Connection::abort() {
  is_aborted_ = true;
  shutdown(socket_.native_handle(), SHUT_RDWR);
}

/// Waiting spends a credit of time, and bytes earn it back, so a byte now and then (Slowloris) keeps nothing open.
template <class Transfer>
std::size_t Connection::wait_for(const Transfer& transfer) {
  const Clock::time_point start = Clock::now();
  deadline_ = start + credit_;
  waiting_since_ = start - waited_;
  const std::size_t bytes = transfer();
  deadline_ = waiting_since_ = never;
  const Clock::duration spent = Clock::now() - start;
  waited_ += spent;
  credit_ = std::min<Clock::duration>(credit_ - spent + static_cast<long>(bytes) * credit_per_byte, max_credit);
  return bytes;
}

void Connection::serve() {
  try {
    socket_.set_option(Tcp::no_delay(true));
    // Otherwise a write blocks until megabytes have drained, and a slow reader seems to have stopped.
    setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &block_bytes, sizeof block_bytes);
    for (const Interruptible until(is_aborted_); keep_alive_; reservation_.reset()) serve_request();
  } catch (const std::exception&) {
    reservation_.reset();
    abort();  // part of a response may be sent, so closing is the only signal left
  }
  // A lingering close. Closing with a refused body unread would reset the connection, and could lose the response.
  shutdown(socket_.native_handle(), SHUT_WR);
  deadline_ = Clock::now() + linger_time;
  waiting_since_ = Clock::now() - waited_;
  std::array<char, block_bytes> unread{};
  for (beast::error_code error; !error && !is_aborted_;) socket_.read_some(asio::buffer(unread), error);
  is_done_ = true;
}

void Connection::serve_request() {
  keep_alive_ = false;
  credit_ = max_credit;
  waited_ = {};
  Parser parser;
  parser.header_limit(max_head_bytes);
  parser.body_limit(std::numeric_limits<std::uint64_t>::max());  // the guard speaks first, and then read_body
  beast::error_code error;
  const std::size_t head_bytes = wait_for([&] { return beast::http::read_header(socket_, buffer_, parser, error); });
  if (!parser.got_some()) return;
  if (error || head_bytes > max_head_bytes) {
    const bool is_length = error == beast::http::error::bad_content_length;
    const Problem broken(400, is_length ? "Content-Length is not a number of bytes."
                                        : "the request's line or headers are broken or too long.");
    return send({}, broken.response(), /*version=*/11);
  }

  Request request = request_of(parser.get());
  request.read_body = [&] { return read_body(parser); };
  Response response = answer(request, guard_, site_);
  const unsigned version = parser.get().version();
  keep_alive_ =
      version == 11 && parser.keep_alive() && parser.is_done() && !request.headers.contains("transfer-encoding");
  parser.release();  // with what it holds of a refused body
  send(request, std::move(response), version);
}

std::string Connection::read_body(Parser& parser) {
  auto& message = parser.get();
  const std::size_t most = site_.max_body_bytes;
  const Problem too_large(413, "the request is larger than the limit of " + core::count_text(most) + " bytes.");
  if (parser.content_length().value_or(0) > most) throw Problem(too_large);
  if (message["Content-Type"].starts_with("multipart/")) {
    throw Problem(415, "send the JSON itself as the body, not a form. With curl, use --data-binary @FILE.");
  }
  const bool is_packed = message["Content-Encoding"].ends_with("gzip") || message["Content-Encoding"] == "deflate";
  if (beast::iequals(message["Expect"], "100-continue")) write("HTTP/1.1 100 Continue\r\n\r\n");

  // An upload that is evicted loses only its reading, so that it can still be told why.
  auto& reservation = reservation_.emplace(budget_, [this] { shutdown(socket_.native_handle(), SHUT_RD); });
  const auto check_size = [&](std::size_t bytes) {
    if (bytes > most) throw Problem(too_large);
    if (!reservation.grow_to(bytes)) throw over_budget(site_);
  };
  buffer_.reserve(block_bytes);
  beast::error_code error;
  for (std::size_t sent = 0; !error && !parser.is_done();) {
    sent += wait_for([&] { return beast::http::read_some(socket_, buffer_, parser, error); });
    if (sent > 2 * most) throw Problem(too_large);  // of chunks that are mostly framing
    check_size(message.body().size());
  }
  std::string body = std::move(message.body());
  if (!error && is_packed) body = inflated(body, [&](std::size_t bytes) { check_size(std::max(bytes, body.size())); });
  if (!reservation.pin()) throw over_budget(site_);
  if (error) throw Problem(400, "the request's body is broken, or was cut short.");
  return body;
}

void Connection::send(const Request& request, Response response, unsigned version) {
  if (!has_room_to_send(response.body.size())) response = over_budget(site_).response();
  const bool is_chunked = response.stream && version == 11;
  response.headers.merge(guard_.headers_for(request));
  response.headers.emplace("Cache-Control", "no-store");
  beast::http::response_header<> head;
  head.result(response.status);
  for (const auto& [name, value] : response.headers) head.set(name, value);
  if (response.status != 204) head.set("Content-Type", response.type);
  if (response.status != 204 && !response.stream) head.set("Content-Length", std::to_string(response.body.size()));
  if (is_chunked) head.set("Transfer-Encoding", "chunked");
  if (!keep_alive_) head.set("Connection", "close");
  write((std::ostringstream() << head).str());
  if (request.method == "HEAD") return;
  if (!response.stream) return write(response.body);

  for (; const std::optional<std::string> piece = response.stream(); reservation_.reset()) {
    if (piece->empty() ? !has_client() : !has_room_to_send(piece->size())) throw Interrupted();
    if (piece->empty()) continue;
    write(is_chunked ? beast::buffers_to_string(beast::http::make_chunk(asio::buffer(*piece))) : *piece);
  }
  if (is_chunked) write(beast::buffers_to_string(beast::http::make_chunk_last()));
}

void Connection::write(std::string_view bytes) {
  for (beast::error_code error; !bytes.empty();) {
    bytes.remove_prefix(wait_for([&] { return socket_.write_some(asio::buffer(bytes, block_bytes), error); }));
    if (error) throw Interrupted();
  }
}

/// Replaces any earlier reservation.
bool Connection::has_room_to_send(std::size_t bytes) {
  return reservation_.emplace(budget_, [this] { abort(); }).grow_to(bytes);
}

bool Connection::has_client() {
  char byte = 0;
  const ssize_t count = recv(socket_.native_handle(), &byte, 1, MSG_DONTWAIT | MSG_PEEK);
  return count > 0 || (count < 0 && errno == EAGAIN);
}

}  // namespace pliant::http
