#include <tuple>

#include "arguments.hpp"
#include "monitor.hpp"
#include "rubber/fit.hpp"
#include "rubber/report.hpp"

namespace pliant::python {
namespace {

/// Each table has its test's number, a name and its bytes. The report is JSON.
py::tuple fit_material(const std::vector<std::tuple<int, std::string, std::string>>& tables, const std::string& model,
                       int terms) {
  const rubber::Report report = make_interruptibly([&] {
    rubber::Texts warnings;
    std::vector<rubber::Curve> curves;
    curves.reserve(tables.size());
    for (const auto& [test, name, bytes] : tables)
      curves.push_back(rubber::read_curve(name, bytes, rubber::tests.at(test), warnings));
    return rubber::Report(rubber::fit_material(curves, model, terms), curves, warnings);
  });
  return py::make_tuple(report.to_json().dump(-1, ' ', false, rubber::Json::error_handler_t::replace), report.draw());
}

}  // namespace

void bind_fit_material(py::module_& module) { module.def("fit_material", fit_material); }

}  // namespace pliant::python
