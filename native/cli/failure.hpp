#pragma once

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

}  // namespace pliant::cli
