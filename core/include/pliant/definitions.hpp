#pragma once

// Made by ./run describe from the core's description of the scene format. Do not edit.
//
// The parts of a scene as plain structs, for Scene::add. Members are named after the keys of docs/scene-format.md.
// One that is left out is left out of the document too, so it has the format's default, given here in brackets.

#include <array>
#include <optional>

#include "pliant/values.hpp"

// clang-format off
namespace pliant::parts {

struct Settings {
  struct Contact {
    std::string bodies{};  ///< "ipc", "node" or "off". Contact between and within bodies. ["ipc"]
    Number dhat{};  ///< m [auto]
    Number kappa{};  ///< Pa. The barrier's stiffness at colliders. [auto]
    Number body_kappa{};  ///< Pa. Its stiffness between bodies. [auto]
    Number epsv{};  ///< m/s. What sticks creeps at less than this speed. [none]
    Number body_friction{};  ///< The mu of a body that gives none. [0]
    /// "auto" or "diff2dfem". "diff2dfem" has the barrier, scales and friction of Diff_2D_FEM. ["auto"]
    std::string law{};
  };
  struct Solver {
    std::string method{};  ///< "auto", "newton" or "pncg". "pncg" needs the least memory. ["auto"]
    Number tolerance{};  ///< It is a fraction of a step's motion. [0.0001]
    /// In one sub-step. With it, the run goes on from one that has not converged. [until solved]
    Number max_iterations{};
    std::string precision{};  ///< "double" or "single". Of the soft elements. ["double"]
    std::optional<bool> rigid_modes{};  ///< Lets "pncg" move free soft bodies as wholes. [true]
    Number rigid_modulus{};  ///< Pa. By default 1 GPa, or more beside a stiff material. [auto]
    /// It is the fraction of the modulus that is left at fill 0. Its square is that of the mass. [0.001]
    Number min_fill{};
    /// What a sub-step of the "auto" integrator may miss by, as a fraction of a body's size. [2e-05]
    Number step_error{};
  };
  struct View {
    Corners bounds{};  ///< m [the whole scene]
    std::string field{};  ///< "none", "stress", "strain", "signed_stress", "signed_strain" or "contact_pressure"
  };
  struct Fluid {
    Number density{};  ///< kg/m³ [1000]
    /// First the drag coefficient of a plate that moves broadside, and then that of skin friction. [2, 0.01]
    Pair drag{};
    Number added_mass{};  ///< With 1, a body carries the water that a plate of its width and depth would. [1]
    Number level{};  ///< m. The height of its surface. [all submerged]
  };

  std::string title{};
  std::string description{};
  SignalPair gravity{};  ///< m/s² [0]
  Number damping{};  ///< 1/s. Drag on all velocities. [0]
  Number dt{};  ///< s. The interval of signals, commands and probes. A static scene has 20 steps instead. [0.002]
  Number duration{};  ///< s [1]
  Contact contact{};
  Solver solver{};
  View view{};
  /// "auto", "euler", "bdf2" or "static". "auto" takes sub-steps as accuracy needs, and "static" finds an equilibrium
  /// at each step. ["auto"]
  std::string integrator{};
  /// "strain", "stress" or "axisymmetric". "strain" for deep parts, "stress" for thin ones, or "axisymmetric" for round
  /// ones about x = 0. ["strain"]
  std::string plane{};
  Number depth{};  ///< m. With it, forces are in N and not in N/m. [per metre]
  std::optional<Fluid> fluid{};  ///< Still water round the bodies.
};

struct Parameter {
  std::string name{};
  Number value{};
  Number min{};  ///< The low end of its slider.
  Number max{};  ///< The high end of its slider.
  std::string unit{};  ///< The unit that it is shown in, which fixes its dimension.
  std::string label{};  ///< What viewers call it.
};

struct NamedSignal {
  std::string name{};
  Signal value{};
};

/// Give "rate" or "next".
struct State {
  std::string name{};
  Number initial{};  ///< [0]
  Number rate{};  ///< Its change in a second.
  Number next{};  ///< Its value after a step.
};

struct Material {
  struct Fiber {
    Number angle{};  ///< rad. From x; or in an axisymmetric scene from the axis, and round it.
    Number E{};  ///< Pa. That of the cords, times their share of the volume.
    /// rad. In an axisymmetric scene, the direction in the section from which they wind. [along the axis]
    Number meridian{};
  };

  std::string name{};
  Number E{};  ///< Pa [1e+06]
  Number nu{};  ///< For a nearly incompressible rubber, use 0.4999, as a preset or a rubber's model does. [0.4]
  Number density{};  ///< kg/m³. A preset has its own. [1000]
  std::string model{};  ///< "neo_hookean", "yeoh", "mooney_rivlin", "gent" or "ogden" ["neo_hookean"]
  std::vector<Number> C{};  ///< Pa. Yeoh's [C1, C2, C3], or Mooney and Rivlin's [C10, C01].
  /// "ecoflex_00_30", "dragon_skin_10" or "dragon_skin_30". A silicone, in place of a model and its constants. [none]
  std::string preset{};
  Number viscosity{};  ///< Pa s [none]
  std::vector<Fiber> fibers{};  ///< Cords that only pull.
  Number shear_modulus{};  ///< Pa. Gent's, at small strain.
  Number Jm{};  ///< Gent's limit of I1 - 3. A strip locks up at a stretch of about the root of Jm + 3.
  /// Pa. Ogden's own mu, for up to three terms of mu / alpha times the stretches to the power alpha. The shear modulus
  /// is half the sum of mu alpha. From Abaqus's mu, take 2 mu / alpha.
  std::vector<Number> moduli{};
  std::vector<Number> exponents{};  ///< Ogden's alpha, for each of the moduli.
};

/// Elements, by their centres. Give "paint", "box", "indices" or "group".
struct ElementSelection {
  std::string paint{};  ///< A character of the body's rows.
  Corners box{};  ///< m. Those in a box with these two opposite corners.
  std::optional<std::vector<int>> indices{};
  std::string group{};  ///< A group of the body's mesh.
};

/// Give "pixels", "mesh" or "shape".
struct Body {
  /// Give "rows", "grid" or "image".
  struct Pixels {
    Pair size{};  ///< m. Of the whole grid.
    Pair center{};  ///< m [0]
    Pair grid{};  ///< All solid.
    std::vector<std::string> rows{};  ///< A picture, top row first, in which "." is empty.
    /// For rows: mask[iy][ix], with row 0 at the bottom. 0 is empty, a letter is that paint, all else is '#'.
    std::vector<std::vector<int>> mask{};
    Number refine{};  ///< Splits each pixel n × n. [1]
    std::string diagonals{};  ///< "alternate" or "rising". How pixels are cut into triangles. ["alternate"]
    std::string image{};  ///< A PNG, .npy, CSV or text file, relative to the scene.
    Number columns{};  ///< It resamples the image to this width.
    bool invert{};  ///< It says that the image is light on dark.
    Number threshold{};  ///< It is how dark or opaque material is. [0.5]
    bool fill_outlines{};  ///< It says that the image is a line drawing.
  };
  /// Give "vertices" or "file".
  struct Mesh {
    std::vector<std::array<double, 2>> vertices{};  ///< m
    std::vector<std::array<int, 3>> triangles{};
    Number scale{};  ///< m. Multiplies the coordinates. [1]
    Number element_size{};  ///< m. By default, the median boundary edge. [auto]
    std::string file{};  ///< A Gmsh, OBJ or Triangle file, relative to the scene.
    bool quadrilaterals{};  ///< Triangles 2k and 2k + 1 then act as a pixel does.
  };
  struct Hole {
    std::string type{};  ///< "disc", "rectangle" or "polygon"
    Number radius{};  ///< m
    Pair size{};  ///< m
    std::vector<Pair> vertices{};  ///< m. In their order round it, and counted from its centre.
    Pair center{};  ///< m. From the shape's centre. [0]
  };
  struct Shape {
    std::string type{};  ///< "disc", "rectangle" or "polygon"
    Number radius{};  ///< m
    Pair size{};  ///< m
    std::vector<Pair> vertices{};  ///< m. In their order round it, and counted from its centre.
    Pair center{};  ///< m [0]
    Number element_size{};  ///< m. The length of an edge. By default it is chosen place by place. [auto]
    std::vector<Hole> holes{};
    Number refine{};  ///< Divides every size of its mesh. [1]
  };
  struct Region {
    ElementSelection elements{};  ///< Elements, by their centres. [all]
    std::string material{};  ///< Another material there.
    bool rigid{};
  };
  struct Placement {
    Pair translation{};  ///< m [0]
    Number angle{};  ///< rad. About the centroid. [0]
  };
  using Map = ElementMap;
  struct DirectionalFriction {
    Pair along{};  ///< The way to its head. It turns with the body.
    Number forward{};  ///< Multiplies mu where the body slides forwards. [1]
    Number backward{};  ///< Multiplies mu where it slides backwards. [1]
  };

  std::string name{};
  std::string kind{};  ///< "soft", "rigid" or "kinematic" ["soft"]
  std::string material{};
  Number mu{};  ///< Against bodies, not against colliders. [default]
  Number order{};  ///< 1 gives three-node triangles, which are too stiff in bending, and 2 six-node ones. [auto]
  Pixels pixels{};
  Mesh mesh{};
  Shape shape{};
  std::vector<Region> regions{};
  Placement pose{};  ///< Moves the rest shape.
  Pair velocity{};  ///< m/s [0]
  Number omega{};  ///< rad/s [0]
  Map E_scale{};  ///< Multiplies the modulus: per element, or rows of pixels.
  Map fill{};  ///< It scales the modulus and the mass: per element, or rows of pixels.
  bool fill_keeps_mass{};  ///< Lets fill scale only the modulus.
  DirectionalFriction directional_friction{};  ///< Scales or bristles, against colliders and bodies.
};

struct Collider {
  std::string name{};
  std::string shape{};  ///< "ground", "plane", "disc", "ellipse", "box" or "triangle"
  Signal height{};  ///< m [0]
  Pair normal{};  ///< Out of the solid.
  SignalPair origin{};  ///< m. A point on it. [0]
  SignalPair center{};  ///< m [0]
  Number radius{};  ///< m
  Number rx{};  ///< m
  Number ry{};  ///< m
  Number corner_radius{};  ///< m [0]
  Number mu{};  ///< [0.5]
};

/// Nodes, by their rest positions. Give "side", "box", "near", "indices" or "group".
struct NodeSelection {
  std::string side{};  ///< "left", "right", "top" or "bottom". The nodes furthest that way.
  Corners box{};  ///< m. Those in a box with these two opposite corners.
  Pair near{};  ///< m. The one node nearest to this point.
  std::optional<std::vector<int>> indices{};
  std::string group{};  ///< A group of the body's mesh.
};

/// Clamps nodes, or moves them.
struct Hold {
  std::string name{};
  std::string body{};
  NodeSelection nodes{};  ///< Nodes, by their rest positions. [all]
  SignalPair translation{};  ///< m [0]
  Signal angle{};  ///< rad [0]
  Pair about{};  ///< m [the centre of mass]
  Pair along{};  ///< The one direction in which it holds, as a roller or a plane of symmetry does. [both ways]
  Signal active{};  ///< It holds at 1 and lets go at 0, changing over at 0.5. [always]
};

/// Inflates chambers, which are voids closed in by material. Give "pressure", "area", "volume" or "gas".
struct Pressure {
  struct Gas {
    Signal supply{};  ///< Pa. The gauge pressure behind the resistance. [sealed]
    Signal resistance{};  ///< Pa s/m², or Pa s/m³ with a depth. The drop in pressure over the flow of free air.
  };

  std::string name{};
  std::string body{};
  Signal pressure{};  ///< Pa
  Pair at{};  ///< m. A point in one chamber. [all]
  bool ambient{};  ///< Presses on the outline instead.
  Signal area{};  ///< m². The total to which a syringe fills them.
  Signal volume{};  ///< m³. The same in a round part, or in one with a depth.
  std::optional<Gas> gas{};  ///< Air that starts at one atmosphere, and keeps its temperature.
};

/// Changes the rest length of soft material.
struct Active {
  std::string name{};
  std::string body{};
  ElementSelection elements{};  ///< Elements, by their centres. [all]
  Signal stretch{};  ///< The ratio of rest lengths.
  Number fiber{};  ///< rad. With it, it stretches only that way. [none]
  Signal transverse{};  ///< It is the stretch across the fibre. [1]
};

/// Pushes nodes.
struct Force {
  std::string name{};
  std::string body{};
  NodeSelection nodes{};  ///< Nodes, by their rest positions. [all]
  SignalPair force{};  ///< N/m, or N with a depth. On them all together.
};

/// Hard-magnetic material in a uniform field.
struct Magnet {
  std::string name{};
  std::string body{};
  ElementSelection elements{};  ///< Elements, by their centres. [all]
  Pair magnetization{};  ///< A/m. At rest.
  SignalPair field{};  ///< T
};

/// A cable that slides through points, and cannot push. Give "tension" or "stiffness".
struct Tendon {
  std::string name{};
  std::string body{};
  std::vector<Pair> through{};  ///< m. Its path, from the motor to the end that is tied.
  Number eyelets{};  ///< Evenly spaced along the path. [at the points]
  Signal tension{};  ///< N/m, or N with a depth
  Number stiffness{};  ///< Pa, or N/m with a depth
  Signal reel{};  ///< m. It is the length that is taken in. [0]
  Number mu{};  ///< In the eyelets. [0]
};

/// Joins a point to another, or to the world.
struct Spring {
  struct End {
    std::string body{};  ///< [the world]
    Pair at{};  ///< m
  };

  std::string name{};
  std::string body{};
  Pair at{};  ///< m
  End to{};
  Number stiffness{};  ///< Pa, or N/m with a depth
  Signal length{};  ///< m [as built]
};

/// Keeps one point in place, free to turn.
struct Pin {
  std::string name{};
  std::string body{};
  Pair at{};  ///< m
};

/// A hinge or a weld to another body. A hinge may have a motor.
struct Joint {
  struct End {
    std::string body{};
  };

  std::string name{};
  std::string body{};
  End to{};
  Pair at{};  ///< m. A point on both bodies.
  std::string kind{};  ///< "hinge" or "weld" ["hinge"]
  Number radius{};  ///< m [auto]
  Signal torque{};  ///< N, or N m with a depth [0]
  Signal angle{};  ///< rad [free]
  Number stiffness{};  ///< N/rad, or N m/rad with a depth [firm]
};

struct Probe {
  std::string name{};
  /// "position", "displacement", "velocity", "angle", "contact_force", "contact_length", "collider_force", "reaction",
  /// "lag", "max_stress", "max_strain", "min_gap", "energy", "work", "torque", "expression", "chamber_area",
  /// "pressure", "chamber_volume", "length", "tension" or "end_tension"
  std::string type{};
  std::string body{};
  NodeSelection nodes{};  ///< Nodes, by their rest positions. [all]
  std::string part{};  ///< "normal" or "friction" [both]
  std::string with{};  ///< A body, a collider, "bodies" or "colliders". [anything]
  std::string collider{};  ///< [all]
  std::string actuator{};
  std::string material{};  ///< [all]
  ElementSelection elements{};  ///< Elements, by their centres. [all]
  /// m. The diameter of a disc to take the mean over. With it, a peak at a corner or a clamp converges. [a point]
  Number average_over{};
  Pair about{};  ///< m. A fixed point to take the moment about. [its own centre]
  Number expression{};  ///< Of probes, signals, states, parameters and t.
  std::string unit{};  ///< [inferred]
};

}  // namespace pliant::parts
