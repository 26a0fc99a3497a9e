// The public calls, and all that a user should be told about their answers.

#include "pliant/modes.hpp"

#include <algorithm>
#include <utility>

#include "model/affine_body.hpp"
#include "modes/buckling.hpp"
#include "modes/count.hpp"
#include "scene/wording.hpp"
#include "simulation/impl.hpp"

namespace pliant {

using namespace core;

namespace {

std::string counted(int count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

/// Collects the answer about one linearisation.
class Findings {
 public:
  Findings(const Simulation::Impl& impl, const Linearisation& scene, bool buckling)
      : impl_(impl), scene_(scene), found_{.buckling = buckling, .positions = by_body(scene.positions())} {}

  /// Its shape's largest coordinate is positive.
  void add(Mode mode, const Vectors& shape) {
    mode.shape = by_body(scene_.whole(shape));
    double longest = 0;
    double extreme = 0;
    for (const auto& [body, rows] : mode.shape) {
      for (int i = 0; i < rows.rows(); ++i) {
        longest = max(longest, norm(Vec2{rows(i, 0), rows(i, 1)}));
        for (const double value : {rows(i, 0), rows(i, 1)}) extreme = abs(value) > abs(extreme) ? value : extreme;
      }
    }
    for (auto& [body, rows] : mode.shape) rows /= longest == 0 ? 1 : extreme < 0 ? -longest : longest;
    found_.modes.push_back(std::move(mode));
  }

  int count() const { return count_of(found_.modes); }
  void warn(std::string words) { found_.warnings.push_back(std::move(words)); }

  /// `analysis` has amplitude().
  void warn_of_state(auto& analysis) {
    const Model& model = scene_.model();
    Vectors moved = scene_.positions();
    core::add(Solo{}, moved, moved, -1, model.points.rest);
    if (model.integrator != Integrator::statics &&
        analysis.amplitude() > max(0.01 * largest(Solo{}, moved), 1e-4 * model.scales.dx)) {
      warn(R"(the scene is not at rest, so these modes are of one instant. For those at rest, use "integrator": )"
           R"("static", or add damping and run for longer.)");
    }
    if (impl_.state().counters.unconverged_steps > 0)
      warn("some steps ran out of iterations, so the state may be out of balance.");
    if (scene_.has_contact()) {
      warn(
          "contacts are taken to neither open nor slip. They give as the barrier does, which lowers any mode that "
          "rocks or bounces on them. To see by how much, try a hold in their place.");
    }
  }

  Modes finish() { return std::move(found_); }

 private:
  std::map<std::string, Points> by_body(const Vectors& v) const {
    std::map<std::string, Points> rows;
    for (int b = 0; b < scene_.model().bodies.size(); ++b) {
      const Range nodes = visible_nodes(scene_.model().bodies[b]);
      rows[impl_.summary().bodies[b].name] = Eigen::Map<const Points>(&v[nodes.first].x, nodes.count, 2);
    }
    return rows;
  }

  const Simulation::Impl& impl_;
  const Linearisation& scene_;
  Modes found_;
};

/// Whether much of a mode's energy is in rigid pieces. Then it comes only of the modulus that stands for rigidity.
bool strains_pieces(const Linearisation& scene, const Eigenpair& mode) {
  const Elements& elements = scene.model().elements;
  double energy = 0;
  for (const AffineBody& piece : scene.model().pieces) {
    const Mat2 gradient = frame_of(piece, mode.vector) * inverse(frame_of(piece, scene.positions()));
    energy +=
        0.5 * elements.mu[piece.element] * elements.area[piece.element] * squared_norm(gradient + transpose(gradient));
  }
  return mode.value > 0 && energy > 0.25 * mode.value;
}

/// Of any line of the mesh, from the shape as built, rad.
double greatest_turn(const Linearisation& scene) {
  const Vectors& x = scene.positions();
  const Vectors& rest = scene.model().points.rest;
  double most = 0;
  for (const auto& [a, b] : scene.topology().links) {
    const Vec2 turn = turn_between(rest[b] - rest[a], x[b] - x[a]);
    most = max(most, abs(core::atan2(turn.y, turn.x)));
  }
  return most;
}

void add_load_factors(Findings& findings, Buckling& buckling, int count, int wanted) {
  const double most = buckling.greatest_factor();
  for (const Eigenpair& pair : buckling.lowest(count, most)) findings.add({.load_factor = pair.value}, pair.vector);
  if (findings.count() < wanted) {
    findings.warn((findings.count() == 0 ? "nothing buckles" : "no further mode buckles") +
                  (" at up to " + (most < 100 ? number_text(most, 2) : count_text(core::floor(most)))) +
                  " times these loads, and more would strain the material too far to tell.");
  }
  if (buckling.free_motions() > 0) {
    findings.warn("the factors leave out " + counted(buckling.free_motions(), "rigid motion") +
                  ", which nothing resists.");
  }
}

/// What has buckled is stable again, and no longer shows at what load it gave way. The shape as built does. It counts
/// as buckled if that is below the present loads, and it has gone far from the linear response to them.
std::optional<Modes> modes_if_buckled(const Simulation::Impl& impl, int count, int wanted) {
  const Linearisation built(impl, impl.model().points.rest);
  Buckling buckling(built, false);
  if (!buckling.is_stable()) return {};
  Vectors departure = built.present_positions();
  add(Solo{}, departure, departure, -1, built.positions());
  add(Solo{}, departure, departure, -1, buckling.response());
  if (largest(Solo{}, departure) <= largest(Solo{}, buckling.response()) || buckling.lowest(1, 1).empty()) return {};
  Findings findings(impl, built, true);
  findings.warn("the scene has already buckled, so these modes are of its shape as built, without contact.");
  add_load_factors(findings, buckling, count, wanted);
  return findings.finish();
}

}  // namespace

int core::checked_mode_count(const Simulation& simulation, int count) {
  const Model& model = simulation.impl()->model();
  const Role* roles = model.points.role.data();
  const int unknowns = 2 * static_cast<int>(std::count(roles, roles + model.node_count, Role::free));
  if (count < 1 || min(count, unknowns) > max_modes) {
    throw InputError("the number of modes must be from 1 to " + std::to_string(max_modes) + ", but is " +
                     std::to_string(count) + ".");
  }
  if (unknowns == 0) throw InputError("every node is held, so the scene has no modes. Free some.");
  return min(count, unknowns);
}

Modes vibration_modes(const Simulation& simulation, int count) {
  const Engine& engine = simulation.impl()->recalled();
  const int possible = checked_mode_count(simulation, count);
  const Linearisation scene(engine, engine.state().positions);
  Vibration vibration(scene, scene.stiffness(), true);
  Findings findings(*simulation.impl(), scene, false);
  int rigid = 0;
  int unstable = 0;
  for (const Eigenpair& pair : vibration.lowest(possible)) {
    if (strains_pieces(scene, pair)) break;
    rigid += pair.value == 0 ? 1 : 0;
    unstable += pair.value < 0 ? 1 : 0;
    findings.add({.frequency = core::sqrt(max(0.0, pair.value)) / (2 * pi),
                  .growth_rate = core::sqrt(max(0.0, -pair.value)),
                  .rigid = pair.value == 0},
                 pair.vector);
  }
  if (unstable > 0) {
    findings.warn("the state is unstable in " + counted(unstable, "mode") +
                  ", which would grow rather than swing. Each is listed at 0 Hz, with its rate of growth.");
  }
  if (rigid > 0) findings.warn("nothing resists " + counted(rigid, "rigid motion") + ". Each is listed at 0 Hz.");
  if (findings.count() < count) {
    findings.warn(
        "the scene has only " + counted(findings.count(), "mode") +
        (findings.count() < possible && !scene.model().pieces.empty() ? " before its rigid pieces give." : "."));
  }
  findings.warn_of_state(vibration);
  return findings.finish();
}

Modes buckling_modes(const Simulation& simulation, int count) {
  const Engine& engine = simulation.impl()->recalled();
  const int possible = checked_mode_count(simulation, count);
  if (std::optional<Modes> modes = modes_if_buckled(*simulation.impl(), possible, count)) return std::move(*modes);

  const Linearisation scene(engine, engine.state().positions);
  Buckling buckling(scene, true);
  if (!buckling.is_stable()) {
    throw SolveError(
        "this state is unstable with its loads and without them, so it has no load factor. Ease the "
        "loads, or let the scene come to rest.");
  }
  if (!scene.is_stressed(buckling.response())) {
    throw InputError(
        "the scene carries no load, so there is nothing for a load factor to multiply. Add a force, a "
        "pressure or gravity that still acts at the end.");
  }
  Findings findings(*simulation.impl(), scene, true);
  add_load_factors(findings, buckling, possible, count);
  if (const double degrees = greatest_turn(scene) * 180 / pi; degrees > 10 && findings.count() > 0) {
    findings.warn("parts have already turned by up to " + number_text(degrees, 3) +
                  "°. The factors are for that shape, as if more load would not bend it further.");
  }
  findings.warn_of_state(buckling);
  Modes modes = findings.finish();
  if (!modes.modes.empty() && modes.modes[0].load_factor < 1)
    modes.warnings.emplace_back("the loads are past buckling, so this state is unstable.");
  return modes;
}

}  // namespace pliant
