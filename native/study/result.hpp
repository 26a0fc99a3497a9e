#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "pliant/batch.hpp"
#include "scene/document.hpp"
#include "study/plan.hpp"

namespace pliant::study {

/// How a design ended. One that failed has the values of its last good step, and an invalid one has none.
struct Result {
  std::string status;              ///< "ok", or "invalid: " or "failed: " and the cause
  std::vector<double> parameters;  ///< in the order of its source's
  std::vector<double> probes;      ///< the components of its source's, one after another
  std::int64_t steps = 0;
  std::int64_t unconverged_steps = 0;
  std::string state_hash;  ///< empty if it is invalid

  [[nodiscard]] bool is_ok() const { return status == "ok"; }
  [[nodiscard]] bool has_run() const { return !state_hash.empty(); }
};

/// By design.
using Results = std::map<int, Result>;

Result make_result(const Plan& plan, int design, const BatchResult& ended);

/// JSON on one line, with numbers that read back to the same bits. Text need not be UTF-8, as a file's name may not be.
std::string line_of(const core::Json& json, bool in_ascii = true);
/// A probe's value: one number or [x, y].
core::Json json_of(std::span<const double> reading);
core::Json json_of(const BatchMetadata& metadata, int design, const Result& result);

}  // namespace pliant::study
