#include "adjoint/score.hpp"

#include <algorithm>
#include <string>

namespace pliant::core {

Score::Score(const CompiledScene& scene, std::string_view expression)
    : named_channels_(scene.model.signals.channel_of(scene.model.signals.named_count)) {
  Names names;
  const auto add_name = [&](const std::string& name) { names.emplace(name, static_cast<int>(names.size())); };
  for (const Layout::Parameter& parameter : scene.layout.parameters) add_name(parameter.name);
  for (const std::string& name : scene.directory.signal_names) add_name(name);
  for (int probe = 0; probe < scene.model.probes.size(); ++probe) {
    const Layout::Probe& described = scene.layout.probes[probe];
    for (int part = 0; part < described.size; ++part) {
      add_name(described.name + (described.size == 1 ? "" : part == 0 ? ".x" : ".y"));
      parts_.push_back({probe, part == 1});
    }
  }
  program_ = compile_score(expression, names);
}

bool Score::reads(int probe, bool at_every_step) const {
  const auto reads_in = [&](const Program& program) {
    return std::any_of(program.begin(), program.end(), [&](const Instruction& instruction) {
      const int part = instruction.channel - named_channels_;
      return instruction.op == Op::channel && part >= 0 && part < static_cast<int>(parts_.size()) &&
             parts_[part].probe == probe;
    });
  };
  return at_every_step ? std::any_of(program_.means.begin(), program_.means.end(), reads_in)
                       : reads_in(program_.result);
}

}  // namespace pliant::core
