#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace pliant {

/// What a simulation is made of, with every expression and selection resolved. It never changes.
/// Nodes and elements are numbered within their body, as the scene format numbers them.
struct Layout {
  using Point = std::array<double, 2>;

  struct Parameter {
    std::string name;
    std::string label;  ///< the name, if the scene gives none
    std::string unit;   ///< for display; the values here are SI
    double value = 0;
    std::optional<double> min;
    std::optional<double> max;
    bool live = false;  ///< only signals use it, so Simulation::set_parameter can change it during a run
  };

  /// A void with material all around it.
  struct Chamber {
    /// Closed loops of nodes, with the material on their left: its wall, and then any islands.
    std::vector<std::vector<int>> loops;
    double area = 0;  ///< at rest, less its islands, m²
  };

  struct Body {
    std::string name;
    std::string kind;                           ///< "soft", "rigid" or "kinematic"
    std::vector<Point> nodes;                   ///< rest positions, after the pose
    std::vector<std::array<int, 3>> triangles;  ///< counter-clockwise
    std::vector<std::array<int, 2>> boundary;   ///< edges, with the material on their left
    std::vector<int> materials;                 ///< per element: an index into Layout::materials
    std::vector<int> pieces;                    ///< per element: its rigid piece within this body, or -1
    std::vector<double> fill;                   ///< per element; empty if the scene gives none
    int piece_count = 0;
    double area = 0;          ///< m²
    double element_size = 0;  ///< m
    std::vector<Chamber> chambers;
    bool quadrilaterals = false;  ///< triangles 2k and 2k + 1 act as one element
  };

  struct Collider {
    std::string name;
    std::string shape;           ///< as in the scene format
    Point normal{};              ///< ground and plane: the unit normal, out of the solid
    std::vector<Point> outline;  ///< other shapes: a counter-clockwise polygon about Simulation::collider_position
  };

  /// A point that moves with a body: the sum of these nodes' positions, each times its weight.
  struct BodyPoint {
    std::vector<int> nodes;
    std::vector<double> weights;
  };

  struct Actuator {
    std::string name;
    std::string type;  ///< as in the scene format
    int body = 0;
    std::vector<std::string> commands;  ///< the keys that Simulation::command takes, such as "pressure"
    /// hold and force: the selection, ascending; tendon, spring, pin and joint: the nodes nearest to its `points`.
    std::vector<int> nodes;
    std::vector<int> elements;  ///< active and magnet: the selection, ascending
    /// pressure: the closed loops of nodes that it pushes on, with the material on their left.
    std::vector<std::vector<int>> loops;
    bool ambient = false;            ///< pressure: it acts on the outline
    std::optional<Point> direction;  ///< active: the unit fibre, if any; magnet: the magnetization; hold: `along`
    int to_body = -1;                ///< spring and joint: the body at its other end, or -1 for the world
    int to_node = -1;                ///< spring and joint: the node of that body nearest to `to_point`
    Point anchor{};                  ///< spring to the world, and pin: the fixed point; joint: its place at rest
    std::vector<BodyPoint> points;   ///< tendon: the eyelets, in order; spring, pin and joint: the one at `at`
    BodyPoint to_point;              ///< spring and joint: the point on `to_body`
  };

  struct Probe {
    std::string name;
    std::string type;  ///< as in the scene format
    std::string unit;  ///< SI, such as "m" or "N/m"
    int size = 1;      ///< 1 for a number, 2 for [x, y]
  };

  /// Its type is "state", "signal" for a named one, or "command" for a key such as "cable.tension". Its unit is empty
  /// if the scene does not tell it.
  using Signal = Probe;

  std::string title;
  std::string description;
  double dt = 0;                               ///< s
  int steps = 0;                               ///< in a whole run: round(duration / dt)
  double dhat = 0;                             ///< the contact barrier's activation distance, m
  double depth = 0;                            ///< out of the plane, m; 0 if forces are per metre
  std::optional<std::array<Point, 2>> bounds;  ///< `view.bounds`
  std::string field;                           ///< `view.field`, or empty
  std::vector<std::string> materials;          ///< names; an empty one is the default material
  std::vector<Parameter> parameters;
  std::vector<Body> bodies;
  std::vector<Collider> colliders;
  std::vector<Actuator> actuators;
  std::vector<Probe> probes;
  std::vector<std::string> warnings;
  /// x is the radius. Forces are those of whole rings, and `depth` is a typical circumference.
  bool axisymmetric = false;
  /// The states; the named signals; the commands that the scene gives; and moving colliders and changing gravity.
  std::vector<Signal> signals;
};

}  // namespace pliant
