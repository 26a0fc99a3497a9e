#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>

#include "failure.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

bool wants_json = false;
std::vector<char> spare_memory;  // for saying that there is none

Status report_current_failure() {
  const Failure failure = current_failure();
  if (wants_json) print_json({{"error", failure.message}});
  log("error", failure.message);
  return failure.status;
}

/// Freeing a large document takes memory, so running out of it can throw from a destructor.
[[noreturn]] void report_and_exit() {
  if (!std::current_exception()) std::abort();
  spare_memory = std::vector<char>();
  const Status status = report_current_failure();
  std::cout.flush();
  std::_Exit(static_cast<int>(status));
}

}  // namespace
}  // namespace pliant::cli

int main(int argc, char** argv) {
  using namespace pliant::cli;
  const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  // Looked up here, because a mistake may stop the parser before it comes to the flag.
  wants_json = std::find(arguments.begin(), arguments.end(), "--json") != arguments.end();
  spare_memory.reserve(1 << 16);
  std::set_terminate(report_and_exit);
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on the size of files is then an error like a full disk

  Status status = Status::done;
  try {
    status = dispatch(arguments);
  } catch (...) {
    status = report_current_failure();
  }

  if (!std::cout.flush()) {
    log("error", "the output could not be written. Is the disk full?");
    status = Status::broken;
  }
  if (status == Status::interrupted) reraise_interrupt();
  return static_cast<int>(status);
}
