#include "model/compile.hpp"

#include <initializer_list>
#include <utility>

#include "math/interruption.hpp"
#include "model/builder.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

/// A signal that is out of its range from the start is a mistake to report before any step.
void check_first_step(const ModelBuilder& builder) {
  const Signals& signals = builder.model.signals;
  if (signals.has_feedback) return;  // it depends on readings that are not there yet
  const std::vector<double> channels = channels_at(signals, builder.layout.dt);
  for (int i = 0; i < signals.count(); ++i) {
    const std::string fault = domain_fault(signals.domains[i], channels[signals.channel_of(i)]);
    if (fault.empty()) continue;
    throw InputError(fault + " at the first step, t = " + number_text(builder.layout.dt) + " s.",
                     builder.directory.signal_paths[i]);
  }
}

void go_through(ModelBuilder& builder, std::initializer_list<void (*)(ModelBuilder&)> stages) {
  for (const auto stage : stages) {
    stage(builder);
    heed_interruption();
  }
}

}  // namespace

CompiledScene compile(const Scene& scene) {
  TapedModel unwanted;
  return compile(scene, unwanted);
}

CompiledScene compile(const Scene& scene, TapedModel& taped) {
  Scope& scope = taped.scope;
  const Value root(scene, scope);
  check_keys(root);
  std::vector<Layout::Parameter> parameters = read_parameters(root, scope);

  ModelBuilder builder(root, taped);
  builder.layout.warnings = scene.file_warnings();
  go_through(builder, {read_settings,   read_materials,  read_bodies,        choose_rigid_modulus,
                       choose_scales,   read_colliders,  build_points,       read_contact,
                       stand_off,       build_elements,  revolve_elements,   reinforce,
                       relieve_corners, read_actuators,  find_shared_pieces, anchor_pieces,
                       build_drives,    add_slip_points, fix_radii,          read_probes});

  builder.model.signals = builder.signals.signals();
  builder.directory.names = scope.names;
  builder.directory.signal_paths = builder.signals.paths();
  check_first_step(builder);
  go_through(builder, {pace_servos, check_shared_pieces, build_surface, read_directional_friction, read_fluid,
                       prepare_statics, prepare_pncg, add_warnings, hide_midsides, list_signals});

  for (int i = 0; i < count_of(parameters); ++i) parameters[i].live = !scope.uses[i].built_in;
  builder.layout.parameters = std::move(parameters);
  for (MeshedBody& body : builder.bodies) {
    taped.maps.push_back(std::move(body.maps));
    taped.drawings.push_back(std::move(body.drawing));
  }
  CompiledScene compiled{builder.model.plain(), std::move(builder.layout), std::move(builder.directory)};
  check_apart(compiled, compiled.model.points.rest);
  return compiled;
}

}  // namespace pliant::core
