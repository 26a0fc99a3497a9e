#pragma once

// The greatest stress or strain in a body, as recovered to its nodes, or the greatest mean over a disc.

#include <string>

#include "probes/probe_reader.hpp"
#include "probes/recovery.hpp"

namespace pliant::core {

/// Where a reading was found. It travels in the reading's y, which a number leaves free, to the tape and to warnings.
struct PeakPlace {
  static constexpr double stride = 0x1p26;

  int index = 0;      ///< of the sample, or of the disc
  int singular = -1;  ///< a sample at a singular point that is the peak, or nearly

  PLIANT_SHARED double packed() const { return index + stride * (singular + 1); }
  static PeakPlace of(const Vec2& reading) {
    const int above = static_cast<int>(reading.y / stride);
    return {static_cast<int>(reading.y - stride * above), above - 1};
  }
};

struct Peak {
  int table = 0;  ///< in Model::peaks
  bool is_stress = true;

  static Peak read(ProbeReader& reader, bool is_stress);

  PLIANT_STAGE Vec2 measure(const auto& team, const StepEndOf<double>& end) const {
    const PeakTable& own = end.model.peaks[table];
    const int count = own.recovery.sample_count();
    if (count == 0) return {};
    const PlaneTensor<double>* samples = recover(team, end, own.recovery, is_stress, end.scratch.tensors);
    double* values = end.scratch.peak_values.data();
    team.for_each(own.value_count(), [&](int i) { values[i] = value_at(own, samples, i); });

    const int discs = own.discs.centres.size();
    double* candidates = discs > 0 ? values + own.value_count() : values;
    team.for_each(discs, [&](int disc) {
      double mean = 0;
      for (const Weighted& term : own.discs.means[disc]) mean += term.weight * values[term.index];
      candidates[disc] = mean;
    });
    const Greatest peak = greatest(team, discs > 0 ? discs : count, candidates);
    if (own.zones.points.empty()) return {peak.value, PeakPlace{peak.index}.packed()};

    // On a coarse mesh a singular point may lie just below the true maximum beside it, which it passes on a finer one.
    constexpr double nearly = 0.93;
    double* suspects = values + count;
    team.for_each(count, [&](int i) {
      suspects[i] = values[i] >= nearly * peak.value && is_singular(end.model, values, i) ? values[i] : 0;
    });
    const Greatest worst = greatest(team, count, suspects);
    return {peak.value, PeakPlace{peak.index, worst.value > 0 ? worst.index : -1}.packed()};
  }

  /// Records only what the peak depends on.
  RealVec2 measure(const auto& /*team*/, const StepEndOf<Real>& end) const { return {retrace(end)}; }

  /// Empty unless the reading is at a singular point.
  std::string warning(const Model& model, const Vec2& reading) const;

 private:
  struct Greatest {
    double value;
    int index;  ///< the first that has it
  };

  PLIANT_SHARED PLIANT_OUTLINE static Greatest greatest(const auto& team, int count, const double* values) {
    const double most = team.max(count, [&](int i) { return values[i]; });
    const double last = count - 1;
    return {most, static_cast<int>(team.min(count, last, [&](int i) { return values[i] == most ? i : last; }))};
  }

  template <class T>
  PLIANT_SHARED T value_at(const PeakPlan& plan, const PlaneTensor<T>* samples, int i) const {
    const int midpoint = i - plan.recovery.sample_count();
    if (midpoint < 0) return samples[i].von_mises(is_stress);
    const Edge& ends = plan.discs.midpoints[midpoint];
    return 0.5 * (samples[ends.a] + samples[ends.b]).von_mises(is_stress);
  }

  /// A uniform stress is right even at a singular point, and one of the size of rounding is nowhere in particular.
  PLIANT_SHARED bool is_singular(const Model& model, const double* values, int sample) const {
    const SingularZones& zones = model.peaks[table].zones;
    const int point = zones.of_sample[sample];
    if (point < 0 || values[sample] < 1e-10 * (is_stress ? model.elements.mu[zones.points[point].element] : 1))
      return false;
    for (const int other : zones.surroundings[point]) {
      if (values[other] < 0.995 * values[sample]) return true;
    }
    return false;
  }

  Real retrace(const StepEndOf<Real>& end) const;
};

template <bool of_stress>
struct PeakOf : Peak {
  static ProbeType type() {
    return {
        of_stress ? "max_stress" : "max_strain",
        of_stress ? "Pa" : "",
        1,
        ProbeNeeds::motion,
        {body_key(), Key::reference("material", "Material", "materials").otherwise("all"), elements_key(),
         Key::number("average_over", "Average over", "mm")
             .above(0)
             .otherwise("a point")
             .about(
                 "The diameter of a disc to take the mean over. With it, a peak at a corner or a clamp converges.")}};
  }
  static PeakOf read(ProbeReader& reader) { return {Peak::read(reader, of_stress)}; }
};

using MaxStress = PeakOf<true>;
using MaxStrain = PeakOf<false>;

}  // namespace pliant::core
