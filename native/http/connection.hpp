#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>

namespace pliant::http {

/// A client's socket, which is waited for only while the client keeps up. Waiting uses up patience, and bytes that get
/// through earn it back, so sending or reading a byte now and then does not keep a connection.
class Connection {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Connection(int socket) : socket_(socket) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  [[nodiscard]] int socket() const { return socket_; }

  /// Restores the patience, for a new request.
  void begin();
  /// Reading fails after this many more bytes.
  void allow(std::size_t bytes) { allowance_ = bytes; }
  /// As recv and send. The end of the client's text is a failure too, so that half a request is never acted on.
  ssize_t read(char* bytes, std::size_t size);
  ssize_t write(const char* bytes, std::size_t size);
  [[nodiscard]] bool has_client() const;
  /// Ends it in good order. Closing at once, with a refused body unread, could lose the refusal on its way.
  void finish();

  // Any thread may call these.

  /// When the request began that it is waiting on the client for; the end of time if it is not waiting.
  [[nodiscard]] Clock::time_point waiting_since() const { return waiting_since_; }
  /// Makes every wait fail, and interrupts the work on its request.
  void cut();
  [[nodiscard]] const std::atomic<bool>& is_cut() const { return is_cut_; }
  /// Makes only a wait to read fail, so that a refusal can still be sent.
  void stop_reading() const;

 private:
  template <class Transfer>
  ssize_t patiently(short event, const Transfer& transfer);

  int socket_;
  std::array<char, 4096> buffer_{};
  std::size_t next_ = 0;
  std::size_t end_ = 0;
  std::size_t allowance_ = 0;
  std::chrono::duration<double> patience_{};
  Clock::time_point begun_;
  std::atomic<Clock::time_point> waiting_since_ = Clock::time_point::max();
  std::atomic<bool> is_cut_ = false;
};

}  // namespace pliant::http
