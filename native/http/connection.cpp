#include "http/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace pliant::http {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds most_patience{15};
constexpr double slowest_bytes_a_second = 4096;
constexpr std::chrono::seconds longest_farewell{5};

bool would_block() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

Connection::~Connection() { close(socket_); }

void Connection::begin() {
  patience_ = most_patience;
  begun_ = Clock::now();
}

template <class Transfer>
ssize_t Connection::patiently(short event, const Transfer& transfer) {
  for (;;) {
    const ssize_t count = transfer();
    if (count > 0) {
      patience_ = std::min(patience_ + Seconds(static_cast<double>(count) / slowest_bytes_a_second), most_patience);
      return count;
    }
    if (count == 0 || !would_block() || patience_ <= Seconds::zero()) return -1;
    const Clock::time_point start = Clock::now();
    pollfd wanted{socket_, event, 0};
    waiting_since_ = begun_;
    poll(&wanted, 1, /*milliseconds=*/1000);
    waiting_since_ = Clock::time_point::max();
    patience_ -= Clock::now() - start;
  }
}

ssize_t Connection::read(char* bytes, std::size_t size) {
  if (allowance_ == 0) return -1;
  if (next_ == end_) {
    const ssize_t count =
        patiently(POLLIN, [&] { return recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT); });
    if (count < 0) return -1;
    next_ = 0;
    end_ = count;
  }
  size = std::min({size, end_ - next_, allowance_});
  std::copy_n(buffer_.data() + next_, size, bytes);
  next_ += size;
  allowance_ -= size;
  return static_cast<ssize_t>(size);
}

ssize_t Connection::write(const char* bytes, std::size_t size) {
  return patiently(POLLOUT, [&] { return send(socket_, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL); });
}

bool Connection::has_client() const {
  char byte = 0;
  const ssize_t count = recv(socket_, &byte, 1, MSG_DONTWAIT | MSG_PEEK);
  return count > 0 || (count < 0 && would_block());
}

void Connection::finish() {
  shutdown(socket_, SHUT_WR);
  waiting_since_ = begun_;
  const Clock::time_point end = Clock::now() + longest_farewell;
  for (pollfd wanted{socket_, POLLIN, 0}; Clock::now() < end && poll(&wanted, 1, /*milliseconds=*/1000) > 0;) {
    if (recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT) <= 0) break;
  }
}

void Connection::cut() {
  is_cut_ = true;
  shutdown(socket_, SHUT_RDWR);
}

void Connection::stop_reading() const { shutdown(socket_, SHUT_RD); }

}  // namespace pliant::http
