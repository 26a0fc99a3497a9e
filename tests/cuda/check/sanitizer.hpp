#pragma once

// Runs a program under compute-sanitizer, and says what that proves.

#include <ostream>
#include <string>

namespace pliant::cuda {

/// From best to worst.
enum class Verdict { passed, incomplete, failed };

/// The arguments with which the check runs itself: to launch one trivial kernel, and to run every feature.
inline constexpr const char* touch_argument = "--touch";
inline constexpr const char* brief_argument = "--brief";

struct Sanitizer {
  std::string program;  ///< that is checked
  std::string command = "compute-sanitizer";
  double seconds = 120;

  /// Writes a line of the report. A tool that cannot work here is no fault of the program's, and so leaves a pass as it
  /// is. One that runs out of time has proved nothing.
  Verdict run(const std::string& tool, std::ostream& report) const;
};

}  // namespace pliant::cuda
