// Reading a simulation's state.

#include "math/interruption.hpp"
#include "model/affine_body.hpp"
#include "probes/kinds.hpp"
#include "simulation/impl.hpp"
#include "terms/terms.hpp"

namespace pliant {

using namespace core;

namespace {

Eigen::Vector2d to_eigen(const Vec2& v) { return {v.x, v.y}; }

Points rows_of(const Vectors& vectors, Range nodes) {
  return Eigen::Map<const Points>(&vectors[nodes.first].x, nodes.count, 2);
}

}  // namespace

std::string Simulation::state_hash() const {
  std::uint64_t hash = 0xcbf29ce484222325;  // 64-bit FNV-1a, over each number's bytes from the lowest
  for (const Vectors* vectors : {&impl_->motion().positions, &impl_->motion().velocities}) {
    for (int i = 0; i < 2 * impl_->model().node_count; ++i) {
      const std::uint64_t bits = to_bits(coordinates(*vectors)[i]);
      for (int shift = 0; shift < 64; shift += 8) hash = (hash ^ ((bits >> shift) & 0xff)) * 0x100000001b3;
    }
  }
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(hash >> shift) & 0xf];
  return digits;
}

Values Simulation::probe(std::string_view name) const {
  const int index = find_named(impl_->summary().probes, name, "probe");
  return to_eigen(impl_->state().readings[index]).head(impl_->summary().probes[index].size);
}

std::vector<std::string> Simulation::probe_warnings(std::string_view name) const {
  const std::vector<Layout::Probe>& probes = impl_->summary().probes;
  const Range wanted = name.empty() ? Range{0, count_of(probes)} : Range{find_named(probes, name, "probe"), 1};
  std::vector<std::string> warnings;
  for (int i = wanted.first; i < wanted.end(); ++i) {
    const Probe& probe = impl_->model().probes[i];
    ProbeKinds::with(probe.kind, [&]<class Kind>(Kind) {
      if constexpr (requires { &Kind::warning; }) {
        const std::string words = probe.as<Kind>().warning(impl_->model(), impl_->state().readings[i]);
        if (!words.empty())
          warnings.push_back("probes[" + std::to_string(i) + "]: " + in_quotes(probes[i].name) + words);
      }
    });
  }
  const Array<int>& stalls = impl_->state().first_stalls;
  for (int drive = 0; drive < stalls.size() && name.empty(); ++drive) {
    if (stalls[drive] < 0) continue;
    warnings.push_back(impl_->name_of_drive(drive) +
                       " stalled at t = " + number_text(stalls[drive] * impl_->model().dt) +
                       " s, short of its target, against something that cannot give way. Move it less far, or drive it "
                       "by a force or a spring.");
  }
  return warnings;
}

Points Simulation::positions(std::string_view body) const {
  return rows_of(impl_->motion().positions, impl_->nodes_of(body));
}

Points Simulation::velocities(std::string_view body) const {
  return rows_of(impl_->motion().velocities, impl_->nodes_of(body));
}

Vectors core::contact_forces(const Engine& engine, const ContactParts& parts) {
  const Model& model = engine.model();
  const State& state = engine.state();
  Vectors forces(model.point_count());
  const Uninterruptible as_all_reading_is;
  const NeighbourList near = neighbours_within(model, engine.topology().surface, state.positions, 0);
  Iterate at{state.positions};
  at.fit(near);
  // Unless it creeps, friction has kept all that it needs of the last step.
  const Vectors still(model.point_count());
  const double creep = model.contact.epsv * (state.history.length * model.dt);
  const Sliding<double> sliding{model.surface.slips, state.internal, creep > 0 ? state.history.differences[0] : still,
                                creep};
  for (const Contact& contact : find_active_set(Solo{}, model, near, at).contacts) {
    if (!(contact.pair.has_collider() ? parts.colliders : parts.bodies)) continue;
    contact.spread(contact.force(sliding, true, parts.friction),
                   [&](int point, const Vec2& share) { forces[point] += share; });
  }
  return forces;
}

Points Simulation::contact_forces(std::string_view body) const {
  const core::Body& touched = impl_->model().bodies[impl_->body(body)];
  Vectors forces = core::contact_forces(impl_->recalled());
  lump_midsides(impl_->model(), touched, forces);
  return impl_->model().depth * rows_of(forces, visible_nodes(touched));
}

RigidState Simulation::rigid_state(std::string_view body, int piece) const {
  const Model& model = impl_->model();
  const State& state = impl_->motion();
  const Range pieces = model.bodies[impl_->body(body)].pieces;
  if (piece < 0 || piece >= pieces.count) {
    throw InputError("body " + in_quotes(body) + " has no rigid piece " + std::to_string(piece) + ": it has " +
                     std::to_string(pieces.count) + ", counted from 0.");
  }
  const AffineBody& rigid = model.pieces[pieces.first + piece];
  const Mat2 frame = frame_of(rigid, state.positions);
  const Mat2 deformation = frame * inverse(frame_of(rigid, model.points.rest));
  const Vec2 turn = similarity_of(deformation);
  RigidState result{to_eigen(mean_over(model, rigid, state.positions).value), core::atan2(turn.y, turn.x),
                    to_eigen(mean_over(model, rigid, state.velocities).value),
                    similarity_of(frame_of(rigid, state.velocities) * inverse(frame)).y};
  result.deformation << deformation.xx, deformation.xy, deformation.yx, deformation.yy;
  return result;
}

Eigen::Vector2d Simulation::collider_position(std::string_view collider) const {
  return to_eigen(impl_->motion().positions[impl_->model().colliders[impl_->collider(collider)].point]);
}

Values Simulation::command_value(std::string_view actuator, std::string_view key) const {
  const Directory::Command command = impl_->command(actuator, key);
  return Eigen::Map<const Values>(&impl_->state().channels[command.channel], command.size);
}

Values Simulation::signal(std::string_view name) const {
  const int index = find_named(impl_->summary().signals, name, "state or signal");
  const double* first = &impl_->state().channels[impl_->scene().directory.signal_channels[index]];
  return Eigen::Map<const Values>(first, impl_->summary().signals[index].size);
}

Values Simulation::signal_values() const {
  const std::vector<int>& channels = impl_->scene().directory.signal_channels;
  std::vector<double> values;
  for (int i = 0; i < count_of(channels); ++i) {
    for (int axis = 0; axis < impl_->summary().signals[i].size; ++axis)
      values.push_back(impl_->state().channels[channels[i] + axis]);
  }
  return Eigen::Map<const Values>(values.data(), count_of(values));
}

}  // namespace pliant
