// Concatenates the bodies' nodes and boundaries into the Model's point and surface tables.

#include <algorithm>
#include <utility>

#include "mesh/describe.hpp"
#include "model/builder.hpp"

namespace pliant::core {
namespace {

void add_nodes(const MeshedBody& body, int index, const BodyOf<Real>& record, PointTableOf<Real>& points) {
  const RealVec2 velocity = body.entry["velocity"].real_point();
  const Real omega = body.entry["omega"].real();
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

/// The distance through the material within which self-contact is ignored; 0 for a body without self-contact.
double exclusion_reach(const MeshedBody& body, const ModelOf<Real>& model) {
  if (body.kind != BodyKind::soft || model.contact.bodies == BodyContact::off) return 0;
  const Real dx = model.contact.dhat > 0 ? model.scales.dx : body.element_size;
  const double reach = plain(max(2 * dx, 16 * model.contact.dhat));
  const double within = body.mesh.node_count() * min(1.0, square(reach) / mesh_area(body.mesh));
  if (within * count_of(body.boundary.edges) > limits::excluded) {
    body.entry.fail("is too fine for the scale of contact, which ignores all within " + describe_length(reach) +
                    " of each node. Refine the coarsest body, and leave \"contact.dhat\" out or lower it.");
  }
  return reach;
}

void find_sharp_corners(ModelOf<Real>& model) {
  Surface& surface = model.surface;
  surface.is_corner = Array<unsigned char>(model.point_count());
  if (model.contact.body_kappa > 0) return;
  for (const auto& [a, b] : surface.edges) {
    const Span<int> around = surface.neighbours[a];
    const Vec2 in = plain(model.points.rest[a]) - plain(model.points.rest[around[around[0] == b ? 1 : 0]]);
    const Vec2 out = plain(model.points.rest[b]) - plain(model.points.rest[a]);
    surface.is_corner[a] = around.size() == 2 && cross(in, out) > max(0.9 * dot(in, out), 0.0);
  }
}

/// Gives each boundary node the variables for its elastic slip, if friction has any.
void remember_slips(ModelOf<Real>& model) {
  const auto is_rough = [](const auto& thing) { return thing.friction > 0 || !is_constant(thing.friction); };
  const bool has_friction = std::any_of(model.colliders.begin(), model.colliders.end(), is_rough) ||
                            std::any_of(model.bodies.begin(), model.bodies.end(), is_rough);
  if (!has_friction || model.contact.epsv > 0) return;
  model.surface.slips = Array<int>(model.point_count(), -1);
  for (const Edge& edge : model.surface.edges) {
    if (model.surface.slips[edge.a] >= 0) continue;
    model.surface.slips[edge.a] = model.internal_variables;
    model.internal_variables += 2;
  }
}

}  // namespace

void build_points(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  const int count = model.node_count + model.colliders.size();
  model.points = {Array<RealVec2>(count), Array<RealVec2>(count), Array<Real>(count),    Array<Role>(count, Role::held),
                  Array<int>(count, -1),  Array<int>(count, -1),  Array<int>(count, -1), Array<Real>(count)};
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

int add_points(ModelOf<Real>& model, const std::vector<RealVec2>& places, Role role) {
  const int first = model.point_count();
  if (places.empty()) return first;
  const auto extend = [&]<class Item>(Array<Item>& items, const Item& value) {
    Array<Item> longer(first + count_of(places), value);
    std::copy(items.begin(), items.end(), longer.data());
    items = std::move(longer);
  };
  auto& [rest, velocity, mass, roles, body, piece, drive, firmness] = model.points;
  for (Array<RealVec2>* vectors : {&rest, &velocity}) extend(*vectors, RealVec2{});
  for (Array<Real>* numbers : {&mass, &firmness}) extend(*numbers, Real{});
  for (Array<int>* indices : {&body, &piece, &drive}) extend(*indices, -1);
  extend(roles, role);
  std::copy(places.begin(), places.end(), &rest[first]);
  return first;
}

void build_surface(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  std::vector<Edge> edges;
  std::vector<Lists<int>> exclusions;
  for (const MeshedBody& body : builder.bodies) {
    for (const auto& [a, b] : body.boundary.edges) edges.push_back({body.first_node + a, body.first_node + b});
    exclusions.push_back(contact_exclusions(body.mesh, body.boundary, exclusion_reach(body, model)));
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
  remember_slips(model);
  find_sharp_corners(model);
  if (builder.passes.empty()) return;
  std::sort(builder.passes.begin(), builder.passes.end());
  model.surface.passes = make_lists<int>(model.point_count(), [&](const auto& add) {
    for (const auto& [point, body] : builder.passes) add(point, body);
  });
}

}  // namespace pliant::core
