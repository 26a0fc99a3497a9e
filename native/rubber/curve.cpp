#include "rubber/curve.hpp"

#include <cmath>
#include <optional>
#include <span>

#include "files/file.hpp"
#include "math/elementary.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"
#include "tables/table.hpp"

namespace pliant::rubber {
namespace {

constexpr std::size_t most_rows = 1'000'000;
constexpr double most_stretch = 30;

enum class Measure { stretch, strain, true_strain, nominal_stress, true_stress };

struct Heading {
  std::string_view name;
  Measure measure;
};

// Of several in one table, the first counts.
constexpr Heading stretch_headings[] = {{"stretch", Measure::stretch},
                                        {"stretch_ratio", Measure::stretch},
                                        {"extension_ratio", Measure::stretch},
                                        {"lambda", Measure::stretch},
                                        {"λ", Measure::stretch},
                                        {"nominal_strain", Measure::strain},
                                        {"engineering_strain", Measure::strain},
                                        {"true_strain", Measure::true_strain},
                                        {"tensile_strain", Measure::strain},
                                        {"strain", Measure::strain}};
constexpr Heading stress_headings[] = {
    {"nominal_stress", Measure::nominal_stress}, {"engineering_stress", Measure::nominal_stress},
    {"true_stress", Measure::true_stress},       {"cauchy_stress", Measure::true_stress},
    {"tensile_stress", Measure::nominal_stress}, {"stress", Measure::nominal_stress}};
constexpr std::pair<std::string_view, int> axis_endings[] = {{"", 0}, {"_1", 0}, {"_x", 0}, {"_2", 1}, {"_y", 1}};

std::vector<tables::Parameter> wanted_columns() {
  std::vector<tables::Parameter> wanted;
  for (const auto& [ending, axis] : axis_endings) {
    for (const Heading& heading : stretch_headings)
      wanted.push_back({.name = std::string(heading.name) += ending, .unit = "%"});
    // With this as the usual value, bare stresses that all stay under 3 kPa get a warning.
    for (const Heading& heading : stress_headings)
      wanted.push_back({.name = std::string(heading.name) += ending, .unit = "MPa", .value = 3e6});
  }
  return wanted;
}

struct Column {
  const std::vector<double>* values;
  Measure measure;
};

std::optional<Column> column_of(const tables::Measurements& table, std::span<const Heading> headings, int wanted_axis) {
  for (const Heading& heading : headings) {
    for (const auto& [ending, axis] : axis_endings) {
      for (const tables::Table::Column& column : table.columns) {
        if (axis == wanted_axis && column.name == (std::string(heading.name) += ending))
          return Column{&column.values, heading.measure};
      }
    }
  }
  return {};
}

/// NaN for a gap.
double stretch_in(const tables::Measurements& table, const Column& column, std::size_t row) {
  const double value = (*column.values)[row];
  const bool is_strain = column.measure != Measure::stretch;
  const double stretch = column.measure == Measure::true_strain ? core::exp(value) : value + (is_strain ? 1 : 0);
  if (!(stretch < 1 / most_stretch || stretch > most_stretch)) return stretch;
  throw InputError("row " + std::to_string(table.rows[row]) + ": the stretch is " + core::number_text(stretch) +
                   ", and must be from 1/30 to 30. It is 1 at rest, where a strain is 0. " +
                   (is_strain ? R"x(If these are per cents, head the column "strain (%)".)x"
                              : R"x(If these are strains, head the column "strain" or "strain (%)".)x"));
}

[[noreturn]] void fail_without(const std::string& column, const tables::Measurements& table) {
  const core::Words others(table.others.begin(), table.others.end());
  throw InputError("there is no column of " + column + "." +
                   (others.empty() ? "" : " The other columns are " + core::list_text(others, "and") + "."));
}

void check_sense(const Curve& curve) {
  double work = 0;
  for (const Sample& sample : curve.samples) work += sample.stress * core::log(sample.along);
  if (!(work > 0 && curve.rms_stress() >= 1e-9 && curve.rms_stress() <= 1e15)) {
    throw InputError(
        "its stresses are no rubber's. They must be positive at stretches above 1, negative below 1, and of a size "
        "from 1e-9 to 1e15 Pa.");
  }
}

Curve curve_in(std::string_view bytes, const Test& test, Texts& warnings) {
  const tables::Measurements table =
      tables::read_measurements(bytes, wanted_columns(), "no column is headed as a stretch or a stress.", warnings);
  if (table.rows.size() > most_rows)
    throw InputError("it has more than the limit of " + core::count_text(most_rows) + " rows. Keep fewer of them.");
  const std::array stretches{column_of(table, stretch_headings, 0), column_of(table, stretch_headings, 1)};
  const std::array stresses{column_of(table, stress_headings, 0), column_of(table, stress_headings, 1)};
  if (!stretches[0]) fail_without(R"x(stretches. Head one "stretch", "strain" or "strain (%)")x", table);
  if (!stresses[0])
    fail_without(R"x(stresses, which are forces over the area at rest. Head one as in "stress (MPa)")x", table);
  if (stresses[1] && !stretches[1]) fail_without(R"(stretches for the second stress. Head one "stretch_2")", table);
  if (stretches[1] && &test != &tests.back())
    throw InputError("it has two stretches, so give it as a biaxial table, or keep only the first.");

  Curve curve{"", stretches[1] ? nullptr : &test};
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const double first = stretch_in(table, *stretches[0], row);
    const double both[] = {first, stretches[1] ? stretch_in(table, *stretches[1], row) : core::pow(first, test.power)};
    for (int axis = 0; axis < 2 && stresses[axis]; ++axis) {
      const double value = (*stresses[axis]->values)[row];
      if (std::isnan(value + both[0] + both[1])) continue;
      const bool is_true = stresses[axis]->measure == Measure::true_stress;
      curve.samples.push_back({both[axis], both[1 - axis], is_true ? value / both[axis] : value});
    }
  }
  if (curve.samples.empty()) throw InputError("no row has both a stretch and a stress.");
  check_sense(curve);
  return curve;
}

}  // namespace

bool Sample::is_on(const Test& test) const {
  return core::abs(core::log(across) - test.power * core::log(along)) < 0.03 * core::abs(core::log(along));
}

double Curve::rms_stress() const {
  double sum = 0;
  for (const Sample& sample : samples) sum += core::square(sample.stress);
  return core::sqrt(sum / static_cast<double>(samples.size()));
}

Curve read_curve(const std::string& file, std::string_view bytes, const Test& test, Texts& warnings) {
  Texts own;
  Curve curve = core::reading(file, [&] { return curve_in(bytes, test, own); });
  curve.file = file;
  for (const std::string& warning : own) warnings.push_back(file + ": " + warning);
  return curve;
}

}  // namespace pliant::rubber
