#include "probes/peak.hpp"

#include "mesh/describe.hpp"
#include "model/builder.hpp"
#include "model/names.hpp"
#include "probes/discs.hpp"
#include "probes/singularities.hpp"

namespace pliant::core {
namespace {

/// Per patch. A rigid piece has only a mean stress, which counts where all elements do: among linear triangles.
std::vector<bool> choose_patches(ProbeReader& reader, const Sites& sites) {
  const Value& entry = reader.entry;
  const MeshedBody& body = reader.builder.bodies[reader.probe.body];
  const Value material = entry["material"];
  const int wanted = material ? read_reference(material, reader.builder.scene["materials"].keys(), "material") : -1;
  const bool wants_soft = material || entry["average_over"];
  const int first = reader.model.bodies[reader.probe.body].triangles.first;
  std::vector<bool> is_chosen(sites.patches.size());
  bool has_any = false;
  for (const int t : select_elements(reader.builder, body, entry["elements"])) {
    const int element = reader.model.element_of_triangle[first + t];
    if (element < 0 || (material && body.materials[t] != wanted)) continue;
    if (!body.is_soft(t) && (wants_soft || body.element != ElementKind::linear)) continue;
    is_chosen[sites.patch_of(element)] = has_any = true;
  }
  const Value choice = material ? material : entry["elements"] ? entry["elements"] : entry["average_over"];
  if (has_any || !choice) return is_chosen;
  choice.fail(in_quotes(body.name) + " has no soft element" + (material ? " of " + in_quotes(material.text()) : "") +
              (entry["elements"] ? R"( among these "elements")" : "") +
              ", so there is nothing to measure. Choose soft material of this body, or leave this out.");
}

/// Per patch, the samples that may be the peak. Averaging could only lower that of a linear triangle.
Lists<int> sample_patches(const Sites& sites, const std::vector<bool>& is_chosen, RecoveryBuilder& recovery) {
  std::vector<int> starts{0};
  std::vector<int> samples;
  for (int p = 0; p < count_of(sites.patches); ++p) {
    const Patch& patch = sites.patches[p];
    const bool is_constant = patch.corners == 0 || sites.is_linear(patch);
    for (int k = 0; is_chosen[p] && k < (is_constant ? 1 : patch.corners); ++k)
      samples.push_back(is_constant ? recovery.at_point(p) : recovery.at_site(patch.sites[k]));
    starts.push_back(count_of(samples));
  }
  return {starts, samples};
}

}  // namespace

Peak Peak::read(ProbeReader& reader, bool is_stress) {
  ModelBuilder& builder = reader.builder;
  const int body = reader.body();
  if (reader.model.has_condensed_unknowns()) reader.probe.needs = ProbeNeeds::gradient;
  const Sites sites(reader.model, body);
  const std::vector<bool> is_chosen = choose_patches(reader, sites);
  const std::vector<Singularity::Cause> causes = find_singularities(builder, body, sites);

  RecoveryBuilder recovery(sites);
  PeakTableOf<Real>& made = builder.peaks.emplace_back();
  if (const Value length = reader.entry["average_over"]) {
    // Any smaller disc gives the value at its centre just the same.
    made.diameter = max(length.real(), Real(1e-4 * builder.bodies[body].edge_lengths.median));
    made.diameter = min(made.diameter, Real(1e4 * builder.bodies[body].edge_lengths.total));
    made.discs = lay_discs(sites, is_chosen, causes, reader.model.points.rest, plain(made.diameter), recovery);
    count_selected(builder, made.discs.means.items.size() / 16, length);
  } else {
    const Lists<int> samples = sample_patches(sites, is_chosen, recovery);
    made.zones = find_zones(sites, causes, samples, recovery.count());
  }
  made.recovery = recovery.finish();
  builder.model.peak_room = max(builder.model.peak_room, made.room());
  return {count_of(builder.peaks) - 1, is_stress};
}

Real Peak::retrace(const StepEndOf<Real>& end) const {
  const PeakTableOf<Real>& own = end.model.peaks[table];
  const Recovery& recovery = own.recovery;
  if (recovery.sample_count() == 0) return 0;
  std::vector<PlaneTensor<Real>> tensors(own.room());
  PlaneTensor<Real>* samples = &tensors[recovery.part_count()];
  std::vector<bool> is_known(tensors.size());
  const auto find = [&](int s) {
    if (is_known[recovery.part_count() + s]) return;
    is_known[recovery.part_count() + s] = true;
    for (const auto& [part, weight] : recovery.samples[s]) {
      const int first = part - part % Recovery::parts;
      if (!is_known[first])
        ElementField<Real>(end, recovery.elements[first / Recovery::parts]).write(is_stress, &tensors[first]);
      is_known[first] = true;
      samples[s] = samples[s] + weight * tensors[part];
    }
  };
  const auto value = [&](int i) {
    const int midpoint = i - recovery.sample_count();
    const Edge ends = midpoint < 0 ? Edge{i, i} : own.discs.midpoints[midpoint];
    for (const int s : {ends.a, ends.b}) find(s);
    return value_at(own, samples, i);
  };

  const int place = PeakPlace::of(end.last_reading).index;
  if (own.discs.centres.empty()) return value(place);
  const std::vector<Real> weights = taped_weights(own.discs, place, end.model.points.rest, own.diameter);
  Real mean;
  for (int i = 0; i < count_of(weights); ++i) mean += weights[i] * value(own.discs.means[place][i].index);
  return mean;
}

std::string Peak::warning(const Model& model, const Vec2& reading) const {
  const PeakPlace place = PeakPlace::of(reading);
  if (place.singular < 0) return "";
  const SingularZones& zones = model.peaks[table].zones;
  const Singularity& point = zones.points[zones.of_sample[place.singular]];
  return std::string(place.singular == place.index ? "" : " nearly") +
         " peaks at a singular point: " + describe(point.cause) + ", at " +
         describe_point(model.points.rest[point.node]) + ". The " + (is_stress ? "stress" : "strain") +
         R"( there grows without limit as the mesh is refined. Give the probe an "average_over", such as the size of )"
         R"(the real part's fillet or grip, or "elements" that leave the place out.)";
}

}  // namespace pliant::core
