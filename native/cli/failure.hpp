#pragma once

#include <string>

#include "commands.hpp"

namespace pliant::cli {

struct Failure {
  Status status;
  std::string message;
};

/// What the exception that is being handled means to the user.
Failure current_failure();

}  // namespace pliant::cli
