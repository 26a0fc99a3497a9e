#pragma once

// How a command ends early: by an error, or by Ctrl-C.

#include <string>

#include "commands.hpp"
#include "pliant/error.hpp"

namespace pliant::cli {

struct Failure {
  Status status;
  std::string message;
};

/// The exit status and message for the exception that is being handled.
Failure current_failure();

/// Calls `work`, and prefixes the message of any InputError with the file or the option at fault.
template <class Work>
auto in_context(const std::string& context, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(context + ": " + error.what());
  }
}

/// Makes Ctrl-C and SIGTERM interrupt the library's work on this thread gracefully. A second Ctrl-C ends the program.
void catch_one_interrupt();

bool was_interrupted();

/// Raises the signal again with its default action, since a shell leaves a loop only if the program dies of it.
void reraise_interrupt();

/// Of a batch or a search that has a file to resume from.
Failure resumable_interruption(const Options& options);

}  // namespace pliant::cli
