// Scene-wide settings: time stepping, the solver and the view.

#include <cmath>
#include <tuple>

#include "model/builder.hpp"
#include "model/names.hpp"

namespace pliant::core {
namespace {

constexpr int load_steps = 20;

void read_time(ModelBuilder& builder) {
  const Value& scene = builder.scene;
  builder.model.integrator = read_option<Integrator>(scene["integrator"], {"auto", "euler", "bdf2", "static"});
  const double duration = scene["duration"].number_or(1, Domain::positive);
  const bool is_static = builder.model.integrator == Integrator::statics;
  builder.model.dt =
      scene["dt"].real_or(is_static ? scene["duration"].real_or(1) / load_steps : 0.002, Domain::positive);
  const double dt = plain(builder.model.dt);
  const double steps = floor(duration / dt + 0.5);
  const Value blamed = scene[scene["duration"] ? "duration" : "dt"];
  const std::string run = "a run of " + number_text(duration) + " s at dt = " + number_text(dt) + " s has ";
  if (steps < 1) blamed.fail(run + "no step to take. Make \"duration\" longer or \"dt\" shorter; both are in seconds.");
  if (steps > limits::steps) {
    blamed.fail(run + count_text(steps) + " steps, and the limit is " + count_text(limits::steps) +
                ". Make \"duration\" shorter or \"dt\" longer.");
  }
  builder.layout.dt = dt;
  builder.layout.steps = static_cast<int>(steps);
}

void read_solver(ModelBuilder& builder) {
  const Value solver = builder.scene["solver"];
  solver.allow(
      {"method", "tolerance", "step_error", "max_iterations", "precision", "rigid_modes", "rigid_modulus", "min_fill"});
  SolverSettings& settings = builder.model.solver;
  settings.method = read_option<Method>(solver["method"], {"auto", "newton", "pncg"});
  settings.precision = read_option<Precision>(solver["precision"], {"double", "single"});
  settings.tolerance = solver["tolerance"].number_or(settings.tolerance, Domain::positive);
  if (settings.tolerance >= 1) solver["tolerance"].fail("is a fraction of a step's motion, so it must be below 1.");
  if (const Value most = solver["max_iterations"]) settings.max_iterations = most.whole_number(1, limits::iterations);
  settings.must_converge = !solver["max_iterations"] && !settings.is_matrix_free();
  settings.step_error = solver["step_error"].number_or(settings.step_error, Domain::positive);
  builder.min_fill = solver["min_fill"].real_or(builder.min_fill, Domain::positive);
  if (builder.min_fill > 1) solver["min_fill"].fail("is a fraction of the modulus, so it must be at most 1.");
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

void read_settings(ModelBuilder& builder) {
  const Value& scene = builder.scene;
  builder.layout.title = scene["title"].text_or("");
  builder.layout.description = scene["description"].text_or("");
  builder.model.gravity = builder.signals.vector_or_zero(scene["gravity"]);
  builder.model.damping = scene["damping"].real_or(0, Domain::not_negative);
  builder.model.is_plane_stress = scene["plane"] && scene["plane"].choice({"strain", "stress"}) == 1;
  builder.model.depth = scene["depth"].real_or(1, Domain::positive);
  builder.layout.depth = scene["depth"] ? plain(builder.model.depth) : 0;
  read_time(builder);
  read_solver(builder);
  read_view(scene["view"], builder.layout);
}

// A piece then gives way by a third of a per cent of what the material in its place would. It takes a tight confinement
// for the bulk modulus to count in full, so that needs a smaller margin.
void choose_rigid_modulus(ModelBuilder& builder) {
  for (const MeshedBody& body : builder.bodies) {
    std::vector<double> scales(builder.materials.size());  // the greatest on soft elements of each material
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      const int material = body.materials[t];
      if (body.is_soft(t)) scales[material] = max(scales[material], plain(body.maps.scales[t]));
      if (body.pieces[t] >= 0) builder.firm_modulus = max(builder.firm_modulus, builder.materials[material].modulus);
    }
    for (int m = 0; m < count_of(scales); ++m) {
      if (scales[m] == 0) continue;
      const Real modulus = scales[m] * builder.materials[m].modulus;
      const Real bulk = builder.model.is_plane_stress ? 0 : modulus / (3 - 6 * builder.materials[m].poisson);
      builder.firm_modulus = max(builder.firm_modulus, max(300 * modulus, 100 * bulk));
    }
  }
  builder.rigid_modulus = builder.scene["solver"]["rigid_modulus"].real_or(builder.firm_modulus, Domain::positive);
}

void choose_scales(ModelBuilder& builder) {
  ScalesOf<Real>& scales = builder.model.scales;
  Real softest = infinity;
  for (const MeshedBody& body : builder.bodies) {
    scales.dx = max(scales.dx, body.element_size);
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      if (body.is_soft(t)) softest = min(softest, builder.modulus_of(body, t));
    }
  }
  scales.modulus = softest < infinity ? softest : Material{}.modulus;
}

void prepare_statics(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  if (model.integrator != Integrator::statics) return;
  const std::vector<int> roots = connected_components(model.bodies.size(), [&](const auto& join) {
    for (const auto& [a, b] : builder.directory.joins) join(model.points.body[a], model.points.body[b]);
  });
  std::vector<bool> is_held(roots.size());
  for (int node = 0; node < model.node_count; ++node) {
    if (model.points.role[node] == Role::held) is_held[roots[model.points.body[node]]] = true;
  }

  const double modulus = plain(model.scales.modulus);
  double mass = 0;
  double area = 0;
  double tether = infinity;
  for (int b = 0; b < model.bodies.size(); ++b) {
    const MeshedBody& body = builder.bodies[b];
    double own_mass = 0;
    for (const Real& node : body.masses) own_mass += plain(node);
    mass += own_mass;
    area += builder.layout.bodies[b].area;
    // A hundredth of the stiffness of the first free mode of a beam with this area and this perimeter.
    const double slenderness = square(body.edge_lengths.total) / (4 * builder.layout.bodies[b].area);
    if (!is_held[roots[b]]) tether = min(tether, 0.4 * modulus / (own_mass * slenderness * square(slenderness)));
  }
  // Even a beam with an aspect ratio of 1000 is 250 times stiffer in bending.
  const double least = 1e-12 * modulus / mass;
  // Powers of two, so that they have no derivative.
  const auto rounded = [](double value) { return std::ldexp(1.0, std::ilogb(value)); };
  Bounds bounds;
  for (const RealVec2& point : model.points.rest) bounds.add(plain(point));
  model.statics = {rounded(least), rounded(tether < infinity ? max(tether, least) : least), 1000 * sqrt(area),
                   norm(bounds.high - bounds.low)};
}

}  // namespace pliant::core
