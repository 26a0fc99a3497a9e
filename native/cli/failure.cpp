#include "failure.hpp"

#include <atomic>
#include <csignal>
#include <new>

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

Failure resumable_interruption(const Options& options) {
  const std::string message = "interrupted. To continue, repeat the command with --resume";
  return {Status::interrupted, message + (options.overwrite ? " in place of --overwrite." : ".")};
}

Failure current_failure() {
  try {
    throw;
  } catch (const InputError& error) {
    return {Status::bad_input, error.what()};
  } catch (const SolveError& error) {
    return {Status::failed_solve, error.what()};
  } catch (const Error& error) {
    return {Status::broken, error.what()};
  } catch (const Interrupted& interrupted) {
    return {Status::interrupted, interrupted.what()};
  } catch (const std::bad_alloc&) {
    return {Status::failed_solve, "out of memory. Use fewer elements, or a machine with more memory."};
  } catch (const std::exception& error) {
    return {Status::broken, std::string(error.what()) + ". This is a fault in Pliant; please report it."};
  }
}

}  // namespace pliant::cli
