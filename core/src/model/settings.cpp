// What applies to the whole scene: time, the solver, the view and the scales of contact.

#include <tuple>

#include "model/draft.hpp"

namespace pliant::core {
namespace {

constexpr int load_steps = 20;

void read_time(Draft& draft) {
  const Value& scene = draft.scene;
  if (const Value integrator = scene["integrator"]) {
    draft.model.integrator = static_cast<Integrator>(integrator.choice({"euler", "bdf2", "static"}));
  }
  const double duration = scene["duration"].number_or(1, Domain::positive);
  const bool is_static = draft.model.integrator == Integrator::statics;
  draft.model.dt = scene["dt"].real_or(is_static ? scene["duration"].real_or(1) / load_steps : 0.002, Domain::positive);
  const double dt = plain(draft.model.dt);
  const double steps = floor(duration / dt + 0.5);
  const Value blamed = scene[scene["duration"] ? "duration" : "dt"];
  const std::string run = "a run of " + number_text(duration) + " s at dt = " + number_text(dt) + " s has ";
  if (steps < 1) blamed.fail(run + "no step to take. Make \"duration\" longer or \"dt\" shorter; both are in seconds.");
  if (steps > limits::steps) {
    blamed.fail(run + count_text(steps) + " steps, and the limit is " + count_text(limits::steps) +
                ". Make \"duration\" shorter or \"dt\" longer.");
  }
  draft.layout.dt = dt;
  draft.layout.steps = static_cast<int>(steps);
}

void read_solver(Draft& draft) {
  const Value solver = draft.scene["solver"];
  solver.allow({"method", "tolerance", "max_iterations", "precision", "rigid_modes", "rigid_modulus", "min_fill"});
  SolverSettings& settings = draft.model.solver;
  if (const Value method = solver["method"]) {
    settings.method = static_cast<Method>(method.choice({"auto", "newton", "pncg"}));
  }
  if (const Value precision = solver["precision"]) {
    settings.precision = static_cast<Precision>(precision.choice({"double", "single"}));
  }
  settings.tolerance = solver["tolerance"].number_or(settings.tolerance, Domain::positive);
  if (settings.tolerance >= 1) solver["tolerance"].fail("is a fraction of a step's motion, so it must be below 1.");
  if (const Value most = solver["max_iterations"]) settings.max_iterations = most.whole_number(1, limits::iterations);
  draft.rigid_modulus = solver["rigid_modulus"].real_or(draft.rigid_modulus, Domain::positive);
  draft.min_fill = solver["min_fill"].real_or(draft.min_fill, Domain::positive);
  if (draft.min_fill > 1) solver["min_fill"].fail("is a fraction of the modulus, so it must be at most 1.");
}

void read_view(const Value& view, Layout& layout) {
  view.allow({"bounds", "field"});
  if (const Value bounds = view["bounds"]) {
    const auto [low, high] = bounds.box();
    if (low.x == high.x || low.y == high.y) bounds.fail("has no area. Give two opposite corners.");
    layout.bounds = {to_point(low), to_point(high)};
  }
  if (const Value field = view["field"]) {
    std::ignore = field.choice({"none", "stress", "strain", "signed_stress", "signed_strain"});
    layout.field = field.text();
  }
}

}  // namespace

void read_settings(Draft& draft) {
  const Value& scene = draft.scene;
  draft.layout.title = scene["title"].text_or("");
  draft.layout.description = scene["description"].text_or("");
  draft.model.gravity = draft.signals.vector_or_zero(scene["gravity"]);
  draft.model.damping = scene["damping"].real_or(0, Domain::not_negative);
  draft.model.is_plane_stress = scene["plane"] && scene["plane"].choice({"strain", "stress"}) == 1;
  draft.model.depth = scene["depth"].real_or(1, Domain::positive);
  draft.layout.depth = scene["depth"] ? plain(draft.model.depth) : 0;
  read_time(draft);
  read_solver(draft);
  read_view(scene["view"], draft.layout);
}

void read_contact(Draft& draft) {
  const Value contact = draft.scene["contact"];
  contact.allow({"bodies", "dhat", "kappa", "body_kappa", "epsv", "body_friction"});
  ContactSettingsOf<Real>& settings = draft.model.contact;
  if (contact["bodies"]) settings.bodies = static_cast<BodyContact>(contact["bodies"].choice({"ipc", "node", "off"}));

  const Real friction = contact["body_friction"].real_or(0, Domain::not_negative);
  Real softest = infinity;
  for (int b = 0; b < count_of(draft.bodies); ++b) {
    const BodyDraft& body = draft.bodies[b];
    draft.model.bodies[b].friction = body.entry["mu"].real_or(friction, Domain::not_negative);
    settings.dx = max(settings.dx, body.element_size);
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      if (body.is_soft(t)) softest = min(softest, draft.modulus_of(body, t));
    }
  }
  settings.modulus = softest < infinity ? softest : Material{}.modulus;
  settings.dhat = contact["dhat"].real_or(settings.dx / 8, Domain::positive);
  draft.layout.dhat = plain(settings.dhat);
  const Real scale = settings.modulus * settings.dx / settings.dhat;
  settings.kappa = contact["kappa"].real_or(0.004 * scale, Domain::positive);
  settings.body_kappa = contact["body_kappa"].real_or(0.1 * scale, Domain::positive);
  settings.epsv = contact["epsv"].real_or(0.001, Domain::positive);
}

void prepare_statics(Draft& draft) {
  if (draft.model.integrator != Integrator::statics) return;
  double mass = 0;
  double area = 0;
  for (const BodyDraft& body : draft.bodies) {
    for (const Real& node : body.masses) mass += plain(node);
    area += mesh_area(body.mesh);
  }
  // A beam a thousand times as long as it is thick is still 250 times stiffer.
  draft.model.statics = {1e-12 * plain(draft.model.contact.modulus) / mass, 1000 * sqrt(area)};
}

}  // namespace pliant::core
