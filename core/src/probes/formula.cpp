#include "probes/formula.hpp"

#include <optional>
#include <vector>

#include "model/builder.hpp"
#include "scene/units.hpp"

namespace pliant::core {
namespace {

/// As readings are SI, this is the unit that a reading in a stated one has: J for mJ.
std::string read_si_unit(const Value& stated) {
  const std::string unit = canonical_unit(stated.text());
  if (!find_unit(unit)) stated.fail(unknown_unit(unit));
  for (const Multiple& multiple : multiples_of(unit)) {
    if (multiple.size == 1) return multiple.symbol;
  }
  return si_symbol(read_unit(unit).dimension);
}

/// None if a bare number or a name without a unit leaves it open.
std::optional<Dimension> dimension_of(const Value& formula, const Names& names, const std::vector<Inferred>& known) {
  std::optional<Dimension> dimension;
  try {
    if (formula.is_text()) dimension = compile_expression(formula.text(), names, known, "").inferred.dimension;
  } catch (const UnitError&) {
    return std::nullopt;  // a bare factor is a gain
  }
  // A moment through an angle is an energy, and a radius through one is a length.
  if (dimension && dimension->powers[Dimension::metre] != 0)
    dimension->powers[Dimension::radian] = min(dimension->powers[Dimension::radian], 0.0);
  return dimension;
}

/// That of a probe that it reads, if any suits: only this tells an energy from a torque.
std::string unit_for(const Dimension& dimension, const std::vector<int>& operands, const Layout& layout) {
  for (const int probe : operands) {
    if (read_unit(layout.probes[probe].unit).dimension == dimension) return layout.probes[probe].unit;
  }
  return find_unit(si_symbol(dimension)) ? si_symbol(dimension) : "";
}

}  // namespace

ProbeType Formula::type() {
  return {"expression",
          "",
          1,
          ProbeNeeds::readings,
          {Key::number("expression", "Expression", Key::any_unit)
               .in_role("feedback")
               .example(R"("t")")
               .about("Of probes, signals, states, parameters and t."),
           Key::text("unit", "Unit").otherwise("inferred").rare()}};
}

std::string Formula::warning(const Model& /*model*/, const Vec2& reading) const {
  return reading.y == 0 ? "" : " has no finite value, as after a division by 0, and so reads 0.";
}

void read_formulas(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  Layout& layout = builder.layout;
  const Scope& scope = builder.taped.scope;
  const int first_channel = count_of(scope.parameters);
  std::vector<int> probe_of;  // each channel from that one on
  for (int i = 0; i < count_of(layout.probes); ++i) probe_of.resize(probe_of.size() + layout.probes[i].size, i);
  const Range channels{first_channel, count_of(probe_of)};
  // In a signal, what multiplies a probe may be a gain in any unit. Here it is first taken at its word.
  std::vector<Inferred> known = scope.dimensions;
  for (int i = channels.first; i < channels.end(); ++i) known[i].any_gain = !known[i].dimension;

  std::vector<Instruction> code;
  for (int channel = channels.first; channel < channels.end(); ++channel) {
    const int own = probe_of[channel - first_channel];
    if (model.probes[own].needs != ProbeNeeds::readings) continue;
    const Value entry = builder.scene["probes"][own];
    std::string& unit = layout.probes[own].unit;
    if (entry["unit"]) unit = read_si_unit(entry["unit"]);
    const Value formula = entry["unit"] ? entry["expression"].measured_in(unit) : entry["expression"];
    const Program program = formula.program(count_of(known));
    model.probes[own].set(Formula{append(code, program)});
    if (code.size() > limits::operations)
      formula.fail("with this, the probes have more than " + count_text(limits::operations) + " operations.");

    std::vector<int> operands;
    std::vector<std::string_view>& reasons = builder.directory.why_no_derivative;
    for (const int read : channels_in(program)) {
      if (!channels.contains(read)) continue;
      const int other = operands.emplace_back(probe_of[read - first_channel]);
      if (other >= own && model.probes[other].needs == ProbeNeeds::readings) {
        formula.fail("uses " + in_quotes(layout.probes[other].name) +
                     ", which is not known yet. Of the other expressions, it can use only those above it.");
      }
      if (reasons[own].empty()) reasons[own] = reasons[other];
    }
    const std::optional<Dimension> dimension =
        entry["unit"] ? read_unit(unit).dimension : dimension_of(formula, scope.names, known);
    if (dimension) known[channel] = {dimension};
    if (dimension && !entry["unit"]) unit = unit_for(*dimension, operands, layout);
  }
  model.probe_code = std::move(code);
}

}  // namespace pliant::core
