#include <algorithm>
#include <csignal>
#include <iostream>

#include "arguments.hpp"
#include "failure.hpp"
#include "json.hpp"
#include "terminal.hpp"

int main(int argc, char** argv) {
  using namespace pliant::cli;
  const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);

  Status status = Status::done;
  try {
    status = dispatch(arguments);
  } catch (...) {
    const Failure failure = current_failure();
    // Looked up here, because a mistake may have stopped the parser before it came to the flag.
    if (std::find(arguments.begin(), arguments.end(), "--json") != arguments.end()) std::cout << to_json(failure);
    tell("error", failure.message);
    status = failure.status;
  }

  if (!std::cout.flush()) {
    tell("error", "the output could not be written. Is the disk full?");
    status = Status::broken;
  }
  // A shell leaves its loop only if the program dies of the signal.
  if (status == Status::interrupted) std::raise(SIGINT);
  return static_cast<int>(status);
}
