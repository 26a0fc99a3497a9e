// A tendon's friction (terms/actuators/capstan.hpp), and the points that stand for its slips.

#include <nlohmann/json.hpp>
#include <utility>

#include "model/builder.hpp"

namespace pliant::core {
namespace {

/// Beyond this μθ the tensions would differ by more than the digits of a number can tell.
constexpr double most_wrap = 30;

/// A cable under a tension needs some stretch, or nothing would say how far from the motor a change is felt. So it is
/// a hundred times stiffer than its body would be if that were drawn out to its length. Returns its stiffness, Pa.
Real firm_stiffness(const ActuatorReader& reader, Real length) {
  const MeshedBody& body = reader.body;
  Real sum = 0;
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    const auto [a, b, c] = body.mesh.triangles[t];
    const Real area = 0.5 * cross(body.nodes[b] - body.nodes[a], body.nodes[c] - body.nodes[a]);
    sum += area * (body.is_soft(t) ? reader.builder.modulus_of(body, t) : reader.scales.modulus);
  }
  return 100 * sum / square(length);
}

}  // namespace

Eyelets<Real> read_eyelets(ActuatorReader& reader, const Tendon<Real>& cable) {
  ModelBuilder& builder = reader.builder;
  const Value mu = reader.entry["mu"];
  const Real friction = mu.real();
  // An expression has a derivative even where it is 0.
  if (friction == 0 && !(mu && mu.json().is_string())) return {};
  const int count = cable.spans.size();
  if (count == 1) {
    builder.warn(mu, R"(has no effect, as the cable has no eyelet between its ends. Give it "eyelets".)");
    return {};
  }

  Eyelets<Real> eyelets{friction, Array<Real>(count), Array<Real>(count), count_of(builder.eyelet_places),
                        reader.internal_variables(2 * count)};
  const Real stiffness = cable.stiffness > 0 ? cable.stiffness : firm_stiffness(reader, cable.built_length);
  const Layout::BodyPoint& motor = reader.described.points[0];
  Vec2 place;
  for (int k = 0; k < count_of(motor.nodes); ++k) place += motor.weights[k] * reader.body.mesh.nodes[motor.nodes[k]];
  Vec2 last;
  double turn = 0;
  for (int j = 0; j < count; ++j) {
    const RealVec2 span = cable.spans.at(j, builder.model.points.rest);
    eyelets.built[j] = norm(span);
    eyelets.compliance[j] = eyelets.built[j] / (cable.built_length * stiffness);
    builder.model.penalty_stiffness = max(builder.model.penalty_stiffness, 1 / plain(eyelets.compliance[j]));
    builder.eyelet_places.push_back(constant<Real>(place));
    if (j > 0) turn += abs(angle_between(last, plain(span)));
    place += last = plain(span);
  }
  if (friction * turn > most_wrap) {
    mu.fail("times the " + number_text(turn) + " rad by which the cable turns is more than " + number_text(most_wrap) +
            ", so no pull would reach its far end. Lower it, or straighten the path.");
  }
  return eyelets;
}

void add_slip_points(ModelBuilder& builder) {
  const Array<Tendon<Real>>& cables = all<Tendon>(builder.model.actuators);
  std::vector<ActuatorRow> spans;
  for (int i = 0; i < cables.size(); ++i) {
    for (int j = 0; j < cables[i].eyelets.built.size(); ++j) spans.push_back({i, j});
  }
  builder.model.rough_spans = std::move(spans);
  add_points(builder.model, builder.eyelet_places, Role::free);  // the factor is ordered by their places
}

}  // namespace pliant::core
