#include "model/taped_model.hpp"

namespace pliant::core {
namespace {

Body plain(const BodyOf<Real>& body) {
  return {body.nodes, body.triangles, body.elements, body.edges, body.pieces, plain(body.friction), body.kinematic};
}

Carried plain(const CarriedOf<Real>& carried) { return {carried.node, plain(carried.u), plain(carried.v)}; }

Collider plain(const ColliderOf<Real>& collider) {
  return {plain(collider.shape), collider.point, plain(collider.friction)};
}

DirichletCondition plain(const DirichletConditionOf<Real>& drive) {
  return {drive.points, drive.translation, drive.angle, plain(drive.about), drive.absolute};
}

Share plain(const ShareOf<Real>& share) { return {share.node, plain(share.weight)}; }

ActiveRegion plain(const ActiveRegionOf<Real>& region) {
  return {region.elements, plain(region.fiber), region.stretch, region.transverse};
}

Syringe plain(const SyringeOf<Real>& syringe) { return {syringe.chambers, syringe.area, plain(syringe.stiffness)}; }

Law plain(const LawOf<Real>& law) {
  return {law.is_rubber,    plain(law.lambda), plain(law.second),
          plain(law.third), plain(law.mooney), plain(law.relaxation)};
}

ContactSettings plain(const ContactSettingsOf<Real>& contact) {
  return {contact.bodies,       plain(contact.dx),         plain(contact.modulus), plain(contact.dhat),
          plain(contact.kappa), plain(contact.body_kappa), plain(contact.epsv)};
}

template <class Item>
auto plain(const Array<Item>& items) {
  return mapped(items, [](const Item& item) { return plain(item); });
}

PointTable plain(const PointTableOf<Real>& points) {
  return {plain(points.rest), plain(points.velocity), plain(points.mass), points.role,
          points.body,        points.piece,           points.drive};
}

Elements plain(const ElementsOf<Real>& elements) {
  Elements result{.area = plain(elements.area),
                  .mu = plain(elements.mu),
                  .lambda = plain(elements.lambda),
                  .stencils = elements.stencils,
                  .widest = elements.widest};
  for (int k = 0; k < 3; ++k) result.nodes[k] = elements.nodes[k];
  for (int k = 0; k < 4; ++k) result.inverse_rest[k] = plain(elements.inverse_rest[k]);
  return result;
}

}  // namespace

Model plain(const ModelOf<Real>& model) {
  return {static_cast<const ModelStructure&>(model),
          plain(model.dt),
          plain(model.damping),
          plain(model.depth),
          plain(model.contact),
          plain(model.points),
          plain(model.bodies),
          plain(model.elements),
          plain(model.laws),
          plain(model.carried),
          plain(model.colliders),
          plain(model.drives),
          plain(model.shares),
          plain(model.active_regions),
          plain(model.syringes),
          model.actuators.plain()};
}

}  // namespace pliant::core
