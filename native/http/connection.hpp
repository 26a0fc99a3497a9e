#pragma once

#include <atomic>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <chrono>
#include <thread>

#include "http/server.hpp"
#include "http/transfer_budget.hpp"

namespace pliant::http {

using Tcp = boost::asio::ip::tcp;

/// Answers one client on a thread of its own, with Boost.Beast's blocking calls. Those have no timeouts, so it shows
/// how long it has been waiting, and its owner aborts it.
class Connection {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point never = Clock::time_point::max();

  /// The other arguments must outlive it.
  Connection(Tcp::socket socket, const Guard& guard, const Site& site, TransferBudget& budget);
  ~Connection() { thread_.join(); }

  [[nodiscard]] bool is_done() const { return is_done_; }
  /// When the client will be too far behind the minimum data rate; `never` unless it is being waited for.
  [[nodiscard]] Clock::time_point deadline() const { return deadline_; }
  /// The present, less all the time that this request has waited for the client; `never` likewise.
  [[nodiscard]] Clock::time_point waiting_since() const { return waiting_since_; }
  /// Makes every wait fail, and interrupts the work on its request.
  void abort();

 private:
  using Parser = boost::beast::http::request_parser<boost::beast::http::string_body>;

  void serve();
  void serve_request();
  std::string read_body(Parser& parser);
  void send(const Request& request, Response response, unsigned version);
  void write(std::string_view bytes);
  [[nodiscard]] bool has_room_to_send(std::size_t bytes);
  [[nodiscard]] bool has_client();
  template <class Transfer>
  std::size_t wait_for(const Transfer& transfer);

  Tcp::socket socket_;
  const Guard& guard_;
  const Site& site_;
  TransferBudget& budget_;
  boost::beast::flat_buffer buffer_;

  // Of the request under way:
  std::optional<TransferBudget::Reservation> reservation_;
  /// False while any of it is unread, since the rest must never be parsed as another (request smuggling).
  bool keep_alive_ = true;
  Clock::duration credit_{};  ///< the time that it may still wait
  Clock::duration waited_{};

  std::atomic<Clock::time_point> deadline_ = never;
  std::atomic<Clock::time_point> waiting_since_ = never;
  std::atomic<bool> is_aborted_ = false;
  std::atomic<bool> is_done_ = false;
  std::thread thread_;
};

}  // namespace pliant::http
