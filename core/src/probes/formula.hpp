#pragma once

// The probe "expression": a formula of the step's other readings, and of whatever else has a name.

#include <string>

#include "probes/probe_reader.hpp"

namespace pliant::core {

struct Formula {
  Range code;  ///< in Model::probe_code

  static ProbeType type();
  /// It has to wait for the other probes: see read_formulas.
  static Formula read(ProbeReader& /*reader*/) { return {}; }

  /// Calls visit(channel, signal) for each channel that it reads. The signal is null unless that is a part of a probe.
  PLIANT_SHARED void for_operands(const ModelStructure& model, const auto& visit) const {
    for (int i = code.first; i < code.end(); ++i) {
      if (model.probe_code[i].op != Op::channel) continue;
      const int channel = model.probe_code[i].channel;
      const int index = channel - model.signals.parameters.size();
      const Signal* signal = index < 0 ? nullptr : &model.signals.definitions[index];
      visit(channel, signal != nullptr && signal->is_probe() ? signal : nullptr);
    }
  }

  /// A ratio mostly starts as 0 / 0, and signals need a number. So it reads 0 where it has none, and says so in y.
  template <class T>
  PLIANT_STAGE Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    const T value = team.once([&] {
      Array<T>& row = end.inputs.samples;
      for_operands(end.model, [&](int channel, const Signal* part) {
        row[channel] = part == nullptr                 ? end.signal(channel)
                       : part->kind == Signal::probe_x ? end.readings[part->probe].x
                                                       : end.readings[part->probe].y;
      });
      return run_program(&end.model.probe_code[code.first], code.count, row.data(), end.time);
    });
    return is_finite(plain(value)) ? Vector2<T>{value} : Vector2<T>{T(0), T(1)};
  }

  std::string warning(const Model& model, const Vec2& reading) const;
};

/// Gives each its code and its unit.
void read_formulas(ModelBuilder& builder);

}  // namespace pliant::core
