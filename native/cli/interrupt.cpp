#include "interrupt.hpp"

#include <atomic>
#include <csignal>

namespace pliant::cli {
namespace {

std::atomic<bool> interrupt_came = false;

}  // namespace

void catch_one_interrupt() {
  const auto previous = std::signal(SIGINT, [](int) {
    interrupt_came = true;
    std::signal(SIGINT, SIG_DFL);
  });
  if (previous == SIG_IGN) std::signal(SIGINT, SIG_IGN);  // a script's background job
}

bool was_interrupted() { return interrupt_came; }

}  // namespace pliant::cli
