#pragma once

// What the stages of compile() hand to one another.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/taped_model.hpp"
#include "scene/signal_reader.hpp"
#include "scene/value.hpp"

namespace pliant::core {

inline Layout::Point to_point(const Vec2& p) { return {p.x, p.y}; }

struct Material {
  Real modulus = default_modulus;
  Real poisson = 0.4;
  Real density = 1000;
  LawOf<Real> law;  ///< but for its lambda
  std::optional<Real> viscosity;
  std::vector<FiberOf<Real>> fibers;
  bool is_incompressible = false;  ///< a rubber that states no Poisson's ratio
};

/// A scene on its way to being compiled.
struct ModelBuilder {
  ModelBuilder(Value root, TapedModel& target)
      : taped(target), model(taped.model), scene(std::move(root)), signals(scene, taped.scope) {}

  void warn(const Value& place, const std::string& message) {
    layout.warnings.push_back(place.path() + ": " + message);
  }
  /// Before fill.
  Real modulus_of(const MeshedBody& body, int triangle) const {
    return body.maps.scales[triangle] * materials[body.materials[triangle]].modulus;
  }
  /// At a triangle's centroid.
  Real girth(const MeshedBody& body, int triangle) const {
    const auto [a, b, c] = body.mesh.triangles[triangle];
    return model.is_axisymmetric ? model.girth((body.nodes[a].x + body.nodes[b].x + body.nodes[c].x) / 3) : 1;
  }

  TapedModel& taped;
  ModelOf<Real>& model;
  Layout layout;
  Directory directory;
  Value scene;
  SignalReader signals;
  Real firm_modulus = 1e9;  ///< far above every material's
  Real rigid_modulus;       ///< that, unless the scene states another
  Real min_fill;
  std::vector<Material> materials;
  std::vector<MeshedBody> bodies;
  std::vector<PeakTableOf<Real>> peaks;
  std::vector<DirichletConditionOf<Real>> drives;  ///< the colliders', then the holds'
  std::vector<PenaltyHoldOf<Real>> penalty_holds;
  std::vector<RealVec2> eyelet_places;  ///< where each of Model::rough_spans starts
  std::vector<StrokeOf<Real>> strokes;
  std::vector<Underlay> overlays;  ///< per element, with the last of the active regions
  int active_regions = 0;
  std::vector<std::pair<int, int>> passes;  ///< for Surface::passes: a point and a body
  std::vector<int> last_fixings;            ///< per shared piece, the actuator that an error points to
  double selected = 0;                      ///< towards the limits of these names
  double searched = 0;
};

/// Its members are as in terms/actuators/tables.hpp.
struct HoldSymbol {
  static constexpr picture::Ink ink{0x1c2330, 0xdde3ec};
  static void draw(auto& symbol) {
    if (symbol.command("active", {1, 0}).x < 0.5) return symbol.open_clamp();
    if (!symbol.actuator.direction) return symbol.clamp();
    symbol.rollers(rotation(symbol.command("angle").x) * symbol.direction());
  }
};

/// Gives an element its three points, counter-clockwise, and the rest shape that they span.
void span_element(ModelOf<Real>& model, int element, int a, int b, int c);
Key fibers_key();
std::vector<FiberOf<Real>> read_fibers(const Value& list, bool is_axisymmetric);
/// Refuses a body that crosses the axis, and finds the chambers that it makes with it.
void close_with_axis(MeshedBody& body);
void choose_girth(ModelBuilder& builder);
/// Adds points that belong to no body and have no mass, after all others. Returns the first.
int add_points(ModelOf<Real>& model, const std::vector<RealVec2>& places, Role role);
ActuatorType hold_type();
void read_hold(ActuatorReader& reader);
/// Those of holds, and then those of each kind of actuator.
const std::vector<ActuatorType>& actuator_types();

// The stages, in order.

void read_settings(ModelBuilder& builder);
void read_materials(ModelBuilder& builder);
void read_bodies(ModelBuilder& builder);
void choose_rigid_modulus(ModelBuilder& builder);
void choose_scales(ModelBuilder& builder);
void read_colliders(ModelBuilder& builder);
void build_points(ModelBuilder& builder);
void read_contact(ModelBuilder& builder);
void stand_off(ModelBuilder& builder);
void build_elements(ModelBuilder& builder);
void revolve_elements(ModelBuilder& builder);
void reinforce(ModelBuilder& builder);
void relieve_corners(ModelBuilder& builder);
void read_actuators(ModelBuilder& builder);
void find_shared_pieces(ModelBuilder& builder);
void anchor_pieces(ModelBuilder& builder);
void build_drives(ModelBuilder& builder);
void add_slip_points(ModelBuilder& builder);
void fix_radii(ModelBuilder& builder);
void read_probes(ModelBuilder& builder);
void pace_servos(ModelBuilder& builder);
void check_shared_pieces(ModelBuilder& builder);
void build_surface(ModelBuilder& builder);
void read_directional_friction(ModelBuilder& builder);
void read_fluid(ModelBuilder& builder);
void prepare_statics(ModelBuilder& builder);
void prepare_pncg(ModelBuilder& builder);
void add_warnings(ModelBuilder& builder);
/// Takes the Layout and the maps to the users' numbering.
void hide_midsides(ModelBuilder& builder);
void list_signals(ModelBuilder& builder);

}  // namespace pliant::core
