#include "fitting/fit.hpp"

#include <tuple>

#include "arguments.hpp"
#include "batch/threads.hpp"
#include "files/file.hpp"
#include "monitor.hpp"
#include "render/comparison.hpp"
#include "tables/table.hpp"

namespace pliant::python {
namespace {

using DataTables = std::vector<std::tuple<std::string, std::string, fitting::Texts>>;
using FitRanges = std::vector<std::tuple<std::string, std::optional<double>, std::optional<double>, bool>>;

py::dict fit_curve_dict(const fitting::Curve& curve) {
  const auto array = [](const fitting::Vector& values) { return array_of(values.data(), {std::ssize(values)}); };
  return py::dict("file"_a = text_of(curve.file), "settings"_a = curve.settings, "name"_a = curve.name,
                  "unit"_a = curve.unit, "rms"_a = curve.rms, "against"_a = curve.x_name, "x"_a = array(curve.x),
                  "measured"_a = array(curve.measured), "simulated"_a = array(curve.simulated));
}

py::dict fit_dict(const fitting::Result& result, const fitting::Texts& warnings) {
  const auto by_name = [&](const auto& value_at) {
    py::dict entries;
    for (std::size_t i = 0; i < result.estimates.size(); ++i) entries[py::str(result.estimates[i].name)] = value_at(i);
    return entries;
  };
  const auto correlations = [&](std::size_t i) {
    return by_name([&](std::size_t j) { return result.correlations[i][j]; });
  };
  return py::dict(
      "scene"_a = result.scene, "parameters"_a = by_name([&](std::size_t i) { return result.estimates[i].value; }),
      "errors"_a = by_name([&](std::size_t i) { return result.estimates[i].error; }), "rms"_a = result.rms,
      "correlations"_a = by_name(correlations), "indistinguishable"_a = result.indistinguishable,
      "verdict"_a = result.verdict, "warnings"_a = list_of(warnings, text_of), "converged"_a = result.has_converged,
      "iterations"_a = result.iterations, "adjoint"_a = result.used_adjoint,
      "curves"_a = list_of(result.curves, fit_curve_dict), "figure"_a = render::draw_comparison(result.curves, ""));
}

py::dict fit_scene(const Scene& scene, const DataTables& tables, const FitRanges& ranges, const fitting::Texts& ignored,
                   double start_time, int thread_count, Monitor& monitor) {
  const batch::Threads threads(thread_count);
  fitting::Texts warnings;
  fitting::Task task{.start_time = start_time,
                     .for_each = [&](int runs, const auto& body) { threads.for_each(runs, body); },
                     .warn = [&](const std::string& warning) { warnings.push_back(warning); },
                     .progress = [&](const auto& /*now*/) { monitor.report_or_throw(monitor.done() + 1, 0); }};
  for (const auto& [name, bytes, maps] : tables) task.data.push_back({name, bytes, maps, ignored});
  for (const auto& [name, min, max, is_per_file] : ranges) task.varied.push_back({name, min, max, is_per_file});
  const fitting::Result result = without_gil([&] { return fitting::fit(scene, task); });
  return fit_dict(result, warnings);
}

}  // namespace

void bind_fit(py::module_& module) {
  module.def("fit", fit_scene);
  module.def("read_table_file", [](const std::string& path) {
    return py::bytes(core::reading(path, [&] { return core::read_bytes(path, tables::Table::max_bytes); }));
  });
}

}  // namespace pliant::python
