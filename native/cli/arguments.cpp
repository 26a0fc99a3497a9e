#include "arguments.hpp"

#include <iostream>

#include "pliant/error.hpp"
#include "pliant/optimize.hpp"
#include "scene/wording.hpp"

namespace pliant::cli {
namespace {

constexpr auto program_help = R"(Examples:
  pliant examples                    list the built-in scenes
  pliant run pneunet                 simulate one of them
  pliant examples pneunet > my.json  start a scene of your own from it
  pliant check my.json               look for mistakes in it
  pliant batch ten_designs           simulate many designs at once
  pliant serve                       open the playground, and take batches over HTTP
  pliant grad pneunet --of curl      see how each parameter sways a result
  pliant fit --help                  find parameters from measurements
  pliant import finger.png           start a scene from a drawing or a mesh
  pliant render my.json -o my.gif    make a figure or an animation
  pliant converge tendon_beam        see how many digits of a result to trust
  pliant modes ringing_beam -n 3     find natural frequencies, or buckling loads
  pliant run --help                  see a command's options

Exit status: 0 done, 2 bad input, 3 a solve or a design of a batch failed.)";

constexpr auto run_help = R"(Examples:
  pliant run pneunet
  pliant run pneunet --set P=12kPa --set limiter=8
  pliant run crawler --duration 2s --dt 1ms
  pliant run pneunet --csv probes.csv --vtk motion
  pliant run my.json --json > result.json)";

constexpr auto batch_help = R"(Examples:
  pliant batch ten_designs
  pliant batch tendon_beam --sweep T=0:100:11
  pliant batch tendon_beam --sweep T=0:100:64 --sweep E=0.5MPa:2MPa:64 --out grid.csv
  pliant batch tendon_beam --table designs.csv --out results.csv --resume

Each scene runs with each row of the table at each point of the sweeps' grid.
A table is CSV with a column for each parameter; other columns are kept as labels:
  name,T,E
  soft,20,0.5 MPa
  stiff,20,2 MPa)";

constexpr auto serve_help = R"(Examples:
  pliant serve
  PLIANT_TOKEN=$(cat token.txt) pliant serve --host 0.0.0.0 --data /srv/pliant

Open the address that it prints, or post a job there:
  curl http://127.0.0.1:8470/api/v1/jobs --data-binary @job.json
with {"scene": {...}, "sweep": {"T": {"from": 0, "to": 100, "count": 64}}} in job.json.
/api/v1/openapi.json describes every route.)";

constexpr auto grad_help = R"help(Examples:
  pliant grad tendon_beam --of tip.y
  pliant grad pneunet_coarse --of "(curl + 2)^2" --check
  pliant grad tendon_beam --of "mean(tip.y)" --fill beam --json

The expression reads parameters and the probes' final values; mean(...) averages over the steps.)help";

constexpr auto export_help = R"(Examples:
  pliant export pneunet -o demo.html
  pliant export my.json --set P=12kPa -o demo.html

The file holds the scene and the simulator, and works offline. To choose its sliders and plots, edit the attributes of
its <pliant-scene> element, or use Embed in the playground.)";

constexpr auto optimize_help = R"(Examples:
  pliant optimize tendon_beam --minimize "(tip.y - 5mm)^2" --vary T
  pliant optimize crawler --maximize advance.x --vary period amplitude=0:0.1 --method cmaes --out best.json
  pliant optimize shelf --maximize tip.y --fill shelf --volume 0.4 --out layout.json

The expression reads parameters and the probes' final values; mean(...) averages over the steps.
lbfgs and mma follow the gradient. cmaes and genetic need none, and run each generation as a batch.
auto takes lbfgs if the start has a gradient, and otherwise cmaes.)";

constexpr auto converge_help = R"(Examples:
  pliant converge tendon_beam
  pliant converge my.json --set P=12kPa --json

Runs the scene as it is, and then with half the element size, half the time step and half the dhat, each alone.)";

constexpr auto check_help = R"(Examples:
  pliant check my.json
  pliant check tendon_beam --set E=2MPa --json)";

constexpr auto view_help = R"(Examples:
  pliant view my.json)";

constexpr auto examples_help = R"(Examples:
  pliant examples
  pliant examples crawler > my.json)";

void add_json_flag(CLI::App& command, Options& options) {
  command.add_flag("--json", options.json, "Print one JSON object, in SI units");
}

void add_scene(CLI::App& command, Options& options) {
  command.add_option("SCENE", options.scene, "A scene file, or the name of an example")->type_name("")->required();
}

void add_backend_options(CLI::App& command, Options& options) {
  add_value(command, "--threads", "N", options.threads, "The most threads to use (default: all cores)")
      ->check(CLI::Range(1, 65536));
  add_value(command, "--backend", "auto|cpu|cuda", options.backend,
            "Where to compute; auto moves a long batch to a GPU that proves right and quicker")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
}

void add_change_options(CLI::App& command, Options& options) {
  command.option_defaults()->take_last();
  add_values(command, "--set", "NAME=VALUE", options.parameters, "Change a parameter, as in P=12kPa (repeatable)");
  add_value(command, "--dt", "TIME", options.dt, "The time step, as in 0.001 or 1ms");
  add_value(command, "--duration", "TIME", options.duration, "How long to simulate, as in 2 or 500ms");
  add_value(command, "--solver", "auto|newton|pncg", options.solver, "The solver's method");
}

void add_simulation_options(CLI::App& command, Options& options) {
  add_change_options(command, options);
  add_backend_options(command, options);
  add_json_flag(command, options);
}

void add_scene_options(CLI::App& command, Options& options) {
  add_scene(command, options);
  add_simulation_options(command, options);
}

void add_batch_options(CLI::App& command, Options& options) {
  command.add_option("SCENE", options.scenes, "Scene files, folders of them, or examples")->type_name("")->required();
  add_values(command, "--sweep", "NAME=FROM:TO:COUNT", options.sweeps,
             "COUNT evenly spaced values (repeatable: a grid)");
  add_value(command, "--table", "FILE.csv", options.table, "Parameters from a spreadsheet, a design in each row");
  CLI::Option* out = add_value(command, "--out", "FILE.csv", options.out, "Save each result as it finishes");
  CLI::Option* resume = command.add_flag("--resume", options.resume, "Run only the designs that the --out file lacks")
                            ->needs(out)
                            ->option_text(" ");
  command.add_flag("--overwrite", options.overwrite, "Replace the --out file if it exists")
      ->needs(out)
      ->excludes(resume)
      ->option_text(" ");
  add_simulation_options(command, options);
}

void add_export_options(CLI::App& command, Options& options) {
  add_scene(command, options);
  add_value(command, "-o,--out", "FILE.html", options.out, "The page to write")->required();
  add_change_options(command, options);
}

void add_port_option(CLI::App& command, Options& options) {
  add_value(command, "--port", "N", options.port, "0 takes any free port (default: 8470, or the next that is free)")
      ->check(CLI::Range(0, 65535));
}

void add_serve_options(CLI::App& command, Options& options) {
  command.option_defaults()->take_last();
  add_port_option(command, options);
  add_value(command, "--host", "HOST", options.host,
            "The address to listen on; any but 127.0.0.1 or ::1 needs a token");
  add_value(command, "--data", "DIR", options.data, "Where jobs are kept (default: ~/.local/share/pliant)");
  add_value(command, "--token", "TOKEN", options.token,
            "The secret that clients must send; PLIANT_TOKEN keeps it out of ps");
  add_values(command, "--allow-origin", "URL", options.allowed_origins,
             "Admit a playground hosted elsewhere (repeatable)");
  add_values(command, "--allow-host", "NAME", options.allowed_hosts,
             "Answer to another name, such as a proxy's (repeatable)");
  add_backend_options(command, options);
  const auto add_limit = [&]<class Number>(const char* name, Number& limit, const std::string& what, Number most) {
    add_value(command, name, "N", limit, "The most " + what + " (default: " + core::number_text(limit) + ")")
        ->check(CLI::Range(Number{1}, most));
  };
  add_limit("--max-designs", options.limits.designs, "designs in a job", 10'000'000);
  add_limit("--max-work", options.limits.work, "elements x steps x designs in a job", 1e30);
  add_limit("--max-queue", options.limits.queue, "unfinished jobs", 10'000);
  add_limit("--max-streams", options.limits.streams, "open event streams", 384);
}

void add_grad_options(CLI::App& command, Options& options) {
  add_value(command, "--of", "EXPRESSION", options.objective, "What to differentiate")->required();
  add_value(command, "--fill", "BODY", options.fill, "Also by the fill of each element of a body");
  CLI::Option* checked = command.add_flag("--check", options.check, "Print finite differences beside the derivatives");
  command.add_option("--check-step", options.check_step, "Their step, as a share of each parameter (default: 1e-5)")
      ->needs(checked)
      ->option_text("SHARE")
      ->check(CLI::Range(1e-12, 0.5));
  add_scene_options(command, options);
}

/// For a command that reads a scene and does not run it.
CLI::App& add_design_options(CLI::App& command, Options& options) {
  add_scene(command, options);
  command.option_defaults()->take_last();
  add_values(command, "--set", "NAME=VALUE", options.parameters, "Change a parameter (repeatable)");
  return command;
}

void add_view_options(CLI::App& command, Options& options) {
  add_scene(command, options);
  add_port_option(command, options);
  command.add_flag("--no-browser", options.files.no_browser, "Only print the address");
}

void add_search_options(CLI::App& command, Options& options) {
  Options::Optimizer& search = options.search;
  command.option_defaults()->take_last();
  CLI::Option* minimize =
      add_value(command, "--minimize,--minimise", "EXPRESSION", search.minimize, "What to make small");
  add_value(command, "--maximize,--maximise", "EXPRESSION", search.maximize, "What to make large")->excludes(minimize);
  CLI::Option* vary = command.add_option("--vary", search.vary, "Parameters to change, within their ranges or these");
  vary->take_all()->option_text("NAME[=MIN:MAX]...");
  CLI::Option* fill =
      add_value(command, "--fill", "BODY", options.fill, "Lay out this body's material instead")->excludes(vary);
  add_value(command, "--volume", "SHARE", search.volume, "The most of it to fill (default 0.5)")->needs(fill);
  add_value(command, "--radius", "LENGTH", search.radius, "Of the density filter (default 2.5 elements)")->needs(fill);
  const std::vector<std::string> methods(search_method_names.begin(), search_method_names.end());
  add_value(command, "--method", "auto|lbfgs|mma|cmaes|genetic", search.method, "How to search")
      ->check(CLI::IsMember(methods));
  const CLI::Range positive(1, 1'000'000'000);
  add_value(command, "--evaluations", "N", search.evaluations, "The most designs to try")->check(positive);
  add_value(command, "--population", "N", search.population, "Designs in a generation")->check(positive);
  add_value(command, "--seed", "N", search.seed, "The same seed gives the same search (default 1)");
  add_value(command, "--out", "FILE.json", options.out, "Save the best design so far, and the history beside it");
  add_value(command, "--history", "FILE.csv", search.history, "Save a row for each design here");
  CLI::Option* resume = command.add_flag("--resume", options.resume, "Go on from the history")->option_text(" ");
  command.add_flag("--overwrite", options.overwrite, "Replace those files")->excludes(resume)->option_text(" ");
  add_scene_options(command, options);
}

/// Says more than CLI11 would about a first word that is no command.
void require_command(const CLI::App& program, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::App* command : program.get_subcommands({})) names.push_back(command->get_name());
  if (word.starts_with('-') || std::find(names.begin(), names.end(), word) != names.end()) return;
  throw InputError("there is no command \"" + word + "\"." + core::suggestion(word, {names.begin(), names.end()}) +
                   " To simulate a scene, use \"pliant run SCENE\"; \"pliant --help\" lists the commands.");
}

/// Names the first word that CLI11 had no use for, which explains any error that followed from it.
std::string explain(const CLI::App& command, const CLI::ParseError& error) {
  const std::vector<std::string> unused = command.remaining();
  if (unused.empty()) return std::string(error.what()) + ".";
  const std::string& word = unused.front();
  if (!word.starts_with('-')) return "\"" + word + "\" is one word too many. Put quotes around a value with spaces.";
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) {
    names.insert(names.end(), option->get_lnames().begin(), option->get_lnames().end());
  }
  // Without their dashes, which would make any two short options look alike.
  const std::string name = word.substr(0, word.find('='));
  std::string hint =
      core::suggestion(name.substr(std::min(name.find_first_not_of('-'), name.size())), {names.begin(), names.end()});
  if (!hint.empty()) hint.insert(hint.find('"') + 1, "--");
  // Without its value, which may be a token.
  return "there is no option \"" + name + "\" here." + hint;
}

}  // namespace

Status dispatch(const std::vector<std::string>& arguments) {
  CLI::App program("Pliant simulates soft robots in 2D.", "pliant");
  program.set_version_flag("--version", "pliant " PLIANT_VERSION);
  program.require_subcommand(1);
  program.footer(program_help);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");

  Options options;
  Command chosen = nullptr;
  const auto add_command = [&](const char* name, Command command, const char* summary, const char* help) -> CLI::App& {
    return *program.add_subcommand(name, summary)->group("Commands")->footer(help)->callback([&chosen, command] {
      chosen = command;
    });
  };
  CLI::App& single = add_command("run", run, "Simulate a scene and print its probes", run_help);
  add_scene_options(single, options);
  add_recording_options(single, options);
  add_batch_options(add_command("batch", batch, "Simulate many designs at once", batch_help), options);
  add_grad_options(add_command("grad", grad, "Differentiate a result by every parameter", grad_help), options);
  add_search_options(add_command("optimize", optimize, "Search for a better design", optimize_help), options);
  CLI::App& fitting = add_command("fit", fit, "Fit parameters to measurements", "");
  add_fit_options(fitting, options);
  add_scene_options(fitting, options);
  CLI::App& rubber = add_command("fit-material", fit_material, "Fit a rubber's law to its test curves", "");
  add_fit_material_options(rubber, options);
  add_json_flag(rubber, options);
  add_scene_options(add_command("converge", converge, "Say how many digits to trust", converge_help), options);
  CLI::App& modal = add_command("modes", modes, "Find natural frequencies or buckling loads", "");
  add_scene_options(modal, options);
  add_modes_options(modal, options);
  add_scene_options(add_command("check", check, "Check a scene and say what it holds", check_help), options);
  add_serve_options(add_command("serve", serve, "Serve the playground, and run its batches", serve_help), options);
  add_view_options(add_command("view", view, "Show a scene in the playground, and follow its file", view_help),
                   options);
  CLI::App& figure = add_command("render", render_figure, "Draw a figure or an animation", "");
  add_simulation_options(figure, options);
  add_render_options(figure, options);
  add_import_options(add_command("import", import_file, "Start a scene from a picture or a mesh", ""), options);
  add_pack_options(add_design_options(add_command("pack", pack, "Put a scene's files into it", ""), options), options);
  add_outline_options(
      add_design_options(add_command("outline", outline, "Save a design to cut or to print", ""), options), options);
  add_export_options(add_command("export", export_page, "Make a live demo in one HTML file", export_help), options);
  CLI::App& list = add_command("examples", examples, "List the built-in scenes, or print one", examples_help);
  list.add_option("NAME", options.scene, "The example to print")->type_name("");
  add_json_flag(list, options);

  if (arguments.empty()) {
    std::cerr << program.help();
    return Status::bad_input;
  }
  require_command(program, arguments.front());
  try {
    program.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    program.exit(request);
    return Status::done;
  } catch (const CLI::ParseError& error) {
    const bool in_command = !program.get_subcommands().empty() && program.remaining().empty();
    const CLI::App& place = in_command ? *program.get_subcommands().front() : program;
    throw InputError(explain(place, error) + " See \"pliant " + (in_command ? place.get_name() + " " : "") +
                     "--help\".");
  }
  return chosen(options);
}

}  // namespace pliant::cli
