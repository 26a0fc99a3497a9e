#include <iostream>

#include "failure.hpp"
#include "files/file.hpp"
#include "fit_outputs.hpp"
#include "quantity.hpp"
#include "rubber/fit.hpp"
#include "rubber/report.hpp"
#include "saving.hpp"
#include "tables/table.hpp"
#include "terminal.hpp"

namespace pliant::cli {
namespace {

std::filesystem::path curve_path(const std::string& name) { return name == "-" ? "/dev/stdin" : name; }

std::vector<rubber::Curve> read_curves(const Options::MaterialFit& options, rubber::Texts& warnings) {
  std::vector<rubber::Curve> curves;
  for (std::size_t test = 0; test < rubber::tests.size(); ++test) {
    for (const std::string& name : options.files[test]) {
      const auto read = [&] { return core::read_bytes(curve_path(name), tables::Table::max_bytes); };
      curves.push_back(rubber::read_curve(name, in_context(name, read), rubber::tests[test], warnings));
    }
  }
  return curves;
}

void print_material_fit(const rubber::Report& report) {
  std::cout << core::write_json(report.material) << "\nIts shear modulus is "
            << quantity({report.sheet.shear_modulus()}, "Pa", 4) << ".\n";
  Table rows = {{"data", "test", "values", "rms error"}};
  for (std::size_t i = 0; i < report.curves.size(); ++i) {
    const rubber::Curve& curve = report.curves[i];
    rows.push_back({curve.file, std::string(curve.test_name()), std::to_string(curve.samples.size()),
                    number(100 * report.errors[i], 2) + " %"});
  }
  print(rows);
  for (const std::string& sentence : report.verdict) print_paragraphs(sentence);
  std::cout << '\n' << std::flush;
}

}  // namespace

Status fit_material(const Options& options) {
  const Options::MaterialFit& own = options.material_fit;
  core::Paths inputs;
  for (const std::vector<std::string>& names : own.files) {
    for (const std::string& name : names) inputs.push_back(curve_path(name));
  }
  if (inputs.empty())
    throw InputError("there is no curve to fit. Give --uniaxial, --shear or --biaxial, or all three.");
  check_outputs(options, inputs);
  const FitOutputs outputs(options);

  rubber::Texts warnings;
  const std::vector<rubber::Curve> curves = read_curves(own, warnings);
  const rubber::Report report(rubber::fit_material(curves, own.model, own.terms), curves, warnings);
  warn_of(report.warnings);
  if (!options.json) print_material_fit(report);
  outputs.write(core::write_json(report.material), [&] { return report.draw(); });
  if (options.json) {
    print_json(report.to_json());
  } else if (options.fit.outputs.empty()) {
    std::cout << "With -o fit.png, the law is drawn over the data. With -o rubber.json, the material is saved.\n";
  }
  return Status::done;
}

}  // namespace pliant::cli
