#pragma once

#include <cstdint>
#include <string>

namespace pliant::server {

/// How much there is to compute, as estimated before it runs.
struct JobSize {
  int designs = 0;
  double elements = 0;  ///< of a typical design
  double work = 0;      ///< elements times steps, added up over the designs
};

/// A job as it is stored.
struct Job {
  std::int64_t number = 0;  ///< in order of submission; never reused
  std::string id;
  std::string created;
  std::string title;
  std::string varied;  ///< the parameters' names, as a JSON list
  JobSize size;
  std::string status;  ///< "queued", even while it runs, and then "done", "failed" or "cancelled"
  std::string error;   ///< why it failed
  int done = 0;

  [[nodiscard]] bool has_ended() const { return status != "queued"; }
};

/// One design's result, as it is stored.
struct Row {
  int design = 0;
  std::string packed;  ///< see result_codec.hpp
  // A row of schema 1 has these instead, formatted for sending.
  std::string json;
  std::string csv;
};

}  // namespace pliant::server
