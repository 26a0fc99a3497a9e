// The Model's tables of points, elements and surfaces, in which all bodies follow one another.

#include "model/tables.hpp"

#include <algorithm>
#include <utility>

#include "math/interruption.hpp"
#include "mesh/describe.hpp"
#include "mesh/exclusions.hpp"
#include "model/builder.hpp"

namespace pliant::core {
namespace {

constexpr double rigid_poisson = 0.3;

void add_nodes(const MeshedBody& body, int index, const BodyOf<Real>& record, PointTableOf<Real>& points) {
  const RealVec2 velocity = body.entry["velocity"].real_point_or({});
  const Real omega = body.entry["omega"].real_or(0);
  for (int i = 0; i < body.mesh.node_count(); ++i) {
    const int point = body.first_node + i;
    points.rest[point] = body.nodes[i];
    points.mass[point] = body.masses[i];
    points.body[point] = index;
    if (record.kinematic) continue;
    points.role[point] = Role::free;
    points.velocity[point] = velocity + omega * perpendicular(body.nodes[i] - body.centre_of_mass);
  }
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    if (body.pieces[t] < 0) continue;
    for (const int node : body.mesh.triangles[t])
      points.piece[body.first_node + node] = record.pieces.first + body.pieces[t];
  }
}

/// A body's soft triangles come first, and then its pieces. Returns how many there are in all.
int number_elements(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  std::vector<int> element_of_triangle;
  std::vector<AffineBody> pieces;
  int count = 0;
  for (int b = 0; b < model.bodies.size(); ++b) {
    const MeshedBody& body = builder.bodies[b];
    BodyOf<Real>& record = model.bodies[b];
    record.elements.first = count;
    for (int t = 0; t < record.triangles.count; ++t) element_of_triangle.push_back(body.is_soft(t) ? count++ : -1);
    for (int t = 0; t < record.triangles.count; ++t) {
      if (body.pieces[t] >= 0) element_of_triangle[record.triangles.first + t] = count + body.pieces[t];
    }
    for (int i = 0; i < body.piece_count; ++i) pieces.push_back({.element = count++});
    record.elements.count = count - record.elements.first;
  }
  model.element_of_triangle = std::move(element_of_triangle);
  model.pieces = std::move(pieces);
  return count;
}

void set_elasticity(ModelOf<Real>& model, int element, Real modulus, Real poisson, int law) {
  ElementsOf<Real>& elements = model.elements;
  elements.mu[element] = modulus / (2 * (1 + poisson));
  elements.lambda[element] = modulus * poisson / ((1 + poisson) * (1 - (model.is_plane_stress ? 1 : 2) * poisson));
  if (elements.is_general()) elements.stencils[element].law = law;
}

/// Makes the elements general if any soft one needs it. The last law is that of rigid pieces.
void choose_laws(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  bool is_general = model.is_plane_stress;
  for (const MeshedBody& body : builder.bodies) {
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      if (!body.is_soft(t)) continue;
      const Material& material = builder.materials[body.materials[t]];
      if (material.is_viscous && model.integrator != Integrator::statics) model.is_viscous = true;
      if (body.is_quadratic()) model.elements.widest = 6;
      is_general = is_general || model.is_viscous || material.law.is_rubber || body.is_quadratic();
    }
  }
  if (!is_general || model.elements.count() == 0) return;
  model.elements.stencils = Array<Stencil>(model.elements.count());
  std::vector<LawOf<Real>> laws;
  const auto add_law = [&](LawOf<Real> law, Real poisson) {
    law.lambda = 2 * poisson / (1 - 2 * poisson);
    laws.push_back(law);
  };
  for (const Material& material : builder.materials) add_law(material.law, material.poisson);
  add_law({}, rigid_poisson);
  model.laws = std::move(laws);

  if (!model.solver.is_single()) return;
  model.solver.precision = Precision::wide;
  builder.warn(
      builder.scene["solver"]["precision"],
      "is ignored: only linear neo-Hookean elements in plane strain, without viscosity, have a single-precision form.");
}

/// Makes triangle t's element a quarter of a six-node triangle.
void span_quadratic(ModelOf<Real>& model, const MeshedBody& body, int t, int element) {
  Stencil& stencil = model.elements.stencils[element];
  stencil.size = 6;
  stencil.quarter = t % 4;
  bool is_all_soft = true;
  for (int k = 0; k < 4; ++k) is_all_soft = is_all_soft && body.is_soft(t - t % 4 + k);
  if (is_all_soft && !model.is_plane_stress) stencil.bubble = element - t % 4;
  for (int k = 0; k < 3; ++k) {
    stencil.nodes[k] = body.first_node + body.mesh.triangles[t - t % 4 + k][k];
    stencil.nodes[k + 3] = body.first_node + body.mesh.triangles[t - t % 4 + 3][k];
  }
  set_rest_edges(model.elements, element, stencil.edges(model.points.rest));
}

/// How far through its material a body does not touch itself; 0 where it never does.
double exclusion_reach(const MeshedBody& body, const ContactSettingsOf<Real>& contact) {
  if (body.kind != BodyKind::soft || contact.bodies == BodyContact::off) return 0;
  const double reach = plain(max(2 * contact.dx, 16 * contact.dhat));
  const double within = body.mesh.node_count() * min(1.0, square(reach) / mesh_area(body.mesh));
  if (within * count_of(body.boundary.edges) > limits::excluded) {
    body.entry.fail("is too fine for the scale of contact, which ignores all within " + describe_length(reach) +
                    " of each node. Refine the coarsest body, and leave \"contact.dhat\" out or lower it.");
  }
  return reach;
}

}  // namespace

void build_points(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  const int count = model.node_count + model.colliders.size();
  model.points = {Array<RealVec2>(count), Array<RealVec2>(count), Array<Real>(count),   Array<Role>(count, Role::held),
                  Array<int>(count, -1),  Array<int>(count, -1),  Array<int>(count, -1)};
  for (int b = 0; b < model.bodies.size(); ++b) add_nodes(builder.bodies[b], b, model.bodies[b], model.points);

  const std::vector<Real> channels = channels_at(builder.signals.signals(), builder.taped.scope.parameters, Real(0));
  for (int c = 0; c < model.colliders.size(); ++c) {
    const int drive = builder.directory.collider_drives[c];
    const int channel = builder.drives[drive].translation;
    const RealVec2 place{channels[channel], channels[channel + 1]};
    if (!(norm(place) <= limits::largest)) {
      builder.scene["colliders"][c].fail("has no finite place at t = 0, where it starts. Is there a division by t?");
    }
    model.points.rest[model.colliders[c].point] = place;
    model.points.drive[model.colliders[c].point] = drive;
  }
}

void build_elements(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  ElementsOf<Real>& elements = model.elements;
  const int count = number_elements(builder);
  for (Array<int>& column : elements.nodes) column = Array<int>(count);
  for (Array<Real>& column : elements.inverse_rest) column = Array<Real>(count);
  elements.area = elements.mu = elements.lambda = Array<Real>(count);
  choose_laws(builder);

  for (int b = 0; b < model.bodies.size(); ++b) {
    const MeshedBody& body = builder.bodies[b];
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      heed_interruption();
      const int element = model.element_of_triangle[model.bodies[b].triangles.first + t];
      if (element >= 0) elements.area[element] += triangle_area(body.nodes, body.mesh.triangles[t]);
      if (!body.is_soft(t)) continue;
      const auto [i, j, k] = body.mesh.triangles[t];
      span_element(model, element, body.first_node + i, body.first_node + j, body.first_node + k);
      if (body.is_quadratic()) span_quadratic(model, body, t, element);
      const Real share = 1 - (1 - builder.min_fill) * (1 - body.maps.fills[t]);          // exactly 1 when full
      const Real at_least_min = with_value(share, plain(max(share, builder.min_fill)));  // despite rounding
      set_elasticity(model, element, builder.modulus_of(body, t) * at_least_min,
                     builder.materials[body.materials[t]].poisson, body.materials[t]);
    }
  }
  for (const AffineBody& piece : model.pieces)
    set_elasticity(model, piece.element, builder.rigid_modulus, rigid_poisson, count_of(builder.materials));
}

void build_surface(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  std::vector<Edge> edges;
  std::vector<Lists<int>> exclusions;
  for (const MeshedBody& body : builder.bodies) {
    for (const auto& [a, b] : body.boundary.edges) edges.push_back({body.first_node + a, body.first_node + b});
    exclusions.push_back(contact_exclusions(body.mesh, body.boundary, exclusion_reach(body, model.contact)));
  }
  model.surface.neighbours = make_lists<int>(model.point_count(), [&](const auto& add) {
    for (const Edge& edge : edges) {
      add(edge.a, edge.b);
      add(edge.b, edge.a);
    }
  });
  model.surface.excluded = make_lists<int>(model.point_count(), [&](const auto& add) {
    for (int point = 0; point < model.node_count; ++point) {
      const int first = builder.bodies[model.points.body[point]].first_node;
      for (const int other : exclusions[model.points.body[point]][point - first]) add(point, first + other);
    }
  });
  model.surface.edges = std::move(edges);
  if (builder.passes.empty()) return;
  std::sort(builder.passes.begin(), builder.passes.end());
  model.surface.passes = make_lists<int>(model.point_count(), [&](const auto& add) {
    for (const auto& [point, body] : builder.passes) add(point, body);
  });
}

}  // namespace pliant::core
