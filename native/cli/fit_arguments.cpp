#include "arguments.hpp"
#include "pliant/error.hpp"

namespace pliant::cli {
namespace {

constexpr auto fit_help = R"(Examples:
  pliant fit tendon_beam --data pulls.csv --vary E -o fit.png -o fitted.json
  pliant fit steel_strip --data lab.csv --map load=end_load --map "tip.y=-tip_drop"
  pliant fit my.json --data a.csv --with "t=t-0.71s" --data b.csv --with load=50g --vary E viscosity

A table is CSV. Its columns are named after probes, and its rows told apart by t or by parameters:
  T (N/m),tip.y (mm)
  20,2.9
  40,5.7
Without --vary, the scene is only compared with the data.)";

constexpr auto fit_material_help = R"(Examples:
  pliant fit-material --uniaxial pull.csv --shear planar.csv --biaxial bulge.csv -o rubber.json -o fit.png
  pliant fit-material --uniaxial pull.csv --model gent

A curve is CSV, with a stretch or a strain, and the force over the area at rest:
  strain (%),stress (kPa)
  25,18.4
  50,31.9
A general biaxial table has stretch_1, stretch_2, stress_1 and stress_2.)";

/// Gives each --with to the file before it.
void sort_own_maps(const CLI::App& command, const CLI::Option* data, const CLI::Option* with, Options::Fit& fit) {
  auto map = with->results().begin();
  for (const CLI::Option* option : command.parse_order()) {
    if (option == data) fit.own_maps.emplace_back();
    if (option != with) continue;
    if (fit.own_maps.empty()) throw InputError("--with " + *map + ": put it after the --data file that it is for.");
    fit.own_maps.back().push_back(*map++);
  }
}

}  // namespace

void add_fit_options(CLI::App& command, Options& options) {
  Options::Fit& fit = options.fit;
  command.footer(fit_help);
  const auto add_list = [&](const char* name, const char* form, std::vector<std::string>& values, const char* help) {
    return command.add_option(name, values, help)->take_all()->option_text(form);
  };
  const CLI::Option* data = add_list("--data", "FILE.csv...", fit.files, "The measurements")->required();
  add_list("--vary", "NAME[=MIN:MAX]...", options.search.vary, "Parameters to fit, freely or within a range");
  add_list("--each", "NAME[=MIN:MAX]...", fit.each, "Parameters to fit for each file apart");
  add_values(command, "--map", "NAME=EXPRESSION", fit.maps, "Make t, a probe or a parameter of columns (repeatable)");
  const CLI::Option* with =
      command.add_option("--with", "The same, or a constant, for the file before it (repeatable)")
          ->take_all()
          ->option_text("NAME=EXPRESSION");
  add_list("--ignore", "NAME...", fit.ignored, "Probes and parameters whose columns are not to be used");
  add_value(command, "--from", "TIME", fit.from, "Leave out earlier rows, as --duration does later ones");
  add_values(command, "-o,--out", "FILE", fit.outputs,
             "The fitted scene as .json, or a .png, .svg or .pdf (repeatable)");
  command.add_flag("--overwrite", options.overwrite, "Replace those files if they exist");
  command.parse_complete_callback([&command, data, with, &fit] { sort_own_maps(command, data, with, fit); });
}

void add_fit_material_options(CLI::App& command, Options& options) {
  Options::MaterialFit& fit = options.material_fit;
  command.footer(fit_material_help)->option_defaults()->take_last();
  const auto add_curves = [&](const char* names, int test, const char* help) {
    command.add_option(names, fit.files.at(test), help)->take_all()->option_text("FILE.csv...");
  };
  add_curves("--uniaxial,--tensile", 0, "With the sides free; compression has stresses below 0");
  add_curves("--shear,--pure-shear,--planar", 1, "Pure shear: with the width held");
  add_curves("--biaxial,--equibiaxial", 2, "Stretched alike both ways, or a table of two stretches");
  add_value(command, "--model", "NAME", fit.model, "ogden (default), yeoh, gent, mooney_rivlin or neo_hookean");
  add_value(command, "--terms", "N", fit.terms, "The most that ogden or yeoh may have (default: 3)")
      ->check(CLI::Range(1, 3));
  add_values(command, "-o,--out", "FILE", options.fit.outputs,
             "The material as .json, or a .png, .svg or .pdf (repeatable)");
  command.add_flag("--overwrite", options.overwrite, "Replace those files if they exist");
}

}  // namespace pliant::cli
