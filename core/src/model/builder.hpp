#pragma once

// What the stages of compile() hand to one another.

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "mesh/boundary.hpp"
#include "mesh/mesh.hpp"
#include "mesh/node_finder.hpp"
#include "model/taped_model.hpp"
#include "scene/signal_reader.hpp"
#include "scene/value.hpp"

namespace pliant::core {

template <class Container>
int count_of(const Container& container) {
  return static_cast<int>(container.size());
}

/// Appends items to a table, and returns where they are in it.
template <class T>
Range append(std::vector<T>& table, const std::vector<T>& items) {
  const Range range{count_of(table), count_of(items)};
  table.insert(table.end(), items.begin(), items.end());
  return range;
}

inline Layout::Point to_point(const Vec2& p) { return {p.x, p.y}; }

struct Material {
  Real modulus = 1e6;
  Real poisson = 0.4;
  Real density = 1000;
  LawOf<Real> law;  ///< but for its lambda
  bool is_viscous = false;
};

enum class BodyKind { soft, rigid, kinematic };

/// The grid that a body is drawn on, before `refine`.
struct Drawing {
  int columns = 0;  ///< 0 for a body given as a mesh
  int rows = 0;
  std::vector<std::uint32_t> paints;  ///< per pixel, at ix · rows + iy: its character
  std::vector<int> pixel_of_triangle;
};

/// Nodes, triangles and pieces are numbered within the body here.
struct MeshedBody {
  Value entry;
  std::string name;
  BodyKind kind = BodyKind::soft;
  Mesh mesh;                    ///< posed
  std::vector<RealVec2> nodes;  ///< the mesh's, with their derivatives
  NodeFinder node_finder;
  Boundary boundary;
  EdgeLengths edge_lengths;
  Drawing drawing;
  Real element_size;
  /// With `order` 2, the two ends of the side that each of the last nodes halves. Otherwise empty.
  std::vector<Segment> halved_sides;

  // Per triangle
  std::vector<int> materials;
  TapedModel::Maps maps;
  std::vector<int> pieces;  ///< -1 unless it is rigid
  int piece_count = 0;

  std::vector<Real> masses;  ///< per node
  RealVec2 centre_of_mass;
  int first_node = 0;  ///< among the Model's points

  [[nodiscard]] bool is_drawn() const { return drawing.columns > 0; }
  [[nodiscard]] bool is_quadratic() const { return !halved_sides.empty(); }
  [[nodiscard]] int corner_count() const { return mesh.node_count() - count_of(halved_sides); }
  [[nodiscard]] bool is_soft(int triangle) const { return kind == BodyKind::soft && pieces[triangle] < 0; }
  [[nodiscard]] std::vector<int> to_points(std::vector<int> own) const {
    for (int& node : own) node += first_node;
    return own;
  }
};

/// A scene on its way to being compiled.
struct ModelBuilder {
  ModelBuilder(Value root, TapedModel& target)
      : taped(target), model(taped.model), scene(std::move(root)), signals(scene, taped.scope) {}

  void warn(const Value& place, const std::string& message) {
    layout.warnings.push_back(place.path() + ": " + message);
  }
  /// Before fill.
  [[nodiscard]] Real modulus_of(const MeshedBody& body, int triangle) const {
    return body.maps.scales[triangle] * materials[body.materials[triangle]].modulus;
  }

  TapedModel& taped;
  ModelOf<Real>& model;
  Layout layout;
  Directory directory;
  Value scene;
  SignalReader signals;
  Real rigid_modulus = 1e9;
  Real min_fill = 0.001;
  std::vector<Material> materials;
  std::vector<MeshedBody> bodies;
  std::vector<DirichletConditionOf<Real>> drives;  ///< the colliders', then the holds'
  std::vector<Range> subjects;                     ///< per actuator: its drive, its chambers, or its row among its kind
  std::vector<std::pair<int, int>> passes;         ///< for Surface::passes: a point and a body
  double selected = 0;                             ///< towards the limits of these names
  double searched = 0;
};

/// The probes as signals will read them, known before what they measure.
std::vector<ProbeName> declare_probes(const Value& scene);

// The stages, in order.

void read_settings(ModelBuilder& builder);
void read_materials(ModelBuilder& builder);
void read_bodies(ModelBuilder& builder);
void read_contact(ModelBuilder& builder);
void prepare_statics(ModelBuilder& builder);
void read_colliders(ModelBuilder& builder);
void build_points(ModelBuilder& builder);
void build_elements(ModelBuilder& builder);
void read_actuators(ModelBuilder& builder);
void anchor_pieces(ModelBuilder& builder);
void build_drives(ModelBuilder& builder);
void read_probes(ModelBuilder& builder);
void build_surface(ModelBuilder& builder);
void prepare_pncg(ModelBuilder& builder);
void add_warnings(ModelBuilder& builder);

}  // namespace pliant::core
