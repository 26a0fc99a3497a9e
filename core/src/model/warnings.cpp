// Warnings about scenes that are valid, but probably not what the user meant.

#include <algorithm>

#include "mesh/check.hpp"
#include "mesh/describe.hpp"
#include "model/body_mesh.hpp"

namespace pliant::core {
namespace {

void warn_of_paints(ModelBuilder& builder, const MeshedBody& body) {
  constexpr std::pair<std::u32string_view, const char*> empty_looking[] = {
      {U" \u00a0\u3000", "a space"}, {U"0０", "a zero"}, {U"．。·…", "a look-alike of a full stop"}};
  const std::vector<std::uint32_t>& paints = body.drawing.paints;
  const auto has_any = [&](std::u32string_view codes) {
    return std::find_first_of(paints.begin(), paints.end(), codes.begin(), codes.end()) != paints.end();
  };
  for (const auto& [codes, what] : empty_looking) {
    // If the drawing also uses "." for empty pixels, a zero is probably meant as a paint.
    if (!has_any(codes) || (codes[0] == '0' && has_any(U"."))) continue;
    builder.warn(body.entry["pixels"]["rows"],
                 std::string(what) + R"( is material, like every character but ".". Use "." for empty pixels.)");
  }
}

void warn_of_mesh(ModelBuilder& builder, const MeshedBody& body) {
  const std::vector<int>& hinges = body.boundary.hinges;
  const bool bends =
      std::find(body.pieces.begin(), body.pieces.end(), -1) != body.pieces.end() && body.kind == BodyKind::soft;
  if (!bends) return;
  if (!hinges.empty()) {
    const std::string others = hinges.size() > 1 ? " and " + count_text(count_of(hinges) - 1) + " more" : "";
    builder.warn(body.entry, std::string(body.is_drawn() ? "pixels" : "triangles") + " meet only at a corner, at " +
                                 describe_point(body.mesh.nodes[hinges[0]]) + others +
                                 ", which makes a hinge. If that is not meant, add material there.");
  }
  // A shape's mesh is graded on purpose, and a quadrilateral bends rightly however oblong it is.
  if (!body.entry["shape"] && !(body.is_drawn() && !body.entry["order"])) {
    for (const std::string& warning : quality_warnings(body.visible_mesh())) builder.warn(body.entry, warning);
  }
  if (body.element != ElementKind::linear) return;
  if (wants_hidden_midsides(body.entry)) {
    return builder.warn(body.entry,
                        "has three-node triangles, which are too stiff in rubber: with six-node ones the "
                        "scene would pass the limit of " +
                            count_text(limits::elements) +
                            R"( elements, as each counts four. Use a coarser mesh, or state "order": 1.)");
  }
  const std::string coarseness = coarseness_warning(body.mesh, body.boundary, body.is_drawn());
  if (!coarseness.empty()) builder.warn(body.entry, in_quotes(body.name) + " " + coarseness);
}

void warn_of_reach(ModelBuilder& builder, const MeshedBody& body) {
  const ContactSettingsOf<Real>& contact = builder.model.contact;
  const bool touches = contact.bodies != BodyContact::off || !builder.model.colliders.empty();
  const double edge = body.edge_lengths.median * (body.hides_midsides ? 2 : 1);
  if (!touches || contact.dhat <= edge * (1 + 1e-9)) return;
  builder.warn(body.entry, "contact reaches further (dhat = " + describe_length(builder.layout.dhat) +
                               ") than the boundary edges of " + in_quotes(body.name) +
                               " are long, so it will float and slide roughly. Set \"contact.dhat\" to about " +
                               describe_length(edge / 8) + ".");
}

void warn_of_friction(ModelBuilder& builder, int index) {
  const ModelOf<Real>& model = builder.model;
  const MeshedBody& body = builder.bodies[index];
  const Value mu = body.entry["mu"];
  if (!mu) return;
  const std::string colliders = model.colliders.empty() ? "" : " On a collider, only the collider's own \"mu\" counts.";
  if (model.contact.bodies == BodyContact::off) {
    return builder.warn(mu, "has no effect, as contact between bodies is \"off\". Remove it." + colliders);
  }
  bool meets_others = false;
  for (int other = 0; other < model.bodies.size(); ++other) {
    if (other == index || (model.bodies[index].kinematic && model.bodies[other].kinematic)) continue;
    if (model.bodies[index].friction == 0 || model.bodies[other].friction > 0) return;
    meets_others = true;
  }
  const bool is_soft = body.kind == BodyKind::soft;
  if (is_soft && !meets_others && model.colliders.empty()) return;  // then "mu" must be meant for self-contact
  const std::string effect = is_soft ? "has no effect unless the body touches itself: " : "has no effect: ";
  builder.warn(
      mu, effect +
              (meets_others ? "two bodies have friction only if both have a \"mu\" above 0, so give the others one."
                            : "it is for contact between bodies.") +
              colliders);
}

void warn_of_kinematic(ModelBuilder& builder, const MeshedBody& body) {
  for (const Value& motion : {body.entry["velocity"], body.entry["omega"]}) {
    if (motion) builder.warn(motion, R"(has no effect on a kinematic body. Move it with a "hold".)");
  }
}

}  // namespace

void add_warnings(ModelBuilder& builder) {
  for (int b = 0; b < count_of(builder.bodies); ++b) {
    const MeshedBody& body = builder.bodies[b];
    warn_of_paints(builder, body);
    warn_of_mesh(builder, body);
    warn_of_reach(builder, body);
    warn_of_friction(builder, b);
    if (body.kind == BodyKind::kinematic) warn_of_kinematic(builder, body);
  }
}

}  // namespace pliant::core
