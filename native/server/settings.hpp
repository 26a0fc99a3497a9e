#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "pliant/batch.hpp"
#include "server/limits.hpp"

namespace pliant::server {

struct Settings {
  std::filesystem::path data;
  BatchOptions batch;
  Limits limits;
  /// Logs a line for the server's operator, with its severity, such as "warning".
  std::function<void(std::string_view kind, std::string_view message)> log;
};

}  // namespace pliant::server
