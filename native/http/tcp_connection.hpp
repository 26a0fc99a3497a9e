#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>

namespace pliant::http {

/// A client's socket, with a minimum data rate against Slowloris attacks. Waiting spends a time credit, and transferred
/// bytes earn it back, so sending or reading a byte now and then does not keep a connection open.
class TcpConnection {
 public:
  using Clock = std::chrono::steady_clock;

  explicit TcpConnection(int socket) : socket_(socket) {}
  TcpConnection(const TcpConnection&) = delete;
  TcpConnection& operator=(const TcpConnection&) = delete;
  ~TcpConnection();

  [[nodiscard]] int socket() const { return socket_; }

  /// Restores the time credit, for a new request.
  void begin();
  /// Reading fails after this many more bytes.
  void limit_reading(std::size_t bytes) { read_limit_ = bytes; }
  /// As recv and send. End of file is a failure too, so that half a request is never acted on.
  ssize_t read(char* bytes, std::size_t size);
  ssize_t write(const char* bytes, std::size_t size);
  [[nodiscard]] bool has_client() const;
  /// Lingering close. Closing with a refused body unread would reset the connection, and could lose the response.
  void finish();

  // Any thread may call these.

  /// While it is waiting for the client, the start of the request; otherwise time_point::max().
  [[nodiscard]] Clock::time_point waiting_since() const { return waiting_since_; }
  /// Makes every wait fail, and interrupts the work on its request.
  void abort();
  [[nodiscard]] const std::atomic<bool>& is_aborted() const { return is_aborted_; }
  /// Makes only a wait to read fail, so that a refusal can still be sent.
  void stop_reading() const;

 private:
  template <class Transfer>
  ssize_t with_timeout(short event, const Transfer& transfer);

  int socket_;
  std::array<char, 4096> buffer_{};
  std::size_t next_ = 0;
  std::size_t end_ = 0;
  std::size_t read_limit_ = 0;
  std::chrono::duration<double> time_credit_{};
  Clock::time_point begun_;
  std::atomic<Clock::time_point> waiting_since_ = Clock::time_point::max();
  std::atomic<bool> is_aborted_ = false;
};

}  // namespace pliant::http
