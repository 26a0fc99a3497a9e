// The reach and the stiffness of contact. Unless the scene states them, each body has its own, from its shape and its
// material alone. As in convergent IPC (Li et al., 2023), a node counts by its share of the boundary.

#include "model/builder.hpp"
#include "model/names.hpp"

namespace pliant::core {
namespace {

/// A share of the body's thickness, which is twice its area over its perimeter. Where a soft body's mesh is fine, so is
/// its contact. The barrier is elastic, and a body that is too viscous to give way in an impact would bounce on it. So
/// the reach shrinks with η / √(Eρ), the thickness below which a layer is overdamped.
Real default_reach(const ModelBuilder& builder, const MeshedBody& body, const EdgeLengthsOf<Real>& lengths) {
  Real area;
  Real overdamped;  // times the area
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    const Real part = triangle_area(body.nodes, body.mesh.triangles[t]);
    const Material& material = builder.materials[body.materials[t]];
    area += part;
    if (body.is_soft(t) && material.viscosity && builder.model.integrator != Integrator::statics)
      overdamped += part * *material.viscosity / sqrt(material.modulus * material.density);
  }
  const Real thickness = 2 * area / lengths.total;
  if (body.kind != BodyKind::soft) return thickness / 500;
  // A stocky body that is squeezed by a hundredth must not lose much of that to its gaps. A crowd cannot afford this.
  const bool is_in_crowd = builder.model.integrator != Integrator::statics && count_of(builder.bodies) > least_crowd;
  return min(thickness / (250 * min(1 + overdamped / (area * thickness), Real(100))),
             min(lengths.median / 64, lengths.total / (is_in_crowd ? 1 : 16000)));
}

/// Per node. What cannot bend touches only with its convex corners, which share the boundary by their angles. So its
/// flat faces are flat, and how finely it is drawn makes no difference.
std::vector<Real> boundary_shares(const MeshedBody& body, Real perimeter) {
  std::vector<Real> shares(body.nodes.size());
  const auto span_of = [&](int e) {
    return body.nodes[body.boundary.edges[e][1]] - body.nodes[body.boundary.edges[e][0]];
  };
  for (const Boundary::Loop& loop : body.boundary.loops) {
    for (int e = loop.edges.first, last = loop.edges.end() - 1; e < loop.edges.end(); last = e++) {
      const RealVec2 in = span_of(last);
      const RealVec2 out = span_of(e);
      Real& share = shares[body.boundary.edges[e][0]];
      if (body.kind == BodyKind::soft) {
        share += (norm(in) + norm(out)) / 2;
      } else if (const Real turn = angle_between(in, out); turn > 1e-7) {
        share += turn / (2 * pi) * perimeter;
      }
    }
  }
  return shares;
}

void scale_body(ModelBuilder& builder, int index) {
  ModelOf<Real>& model = builder.model;
  const MeshedBody& body = builder.bodies[index];
  BodyOf<Real>& record = model.bodies[index];
  const EdgeLengthsOf<Real> lengths = boundary_edge_lengths(body.nodes, body.boundary);
  record.reach = model.contact.dhat > 0 ? model.contact.dhat : default_reach(builder, body, lengths);
  model.contact.widest_reach = max(model.contact.widest_reach, record.reach);

  std::vector<Real> moduli(body.nodes.size());  // the greatest at each node
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    const Real modulus = max(builder.modulus_of(body, t), Real(body.is_soft(t) ? 0 : rigid_contact_modulus));
    for (const int node : body.mesh.triangles[t]) moduli[node] = max(moduli[node], modulus);
  }
  const std::vector<Real> shares = boundary_shares(body, lengths.total);
  for (const Segment& edge : body.boundary.edges) {
    const Real modulus = moduli[edge[0]];
    const Real girth = model.girth(max(body.nodes[edge[0]].x, lengths.median / 3));  // on the axis, that of its edge
    model.points.firmness[body.first_node + edge[0]] = modulus * shares[edge[0]] * girth;
    if (record.is_soft) record.hardness = max(record.hardness, modulus / rigid_contact_modulus);
    record.firmness = max(record.firmness, modulus * (record.is_soft ? lengths.median : lengths.total / 4) * girth);
  }
}

/// Rigid things cannot give way. They stall a drive once they are strained by some thousandths, and pressed harder than
/// any soft material could press them.
double rigid_stress(const ModelBuilder& builder) {
  double stress = 2e-3 * plain(builder.rigid_modulus);
  for (const MeshedBody& body : builder.bodies) {
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      if (body.is_soft(t)) stress = max(stress, 10 * plain(builder.modulus_of(body, t)));
    }
  }
  return stress;
}

}  // namespace

Key contact_key() {
  const std::vector<Key> keys = {
      Key::choice("bodies", "Between bodies", {"ipc", "node", "off"}).about("Contact between and within bodies."),
      Key::number("dhat", "Barrier reach", "mm").above(0).otherwise("auto"),
      Key::number("kappa", "Barrier at colliders", "kPa")
          .above(0)
          .otherwise("auto")
          .about("The barrier's stiffness at colliders."),
      Key::number("body_kappa", "Barrier at bodies", "kPa")
          .above(0)
          .otherwise("auto")
          .about("Its stiffness between bodies."),
      Key::number("epsv", "Creep while stuck", "mm/s")
          .above(0)
          .otherwise("none")
          .about("What sticks creeps at less than this speed."),
      Key::number("body_friction", "Body friction")
          .at_least(0)
          .by_default(0)
          .about("The mu of a body that gives none."),
      Key::choice("law", "Law", {"auto", "diff2dfem"})
          .about(R"("diff2dfem" has the barrier, scales and friction of Diff_2D_FEM.)"),
  };
  return Key::object("contact", "Contact", "Contact", keys).optional().rare();
}

void read_contact(ModelBuilder& builder) {
  const Value contact = builder.scene["contact"];
  ModelOf<Real>& model = builder.model;
  ContactSettingsOf<Real>& settings = model.contact;
  settings.bodies = read_option<BodyContact>(contact["bodies"]);
  settings.is_nodal = contact["law"].word() == "diff2dfem";
  // A stated stiffness is that of Diff_2D_FEM's barrier, so it comes with that one's reach.
  const auto read = [&](std::string_view key, Real usual, bool is_implied) {
    return contact[key].real_or(is_implied ? usual : Real(0));
  };
  settings.dhat = read("dhat", model.scales.dx / 8, settings.is_nodal || contact["kappa"] || contact["body_kappa"]);
  const Real scale = settings.is_nodal ? model.scales.modulus * model.scales.dx / settings.dhat : 0;
  settings.kappa = read("kappa", 0.004 * scale, settings.is_nodal);
  settings.body_kappa = read("body_kappa", 0.1 * scale, settings.is_nodal);
  settings.epsv = read("epsv", 0.001, settings.is_nodal);
  settings.rigid_stress = rigid_stress(builder);

  const Real friction = contact["body_friction"].real();
  for (int b = 0; b < model.bodies.size(); ++b) {
    model.bodies[b].friction = builder.bodies[b].entry["mu"].real_or(friction);
    scale_body(builder, b);
  }
  builder.layout.dhat = plain(model.contact.widest_reach);
}

}  // namespace pliant::core
