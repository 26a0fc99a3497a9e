#include "model/compile.hpp"

#include <initializer_list>
#include <utility>

#include "math/interruption.hpp"
#include "model/draft.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

/// A signal that is out of its range from the start is a mistake to report before any step.
void check_first_step(const Draft& draft) {
  const Signals& signals = draft.model.signals;
  if (signals.has_feedback) return;  // it depends on readings that are not there yet
  const std::vector<double> channels = channels_at(signals, draft.layout.dt);
  for (int i = 0; i < signals.count(); ++i) {
    const std::string fault = domain_fault(signals.domains[i], channels[signals.channel_of(i)]);
    if (fault.empty()) continue;
    throw InputError(fault + " at the first step, t = " + number_text(draft.layout.dt) + " s.",
                     draft.directory.signal_paths[i]);
  }
}

void go_through(Draft& draft, std::initializer_list<void (*)(Draft&)> stages) {
  for (const auto stage : stages) {
    stage(draft);
    heed_interruption();
  }
}

}  // namespace

CompiledScene compile(const Scene& scene) {
  Trace unwanted;
  return compile(scene, unwanted);
}

CompiledScene compile(const Scene& scene, Trace& trace) {
  Scope& scope = trace.scope;
  const Value root(scene, scope);
  check_version(root);
  root.allow({"pliant",    "title",     "description", "parameters", "signals", "gravity",    "damping",
              "dt",        "duration",  "materials",   "contact",    "solver",  "view",       "bodies",
              "colliders", "actuators", "probes",      "plane",      "depth",   "integrator", "states"});
  std::vector<Layout::Parameter> parameters = read_parameters(root, scope, declare_probes(root));

  Draft draft(root, trace);
  draft.layout.warnings = scene.file_warnings();
  go_through(draft, {read_settings, read_materials, read_bodies, read_contact, prepare_statics, read_colliders,
                     build_points, build_elements, read_actuators, anchor_pieces, build_drives, read_probes});

  draft.model.signals = draft.signals.signals();
  draft.directory.names = scope.names;
  draft.directory.signal_paths = draft.signals.paths();
  check_first_step(draft);
  go_through(draft, {build_surface, prepare_pncg, add_warnings});

  for (int i = 0; i < count_of(parameters); ++i) parameters[i].live = !scope.uses[i].built_in;
  draft.layout.parameters = std::move(parameters);
  for (BodyDraft& body : draft.bodies) trace.maps.push_back(std::move(body.maps));
  CompiledScene compiled{plain(draft.model), std::move(draft.layout), std::move(draft.directory)};
  check_apart(compiled, compiled.model.points.rest);
  return compiled;
}

}  // namespace pliant::core
