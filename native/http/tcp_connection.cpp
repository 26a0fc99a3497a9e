#include "http/tcp_connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace pliant::http {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds max_time_credit{15};
constexpr double min_byte_rate = 4096;
constexpr std::chrono::seconds linger_time{5};

bool would_block() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

TcpConnection::~TcpConnection() { close(socket_); }

void TcpConnection::begin() {
  time_credit_ = max_time_credit;
  begun_ = Clock::now();
}

template <class Transfer>
ssize_t TcpConnection::with_timeout(short event, const Transfer& transfer) {
  for (;;) {
    const ssize_t count = transfer();
    if (count > 0) {
      time_credit_ = std::min(time_credit_ + Seconds(static_cast<double>(count) / min_byte_rate), max_time_credit);
      return count;
    }
    if (count == 0 || !would_block() || time_credit_ <= Seconds::zero()) return -1;
    const Clock::time_point start = Clock::now();
    pollfd wanted{socket_, event, 0};
    waiting_since_ = begun_;
    poll(&wanted, 1, /*milliseconds=*/1000);
    waiting_since_ = Clock::time_point::max();
    time_credit_ -= Clock::now() - start;
  }
}

ssize_t TcpConnection::read(char* bytes, std::size_t size) {
  if (read_limit_ == 0) return -1;
  if (next_ == end_) {
    const ssize_t count =
        with_timeout(POLLIN, [&] { return recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT); });
    if (count < 0) return -1;
    next_ = 0;
    end_ = count;
  }
  size = std::min({size, end_ - next_, read_limit_});
  std::copy_n(buffer_.data() + next_, size, bytes);
  next_ += size;
  read_limit_ -= size;
  return static_cast<ssize_t>(size);
}

ssize_t TcpConnection::write(const char* bytes, std::size_t size) {
  return with_timeout(POLLOUT, [&] { return send(socket_, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL); });
}

bool TcpConnection::has_client() const {
  char byte = 0;
  const ssize_t count = recv(socket_, &byte, 1, MSG_DONTWAIT | MSG_PEEK);
  return count > 0 || (count < 0 && would_block());
}

void TcpConnection::finish() {
  shutdown(socket_, SHUT_WR);
  waiting_since_ = begun_;
  const Clock::time_point end = Clock::now() + linger_time;
  for (pollfd wanted{socket_, POLLIN, 0}; Clock::now() < end && poll(&wanted, 1, /*milliseconds=*/1000) > 0;) {
    if (recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT) <= 0) break;
  }
}

void TcpConnection::abort() {
  is_aborted_ = true;
  shutdown(socket_, SHUT_RDWR);
}

void TcpConnection::stop_reading() const { shutdown(socket_, SHUT_RD); }

}  // namespace pliant::http
