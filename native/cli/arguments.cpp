#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "pliant/error.hpp"
#include "spelling.hpp"

namespace pliant::cli {
namespace {

constexpr auto program_help = R"(Examples:
  pliant examples                    list the built-in scenes
  pliant run pneunet                 simulate one of them
  pliant examples pneunet > my.json  start a scene of your own from it
  pliant check my.json               look for mistakes in it
  pliant run --help                  see a command's options

Exit status: 0 done, 2 bad input, 3 a solve failed.)";

constexpr auto run_help = R"(Examples:
  pliant run pneunet
  pliant run pneunet --set P=12kPa --set limiter=8
  pliant run crawler --duration 2s --dt 1ms
  pliant run my.json --json > result.json)";

constexpr auto check_help = R"(Examples:
  pliant check my.json
  pliant check tendon_beam --set E=2MPa --json)";

constexpr auto examples_help = R"(Examples:
  pliant examples
  pliant examples crawler > my.json)";

void add_json_flag(CLI::App& command, Options& options) {
  command.add_flag("--json", options.json, "Print one JSON object, in SI units");
}

void add_scene_options(CLI::App& command, Options& options) {
  command.option_defaults()->take_last();
  command.add_option("SCENE", options.scene, "A scene file, or the name of an example")->type_name("")->required();
  command.add_option("--set", options.parameters, "Change a parameter, as in P=12kPa (repeatable)")
      ->option_text("NAME=VALUE")
      ->allow_extra_args(false)
      ->take_all();
  const auto add_text = [&](const char* name, std::optional<std::string>& value, const char* help) {
    return command.add_option_function<std::string>(
        name, [&value](const std::string& text) { value = text; }, help);
  };
  add_text("--dt", options.dt, "The time step, as in 0.001 or 1ms")->option_text("TIME");
  add_text("--duration", options.duration, "How long to simulate, as in 2 or 500ms")->option_text("TIME");
  add_text("--solver", options.solver, "The solver's method")->option_text("auto|newton");
  command.add_option("--threads", options.threads, "The most threads to use; one simulation uses one")
      ->option_text("N")
      ->check(CLI::Range(1, 65536));
  command.add_option("--backend", options.backend, "Where to compute; this build has the CPU only")
      ->option_text("auto|cpu|cuda")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  add_json_flag(command, options);
}

/// Says more than CLI11 would about a first word that is no command.
void require_command(const CLI::App& program, const std::string& word) {
  if (word == "batch" || word == "grad") {
    throw InputError("this version has no \"pliant " + word +
                     "\". To compare designs, call \"pliant run SCENE --set NAME=VALUE --json\" for each.");
  }
  std::vector<std::string> names;
  for (const CLI::App* command : program.get_subcommands({})) names.push_back(command->get_name());
  if (word.starts_with('-') || std::find(names.begin(), names.end(), word) != names.end()) return;
  throw InputError("there is no command \"" + word + "\"." + did_you_mean(word, names) +
                   " To simulate a scene, use \"pliant run SCENE\"; \"pliant --help\" lists the commands.");
}

/// Names the first word that CLI11 had no use for, which explains any error that followed from it.
std::string explain(const CLI::App& command, const CLI::ParseError& error) {
  const std::vector<std::string> unused = command.remaining();
  if (unused.empty()) return std::string(error.what()) + ".";
  const std::string& word = unused.front();
  if (!word.starts_with('-')) return "\"" + word + "\" is one word too many. Put quotes around a value with spaces.";
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) names.push_back(option->get_name());
  return "there is no option \"" + word + "\" here." + did_you_mean(word.substr(0, word.find('=')), names);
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
  add_scene_options(add_command("run", run, "Simulate a scene and print its probes", run_help), options);
  add_scene_options(add_command("check", check, "Check a scene and say what it holds", check_help), options);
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
