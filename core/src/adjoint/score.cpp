#include "adjoint/score.hpp"

#include <algorithm>

namespace pliant::core {

Score::Score(const CompiledScene& scene, std::string_view expression)
    : named_channels_(scene.model.signals.named_channels()) {
  const Signals& signals = scene.model.signals;
  for (int i = 0; i < signals.named_count; ++i) {
    const Signal& signal = signals.definitions[i];
    if (signal.kind != Signal::probe_x && signal.kind != Signal::probe_y) continue;
    parts_.push_back({signals.channel_of(i), signal.probe, signal.kind == Signal::probe_y});
  }
  program_ = compile_score(expression, scene.directory.names);
}

bool Score::reads(int probe, bool at_every_step) const {
  const auto reads_in = [&](const Program& program) {
    return std::any_of(parts_.begin(), parts_.end(), [&](const Part& part) {
      return part.probe == probe &&
             std::count(program.begin(), program.end(), Instruction{Op::channel, part.channel}) > 0;
    });
  };
  return at_every_step ? std::any_of(program_.means.begin(), program_.means.end(), reads_in)
                       : reads_in(program_.result);
}

}  // namespace pliant::core
