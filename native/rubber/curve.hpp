#pragma once

// What is measured on a thin sheet of rubber that is stretched evenly.

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace pliant::rubber {

using Texts = std::vector<std::string>;

/// A way to stretch a sheet by λ, in which its width follows as λ^power.
struct Test {
  std::string_view name;
  std::string_view words;
  double power = 0;
};

inline constexpr std::array<Test, 3> tests = {
    {{"uniaxial", "a uniaxial test", -0.5}, {"shear", "pure shear", 0}, {"equibiaxial", "an equibiaxial test", 1}}};

struct Sample {
  double along = 1;   ///< the stretch in the direction of the stress
  double across = 1;  ///< the other one in the sheet
  double stress = 0;  ///< nominal, Pa

  /// So a general biaxial table counts for each test where it runs along it. The state of rest is on none.
  [[nodiscard]] bool is_on(const Test& test) const;
};

struct Curve {
  std::string file;
  const Test* test = nullptr;  ///< null for a general biaxial table, which has a sample for each of its stresses
  std::vector<Sample> samples;

  [[nodiscard]] std::string_view test_name() const { return test != nullptr ? test->name : "biaxial"; }
  [[nodiscard]] double rms_stress() const;
};

/// Reads CSV as `--table` does, and adds to the warnings. A table with two stretches may stand for an equibiaxial one.
/// Throws InputError, which names the file.
Curve read_curve(const std::string& file, std::string_view bytes, const Test& test, Texts& warnings);

}  // namespace pliant::rubber
