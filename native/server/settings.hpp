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
  /// Takes a line for whoever runs the server, and its kind, such as "warning".
  std::function<void(std::string_view kind, std::string_view message)> tell;
};

}  // namespace pliant::server
