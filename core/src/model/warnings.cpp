// What is allowed, but probably not what was meant.

#include <algorithm>

#include "mesh/check.hpp"
#include "mesh/describe.hpp"
#include "model/draft.hpp"

namespace pliant::core {
namespace {

void warn_of_paints(Draft& draft, const BodyDraft& body) {
  constexpr std::pair<std::u32string_view, const char*> empty_looking[] = {
      {U" \u00a0\u3000", "a space"}, {U"0０", "a zero"}, {U"．。·…", "a look-alike of a full stop"}};
  const std::vector<std::uint32_t>& paints = body.drawing.paints;
  const auto has_any = [&](std::u32string_view codes) {
    return std::find_first_of(paints.begin(), paints.end(), codes.begin(), codes.end()) != paints.end();
  };
  for (const auto& [codes, what] : empty_looking) {
    // Beside a proper empty pixel, a zero is a paint as other digits are.
    if (!has_any(codes) || (codes[0] == '0' && has_any(U"."))) continue;
    draft.warn(body.entry["pixels"]["rows"],
               std::string(what) + R"( is material, like every character but ".". Use "." for empty pixels.)");
  }
}

void warn_of_mesh(Draft& draft, const BodyDraft& body) {
  const std::vector<int>& hinges = body.boundary.hinges;
  const bool bends =
      std::find(body.pieces.begin(), body.pieces.end(), -1) != body.pieces.end() && body.kind == BodyKind::soft;
  if (!bends) return;
  if (!hinges.empty()) {
    const std::string others = hinges.size() > 1 ? " and " + count_text(count_of(hinges) - 1) + " more" : "";
    draft.warn(body.entry, std::string(body.is_drawn() ? "pixels" : "triangles") + " meet only at a corner, at " +
                               describe_point(body.mesh.nodes[hinges[0]]) + others +
                               ", which makes a hinge. If that is not meant, add material there.");
  }
  for (const std::string& warning : quality_warnings(body.mesh)) draft.warn(body.entry, warning);
  const std::string coarseness = coarseness_warning(body.mesh, body.boundary, body.is_drawn());
  if (!coarseness.empty() && !body.is_quadratic()) draft.warn(body.entry, in_quotes(body.name) + " " + coarseness);
}

void warn_of_reach(Draft& draft, const BodyDraft& body) {
  const ContactSettingsOf<Real>& contact = draft.model.contact;
  const bool touches = contact.bodies != BodyContact::off || !draft.model.colliders.empty();
  if (!touches || contact.dhat <= body.edge_lengths.median * (1 + 1e-9)) return;
  draft.warn(body.entry, "contact reaches further (dhat = " + describe_length(draft.layout.dhat) +
                             ") than the boundary edges of " + in_quotes(body.name) +
                             " are long, so it will float and slide roughly. Set \"contact.dhat\" to about " +
                             describe_length(body.edge_lengths.median / 8) + ".");
}

void warn_of_friction(Draft& draft, int index) {
  const ModelOf<Real>& model = draft.model;
  const BodyDraft& body = draft.bodies[index];
  const Value mu = body.entry["mu"];
  if (!mu) return;
  const std::string colliders = model.colliders.empty() ? "" : " On a collider, only the collider's own \"mu\" counts.";
  if (model.contact.bodies == BodyContact::off) {
    return draft.warn(mu, "has no effect, as contact between bodies is \"off\". Remove it." + colliders);
  }
  bool meets_others = false;
  for (int other = 0; other < model.bodies.size(); ++other) {
    if (other == index || (model.bodies[index].kinematic && model.bodies[other].kinematic)) continue;
    if (model.bodies[index].friction == 0 || model.bodies[other].friction > 0) return;
    meets_others = true;
  }
  const bool is_soft = body.kind == BodyKind::soft;
  if (is_soft && !meets_others && model.colliders.empty()) return;  // it can only be meant for contact with itself
  const std::string effect = is_soft ? "has no effect unless the body touches itself: " : "has no effect: ";
  draft.warn(mu,
             effect +
                 (meets_others ? "two bodies have friction only if both have a \"mu\" above 0, so give the others one."
                               : "it is for contact between bodies.") +
                 colliders);
}

void warn_of_kinematic(Draft& draft, const BodyDraft& body) {
  for (const Value& motion : {body.entry["velocity"], body.entry["omega"]}) {
    if (motion) draft.warn(motion, R"(has no effect on a kinematic body. Move it with a "hold".)");
  }
}

/// At its narrowest.
double width_of(const Shape<double>& shape) {
  if (shape.kind == ShapeKind::plane) return infinity;
  const double core = shape.kind == ShapeKind::triangle ? 1.5 * shape.size.x : 2 * min(shape.size.x, shape.size.y);
  return core + 2 * shape.rounding;
}

/// How far its sharpest part can reach between the ends of an edge.
double sinking_of(const Shape<double>& shape, double edge) {
  if (shape.kind == ShapeKind::plane) return 0;
  const auto [narrow, wide] = std::minmax(shape.size.x, shape.size.y);
  const double radius = shape.kind == ShapeKind::ellipse ? square(narrow) / wide : shape.rounding;
  return square(edge) / max(8 * radius, 2 * edge);
}

void warn_of_collider(Draft& draft, int collider) {
  const Shape<double> shape = plain(draft.model.colliders[collider].shape);
  const Value entry = draft.scene["colliders"][collider];
  const std::string name = in_quotes(draft.layout.colliders[collider].name);
  for (int b = 0; b < count_of(draft.bodies); ++b) {
    const BodyDraft& body = draft.bodies[b];
    if (body.kind == BodyKind::kinematic) continue;
    const double edge = body.edge_lengths.longest;
    if (width_of(shape) < edge) {
      return draft.warn(
          entry, name + " is " + describe_length(width_of(shape)) + " across, smaller than a boundary edge of " +
                     in_quotes(body.name) + " (" + describe_length(edge) +
                     "). Only nodes feel a collider, so it can slip between them. Enlarge it, or refine the body.");
    }
    if (sinking_of(shape, edge) > 0.1 * sqrt(draft.layout.bodies[b].area)) {
      return draft.warn(entry, name + " can sink about " + describe_length(sinking_of(shape, edge)) + " into " +
                                   in_quotes(body.name) +
                                   ", because only nodes feel a collider. Refine the body, even if it is rigid.");
    }
  }
}

}  // namespace

void add_warnings(Draft& draft) {
  for (int b = 0; b < count_of(draft.bodies); ++b) {
    const BodyDraft& body = draft.bodies[b];
    warn_of_paints(draft, body);
    warn_of_mesh(draft, body);
    warn_of_reach(draft, body);
    warn_of_friction(draft, b);
    if (body.kind == BodyKind::kinematic) warn_of_kinematic(draft, body);
  }
  for (int c = 0; c < draft.model.colliders.size(); ++c) warn_of_collider(draft, c);
}

}  // namespace pliant::core
