#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "study/plan.hpp"

namespace pliant {
struct BatchResult;
}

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

/// One line of ASCII, with numbers that read back to the same bits.
std::string to_json(const BatchMetadata& metadata, int design, const Result& result);
/// Writes a JSON list of those, one at a time.
void write_json(std::ostream& out, const Plan& plan, const Results& results);

}  // namespace pliant::study
