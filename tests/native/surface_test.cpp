// What scripts rely on. Add to these lists; to take from them breaks those scripts.

#include <set>
#include <sstream>

#include "native/client.hpp"

namespace pliant::testing {
namespace {

using Names = std::set<std::string>;

Names words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// The first word of each entry of a help, but for its examples and its words in capitals.
Names entries_of(const std::string& help) {
  std::istringstream lines(help.substr(0, help.find("Examples:")));
  std::string words;
  for (std::string line; std::getline(lines, line);) {
    if (line.find_first_not_of(' ') != 2 || (line[2] >= 'A' && line[2] <= 'Z')) continue;
    words += line.substr(1, line.find(' ', 2) - 1);
  }
  std::replace(words.begin(), words.end(), ',', ' ');
  return words_of(words);
}

using Surface = Serve;

TEST_F(Surface, HasTheseCommandsAndOptions) {
  const std::string changes = "--set --dt --duration --solver ";
  const std::string simulation = changes + "--threads --backend --json ";
  const std::map<std::string, std::string> commands = {
      {"run", simulation + "--csv --vtk --every"},
      {"batch", simulation + "--sweep --table --out --resume --overwrite"},
      {"grad", simulation + "--of --fill --check --check-step"},
      {"optimize", simulation + "--minimize --minimise --maximize --maximise --vary --fill --volume --radius --method "
                                "--evaluations --population --seed --out --history --resume --overwrite"},
      {"fit", simulation + "--data --vary --each --map --with --ignore --from -o --out --overwrite"},
      {"fit-material",
       "--uniaxial --tensile --shear --pure-shear --planar --biaxial --equibiaxial --model --terms -o --out "
       "--overwrite --json"},
      {"converge", simulation},
      {"modes",
       simulation + "-n --count --buckling --shapes -o --out --title --mesh --dark --width --height --dpi --columns"},
      {"check", simulation},
      {"render", simulation + "-o --out --sweep --table --field --values --label --map --limits --dark --time --plot "
                              "--title --caption --mesh --rest --forces --hide --bounds --width --height --dpi "
                              "--columns --frames --fps --colours --colors"},
      {"serve",
       "--port --host --data --token --allow-origin --allow-host --threads --backend --max-designs "
       "--max-work --max-queue --max-streams"},
      {"view", "--port --no-browser"},
      {"import", "-o --out --overwrite --width --scale --columns --threshold --invert --fill-outlines"},
      {"pack", "-o --out --overwrite --set --mesh"},
      {"outline", "-o --out --set --depth --body"},
      {"export", changes + "-o --out"},
      {"examples", "--json"}};
  Names of_program = words_of("-h --help --version");
  for (const auto& [command, options] : commands) {
    of_program.insert(command);
    EXPECT_EQ(entries_of(pliant({command, "--help"}).out), words_of("-h --help " + options)) << command;
  }
  EXPECT_EQ(entries_of(pliant({"--help"}).out), of_program);
}

// tests/web/openapi.test.ts holds the server to this document.
TEST_F(Surface, HasTheseRoutes) {
  serve();
  const nlohmann::json paths = get("openapi.json").at("paths");
  Names routes;
  for (const auto& path : paths.items()) {
    for (const auto& method : path.value().items()) {
      if (method.key() != "parameters") routes.insert(method.key() + " " + path.key());
    }
  }
  EXPECT_EQ(routes, Names({"get /health", "get /openapi.json", "post /jobs", "get /jobs", "get /jobs/{id}",
                           "delete /jobs/{id}", "get /jobs/{id}/request", "get /jobs/{id}/results",
                           "get /jobs/{id}/events", "post /jobs/{id}/cancel"}));
}

}  // namespace
}  // namespace pliant::testing
