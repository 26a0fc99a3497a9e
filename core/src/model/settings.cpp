// The top level of a scene: time stepping, the solver and the view.

#include <cmath>

#include "model/builder.hpp"
#include "model/names.hpp"

namespace pliant::core {

const Key& scene_format() {
  static const std::vector<Key> keys = {
      Key::number("pliant", "Format").in_role("version").about("The format's version."),
      Key::text("title", "Title").optional(),
      Key::text("description", "Description").optional().in_role("prose"),
      parameters_key(),
      signals_key(),
      states_key(),
      Key::signal("gravity", "Gravity", "m/s²").pair().by_default(0),
      Key::number("damping", "Damping", "1/s").at_least(0).by_default(0).about("Drag on all velocities."),
      Key::number("dt", "Time step", "ms")
          .above(0)
          .by_default(0.002)
          .about("The interval of signals, commands and probes. A static scene has 20 steps instead."),
      Key::number("duration", "Duration", "s").above(0).by_default(1),
      contact_key(),
      solver_key(),
      view_key(),
      Key::choice("integrator", "Integrator", {"auto", "euler", "bdf2", "static"})
          .about(R"("auto" takes sub-steps as accuracy needs, and "static" finds an equilibrium at each step.)"),
      Key::choice("plane", "Plane", {"strain", "stress", "axisymmetric"})
          .about(R"("strain" for deep parts, "stress" for thin ones, or "axisymmetric" for round ones about x = 0.)"),
      Key::number("depth", "Depth", "mm")
          .above(0)
          .otherwise("per metre")
          .about("With it, forces are in N and not in N/m."),
      fluid_key(),
      materials_key(),
      bodies_key(),
      colliders_key(),
      actuators_key(),
      probes_key(),
  };
  static const Key format = Key::object("", "Scene", "Settings", keys);
  return format;
}

Key name_key() { return Key::text("name", "Name").in_role("name"); }
Key body_key() { return Key::reference("body", "Body", "bodies"); }

Key solver_key() {
  const SolverSettings usual;
  const std::vector<Key> keys = {
      Key::choice("method", "Method", {"auto", "newton", "pncg"}).about(R"("pncg" needs the least memory.)"),
      Key::number("tolerance", "Tolerance")
          .above(0)
          .below(1)
          .by_default(usual.tolerance)
          .about("It is a fraction of a step's motion."),
      Key::whole("max_iterations", "Iterations", 1, limits::iterations)
          .otherwise("until solved")
          .about("In one sub-step. With it, the run goes on from one that has not converged."),
      Key::choice("precision", "Precision", {"double", "single"}).about("Of the soft elements."),
      Key::flag("rigid_modes", "Rigid modes").by_default(1).about(R"(Lets "pncg" move free soft bodies as wholes.)"),
      Key::number("rigid_modulus", "Rigid modulus", "GPa")
          .above(0)
          .otherwise("auto")
          .about("By default 1 GPa, or more beside a stiff material."),
      Key::number("min_fill", "Least fill")
          .above(0)
          .at_most(1)
          .by_default(0.001)
          .about("It is the fraction of the modulus that is left at fill 0. Its square is that of the mass."),
      Key::number("step_error", "Sub-step error")
          .above(0)
          .by_default(usual.step_error)
          .about(R"(What a sub-step of the "auto" integrator may miss by, as a fraction of a body's size.)"),
  };
  return Key::object("solver", "Solver", "Solver", keys).optional().rare();
}

Key view_key() {
  const std::vector<Key> keys = {
      Key::number("bounds", "Bounds", "mm").pair().pair().in_role("corners").otherwise("the whole scene"),
      Key::choice("field", "Colour by",
                  {"none", "stress", "strain", "signed_stress", "signed_strain", "contact_pressure"})
          .optional(),
  };
  return Key::object("view", "View", "View", keys).optional().rare();
}

namespace {

constexpr int load_steps = 20;

void read_time(ModelBuilder& builder) {
  const Value& scene = builder.scene;
  builder.model.integrator = read_option<Integrator>(scene["integrator"]);
  const double duration = scene["duration"].number();
  const bool is_static = builder.model.integrator == Integrator::statics;
  builder.model.dt = is_static ? scene["dt"].real_or(scene["duration"].real() / load_steps) : scene["dt"].real();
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

void read_plane(ModelBuilder& builder) {
  const Value& scene = builder.scene;
  ModelOf<Real>& model = builder.model;
  model.is_plane_stress = scene["plane"].word() == "stress";
  model.is_axisymmetric = builder.layout.axisymmetric = scene["plane"].word() == "axisymmetric";
  model.depth = scene["depth"].real_or(1);
  builder.layout.depth = scene["depth"] ? plain(model.depth) : 0;
  if (!model.is_axisymmetric) return;
  if (scene["depth"])
    scene["depth"].fail("has no meaning in an axisymmetric scene, whose parts go all the way round. Remove it.");
  if (!builder.signals.is_always_zero(model.gravity))
    scene["gravity"].fail("must be along the axis in an axisymmetric scene. Make its x 0.");
}

void read_solver(ModelBuilder& builder) {
  const Value solver = builder.scene["solver"];
  SolverSettings& settings = builder.model.solver;
  settings.method = read_option<Method>(solver["method"]);
  settings.precision = read_option<Precision>(solver["precision"]);
  settings.tolerance = solver["tolerance"].number();
  if (const Value most = solver["max_iterations"]) settings.max_iterations = most.whole_number();
  settings.must_converge = !solver["max_iterations"] && !settings.is_matrix_free();
  settings.step_error = solver["step_error"].number();
  builder.min_fill = solver["min_fill"].real();
}

void read_view(const Value& view, Layout& layout) {
  if (const Value bounds = view["bounds"]) {
    const auto [low, high] = bounds.box();
    if (low.x == high.x || low.y == high.y) bounds.fail("has no area. Give two opposite corners.");
    layout.bounds = {to_point(low), to_point(high)};
  }
  if (const Value field = view["field"]) layout.field = field.word();
}

}  // namespace

void read_settings(ModelBuilder& builder) {
  const Value& scene = builder.scene;
  builder.layout.title = scene["title"].text_or("");
  builder.layout.description = scene["description"].text_or("");
  builder.model.gravity = builder.signals.vector(scene["gravity"]);
  builder.model.damping = scene["damping"].real();
  read_plane(builder);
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
      for (const FiberOf<Real>& fiber : builder.materials[m].fibers)
        builder.firm_modulus = max(builder.firm_modulus, 300 * scales[m] * fiber.modulus);
    }
  }
  builder.rigid_modulus = builder.scene["solver"]["rigid_modulus"].real_or(builder.firm_modulus);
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
  scales.modulus = softest < infinity ? softest : default_modulus;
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
  // So do two rollers that face different ways, unless they may let go. A round part holds its own radius.
  std::vector<Vec2> normals(roots.size(), Vec2{model.is_axisymmetric ? 1.0 : 0.0, 0});
  for (const PenaltyHoldOf<Real>& hold : model.penalty_holds) {
    if (hold.active >= 0) continue;
    const int root = roots[model.points.body[model.guided[hold.guided.first].node]];
    if (normals[root] == Vec2{}) normals[root] = plain(hold.along);
    if (abs(cross(normals[root], plain(hold.along))) > 0.1) is_held[root] = true;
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
