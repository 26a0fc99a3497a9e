#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "pliant/batch.hpp"

namespace pliant::server {

/// docs/server.md states the same figures.
struct Limits {
  std::size_t request_bytes = 16 << 20;
  std::size_t transfer_bytes = 128 << 20;  ///< of all requests and responses in flight
  int designs = 100'000;                   ///< of one job
  double work = 1e12;                      ///< of one job: elements times steps, added up over its designs
  int queue = 256;                         ///< unfinished jobs
  int streams = 128;                       ///< of events, open at once
};

struct Settings {
  std::filesystem::path data;
  BatchOptions batch;
  Limits limits;
  /// Logs a line for the server's operator, with its severity, such as "warning".
  std::function<void(std::string_view kind, std::string_view message)> log;
};

}  // namespace pliant::server
