#pragma once

// The parts of a scene as plain structs, for Scene::add. Members are named after the keys of docs/scene-format.md.
// One that is left out is left out of the document too, so it has the format's default, given here in brackets.

#include <array>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace pliant::parts {

/// A number in SI units, an expression such as "2 * P" or "4 mm", or nothing.
struct Number {
  Number() = default;
  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  Number(T number) : value(static_cast<double>(number)) {}
  Number(const char* expression) : value(std::string(expression)) {}
  Number(std::string expression) : value(std::move(expression)) {}

  std::variant<std::monostate, double, std::string> value;
};

/// Also a keyframe, (time, value), and a size, (width, height).
struct Pair {
  Number x{};
  Number y{};
};

/// Two opposite corners.
struct Corners {
  Pair low{};
  Pair high{};
};

struct Keyframes {
  std::vector<Pair> keyframes{};
  std::string ease{};  ///< "linear" or "smooth" ["linear"]
  bool repeat = false;
};

/// A Number, whose expression may also use `t` and named signals, or Keyframes.
struct Signal {
  Signal() = default;
  template <class T, std::enable_if_t<std::is_convertible_v<T, Number>, int> = 0>
  Signal(T number) : value(Number(std::move(number))) {}
  Signal(Keyframes keyframes) : value(std::move(keyframes)) {}

  std::variant<Number, Keyframes> value;
};

struct SignalPair {
  Signal x{};
  Signal y{};
};

/// Give one member, or none for all nodes.
struct NodeSelection {
  std::string side{};  ///< "left", "right", "top" or "bottom"
  Corners box{};
  Pair near{};
  std::optional<std::vector<int>> indices{};
  std::string group{};  ///< of a mesh file
};

/// Give one member, or none for all elements.
struct ElementSelection {
  std::string paint{};
  Corners box{};
  std::optional<std::vector<int>> indices{};
  std::string group{};  ///< of a mesh file
};

// The scene as a whole

struct Settings {
  struct Contact {
    std::string bodies{};    ///< "ipc", "node" or "off" ["ipc"]
    Number dhat{};           ///< m [each body's own]
    Number kappa{};          ///< Pa [each pair's own]
    Number body_kappa{};     ///< Pa [each pair's own]
    Number epsv{};           ///< m/s [nothing creeps]
    Number body_friction{};  ///< [0]
    std::string law{};       ///< "auto" or "diff2dfem" ["auto"]
  };
  struct Solver {
    std::string method{};  ///< "auto", "newton" or "pncg" ["auto"]
    Number tolerance{};
    Number max_iterations{};
    std::string precision{};  ///< "double" or "single" ["double"]
    std::optional<bool> rigid_modes{};
    Number rigid_modulus{};  ///< Pa [1 GPa]
    Number min_fill{};       ///< [0.001]
    Number step_error{};     ///< [2e-5]
  };
  struct View {
    Corners bounds{};
    std::string field{};
  };

  std::string title{};
  std::string description{};
  SignalPair gravity{};  ///< m/s² [none]
  Number damping{};      ///< 1/s [0]
  Number dt{};           ///< s [2 ms]
  Number duration{};     ///< s [1]
  Contact contact{};
  Solver solver{};
  View view{};
  std::string integrator{};  ///< "auto", "euler", "bdf2" or "static" ["auto"]
  std::string plane{};       ///< "strain" or "stress" ["strain"]
  Number depth{};            ///< m. With it, N/m below becomes N, and a stiffness in Pa becomes N/m [none]
};

struct Parameter {
  std::string name{};
  Number value{};
  Number min{};
  Number max{};
  std::string unit{};  ///< for display only
  std::string label{};
};

struct NamedSignal {
  std::string name{};
  Signal value{};
};

/// Give `rate` or `next`, an expression that may read probes and states.
struct State {
  std::string name{};
  Number initial{};  ///< [0]
  Number rate{};     ///< per second
  Number next{};
};

/// Give `E`, or `model` and `C`, or `preset`.
struct Material {
  std::string name{};
  Number E{};               ///< Pa [1 MPa]
  Number nu{};              ///< [0.4, or 0.49 with `C` or a preset]
  Number density{};         ///< kg/m³ [1000, or the preset's]
  std::string model{};      ///< "neo_hookean", "yeoh" or "mooney_rivlin" ["neo_hookean"]
  std::vector<Number> C{};  ///< Pa
  std::string preset{};     ///< such as "ecoflex_00_30"
  Number viscosity{};       ///< Pa s [0]
};

// Bodies and colliders

struct Body {
  /// Give one of `grid`, `rows` and `mask`.
  struct Pixels {
    Pair size{};                      ///< of the whole grid, m
    Pair center{};                    ///< m [the origin]
    Pair grid{};                      ///< (columns, rows), all solid
    std::vector<std::string> rows{};  ///< a picture, top row first, in which "." is empty
    /// mask[iy][ix], with row 0 at the bottom. 0 is empty; a letter, such as 'L', is that paint; all else is '#'.
    std::vector<std::vector<int>> mask{};
    Number refine{};          ///< [1]
    std::string diagonals{};  ///< "alternate" or "rising" ["alternate"]
    std::string image{};      ///< a file, for Scene::read_files
    Number columns{};         ///< resamples the image
    bool invert = false;
  };
  struct Mesh {
    std::vector<std::array<double, 2>> vertices{};
    std::vector<std::array<int, 3>> triangles{};
    Number scale{};               ///< [1]
    Number element_size{};        ///< m [the median boundary edge]
    std::string file{};           ///< for Scene::read_files
    bool quadrilaterals = false;  ///< triangles 2k and 2k + 1 are the halves of a rectangle
  };
  /// Its points count from the shape's centre.
  struct Hole {
    std::string type{};  ///< "disc", "rectangle" or "polygon"
    Number radius{};
    Pair size{};
    std::vector<Pair> vertices{};
    Pair center{};
  };
  struct Shape {
    std::string type{};            ///< "disc", "rectangle" or "polygon"
    Number radius{};               ///< disc, m
    Pair size{};                   ///< rectangle, m
    std::vector<Pair> vertices{};  ///< polygon, m from the centre
    Pair center{};                 ///< m [the origin]
    Number element_size{};         ///< m [chosen place by place]
    std::vector<Hole> holes{};
    Number refine{};  ///< divides every size of its mesh [1]
  };
  struct Region {
    ElementSelection elements{};
    std::string material{};
    bool rigid = false;
  };
  struct Placement {
    Pair translation{};  ///< m
    Number angle{};      ///< rad, about the centroid
  };
  /// A value for each element, or else for each pixel before `refine`: pixels[iy][ix], with row 0 at the bottom.
  struct Map {
    std::vector<double> elements{};
    std::vector<std::vector<double>> pixels{};
  };

  std::string name{};
  std::string kind{};  ///< "soft", "rigid" or "kinematic" ["soft"]
  std::string material{};
  Number mu{};     ///< against bodies [contact.body_friction]
  Number order{};  ///< 1 or 2, for three-node or six-node triangles [the element that suits the body]
  Pixels pixels{};
  Mesh mesh{};
  Shape shape{};
  std::vector<Region> regions{};
  Placement pose{};
  Pair velocity{};  ///< m/s
  Number omega{};   ///< rad/s
  Map E_scale{};
  Map fill{};
  bool fill_keeps_mass = false;
};

struct Collider {
  std::string name{};
  std::string shape{};  ///< "ground", "plane", "disc", "ellipse", "box" or "triangle"
  Signal height{};      ///< ground, m [0]
  Pair normal{};        ///< plane
  SignalPair origin{};  ///< plane, m [the origin]
  SignalPair center{};  ///< the others, m [the origin]
  Number radius{};      ///< disc and triangle, m
  Number rx{};          ///< ellipse and box, m
  Number ry{};
  Number corner_radius{};  ///< box and triangle, m [0]
  Number mu{};             ///< [0.5]
};

// Actuators

struct Hold {
  std::string name{};
  std::string body{};
  NodeSelection nodes{};
  SignalPair translation{};  ///< m
  Signal angle{};            ///< rad
  Pair about{};              ///< m [the centre of mass]
};

/// Give `pressure` or `area`.
struct Pressure {
  std::string name{};
  std::string body{};
  Signal pressure{};  ///< Pa
  Pair at{};          ///< a point in one chamber [all chambers]
  bool ambient = false;
  Signal area{};  ///< m²
};

/// Give `tension`, or `stiffness` and `reel`.
struct Tendon {
  std::string name{};
  std::string body{};
  std::vector<Pair> through{};
  Number eyelets{};
  Signal tension{};    ///< N/m
  Number stiffness{};  ///< Pa
  Signal reel{};       ///< m [0]
};

struct Active {
  std::string name{};
  std::string body{};
  ElementSelection elements{};
  Signal stretch{};
  Number fiber{};       ///< rad [none: it stretches every way]
  Signal transverse{};  ///< [1]
};

struct Spring {
  struct End {
    std::string body{};  ///< [the world]
    Pair at{};
  };

  std::string name{};
  std::string body{};
  Pair at{};
  End to{};
  Number stiffness{};  ///< Pa
  Signal length{};     ///< m [as built]
};

struct Pin {
  std::string name{};
  std::string body{};
  Pair at{};
};

/// A hinge may have a motor: a `torque`, or an `angle` with its `stiffness`.
struct Joint {
  struct End {
    std::string body{};
  };

  std::string name{};
  std::string body{};
  End to{};
  Pair at{};
  std::string kind{};  ///< "hinge" or "weld" ["hinge"]
  Number radius{};     ///< m, within which the two do not touch [beyond their overlap]
  Signal torque{};     ///< N, or N m with a depth [0]
  Signal angle{};      ///< rad
  Number stiffness{};  ///< torque for a radian [firm]
};

struct Force {
  std::string name{};
  std::string body{};
  NodeSelection nodes{};
  SignalPair force{};  ///< N/m in all
};

struct Magnet {
  std::string name{};
  std::string body{};
  ElementSelection elements{};
  Pair magnetization{};  ///< A/m
  SignalPair field{};    ///< T
};

// Probes

/// Give the members that its type takes.
struct Probe {
  std::string name{};
  std::string type{};
  std::string body{};
  NodeSelection nodes{};
  std::string part{};
  std::string with{};
  std::string collider{};
  std::string actuator{};
  std::string material{};
  ElementSelection elements{};
  Number average_over{};
};

}  // namespace pliant::parts
