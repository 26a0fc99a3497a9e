// A libFuzzer target for each reader of what users write; PLIANT_READER names one. A reader may throw InputError.
// Any other exception, a crash or a sanitizer's report is a finding.

#include <cstdint>
#include <cstdlib>
#include <map>
#include <stdexcept>

#include "files/mask.hpp"
#include "files/mesh_file.hpp"
#include "files/raster.hpp"
#include "model/compile.hpp"
#include "scene/expression.hpp"
#include "server/job_request.hpp"
#include "server/settings.hpp"

namespace pliant {
namespace {

template <class Read>
void attempt(const Read& read) {
  try {
    read();
  } catch (const InputError&) {
  }
}

void scene(const std::string& text) {
  const Scene parsed = Scene::parse(text);
  const std::string saved = parsed.to_json();
  std::string again;
  attempt([&] { again = Scene::parse(saved).to_json(); });
  if (again != saved) throw std::logic_error("a saved scene does not load as it was");
  core::compile(parsed);
}

void expression(const std::string& text) {
  const core::Names names = {{"t", 0}, {"P", 1}, {"tip.x", 2}, {"tip.y", 3}};
  attempt([&] { core::compile_expression(text, names, {}, "signal"); });
  core::compile_score(text, names);
}

/// What follows a "|" is the second of Triangle's two files.
void mesh(const std::string& bytes) {
  core::Notes notes;
  const std::size_t bar = bytes.find('|');
  const auto open = [&](const std::string& name) { return core::File{name, bytes.substr(bar + 1)}; };
  attempt([&] { core::read_mesh_file({"a.node", bytes.substr(0, bar)}, open, notes); });
  for (const char* name : {"a.msh", "a.obj"}) attempt([&] { core::read_mesh_file({name, bytes}, open, notes); });
}

void mask(const std::string& bytes) {
  core::Notes notes;
  const core::MaskOptions options{.invert = bytes.size() % 2 == 1, .fill_outlines = bytes.size() % 3 == 1};
  for (const char* name : {"a.png", "a.npy", "a.csv"}) {
    attempt([&] { core::read_numbers({name, bytes}, notes); });
    attempt([&] { core::resample(core::read_mask({name, bytes}, options, notes), 7); });
  }
}

void table(const std::string& bytes) {
  const std::vector<tables::Parameter> parameters = {{"T", "Tension", "N/m"}, {"E", "E", "MPa"}, {"e", "e", ""}};
  std::vector<std::string> warnings;
  attempt([&] { study::read_sweep(bytes, parameters, warnings); });
  tables::read_table(bytes, parameters, warnings);
}

void request(const std::string& body) {
  const server::Limits limits;
  std::vector<std::string> warnings;
  server::describe(server::read_job_request(core::read_json(body), limits.designs, warnings), limits.work, warnings);
}

auto chosen_reader() {
  const std::map<std::string, void (*)(const std::string&)> readers = {{"scene", scene}, {"expression", expression},
                                                                       {"mesh", mesh},   {"mask", mask},
                                                                       {"table", table}, {"request", request}};
  const char* name = std::getenv("PLIANT_READER");
  if (name == nullptr || !readers.contains(name)) throw std::invalid_argument("PLIANT_READER names no reader");
  return readers.at(name);
}

}  // namespace
}  // namespace pliant

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto read = pliant::chosen_reader();
  pliant::attempt([&] { read(std::string(data, data + size)); });
  return 0;
}
