#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "failure.hpp"
#include "study/result.hpp"

namespace pliant::cli {

/// The outcome of a batch. The steps, the time and the back end are of this invocation alone.
struct BatchReport {
  study::Results results;
  int resumed = 0;  ///< how many of the results were read from the --out file
  std::int64_t steps = 0;
  double solve_seconds = 0;
  std::string backend = "cpu";
  std::optional<Failure> failure;  ///< what stopped the batch as a whole
};

/// Prints a table of the results and their totals. If they are saved in a file, a long table is cut short.
void print_report(const study::Plan& plan, const BatchReport& report, const std::optional<std::string>& file);

/// Says on standard error which designs went wrong, and why.
void log_failures(const study::Plan& plan, const study::Results& results);

}  // namespace pliant::cli
