#pragma once

#include <string>

#include "commands.hpp"
#include "pliant/error.hpp"

namespace pliant::cli {

struct Failure {
  Status status;
  std::string message;
};

/// What the exception that is being handled means to the user.
Failure current_failure();

/// Calls `work`, and puts the file or the option that is at fault before the message of an InputError from it.
template <class Work>
auto blaming(const std::string& culprit, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(culprit + ": " + error.what());
  }
}

}  // namespace pliant::cli
