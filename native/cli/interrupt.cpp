#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

#include "pliant/interruption.hpp"

namespace pliant::cli {
namespace {

std::atomic<bool> interrupt_came = false;
std::atomic<int> last_signal = SIGINT;

void note_signal(int signal) {
  last_signal = signal;
  interrupt_came = true;
  if (signal == SIGINT) std::signal(SIGINT, SIG_DFL);
}

}  // namespace

void catch_one_interrupt() {
  static const Interruptible from_now_on(interrupt_came);
  for (const int signal : {SIGINT, SIGTERM}) {
    if (std::signal(signal, note_signal) == SIG_IGN) std::signal(signal, SIG_IGN);  // a script's background job
  }
}

bool was_interrupted() { return interrupt_came; }

void reraise_interrupt() {
  std::signal(last_signal, SIG_DFL);
  std::raise(last_signal);
}

}  // namespace pliant::cli
