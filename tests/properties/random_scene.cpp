#include "properties/random_scene.hpp"

#include <algorithm>
#include <cmath>

#include "pliant/definitions.hpp"
#include "pliant/simulation.hpp"
#include "properties/random_shapes.hpp"

namespace pliant::test {
namespace {

constexpr int steps = 24;
constexpr double density = 1000;

using namespace parts;
using Vector = Eigen::Vector2d;

/// The room that a body or a collider takes at the start, in pixels.
struct Circle {
  Vector centre;
  double radius;
};

class Composer {
 public:
  Composer(int seed, Temper temper, double scale)
      : random_(2 * seed + (temper == Temper::harsh ? 1 : 0)), harsh_(temper == Temper::harsh), scale_(scale) {}

  /// Bodies alone in space, which start unstrained.
  Scene compose_free() {
    is_free_ = true;
    choose_settings();
    for (int i = 0, bodies = random_.whole(2, 3); i < bodies; ++i) add_body("body" + std::to_string(i));
    scene_.add(Probe{.name = "gap", .type = "min_gap"});
    return scene_;
  }

  Scene compose() {
    choose_settings();
    const int bodies = random_.one_of({1, 2, 2, 3});
    for (int i = 0; i < bodies; ++i) add_body("body" + std::to_string(i));
    const Layout layout = Simulation(scene_).layout();
    for (const Layout::Body& body : layout.bodies) actuate(body, layout.bodies.front());
    for (int i = random_.whole(0, 2); i > 0; --i) add_obstacle("obstacle" + std::to_string(i));
    if (random_.chance(0.8)) add_half_plane("floor", {0, 1});
    if (random_.chance(0.4)) add_half_plane("wall", direction());
    scene_.add(Probe{.name = "gap", .type = "min_gap"});
    return scene_;
  }

 private:
  [[nodiscard]] double by_temper(double gentle, double harsh) const { return harsh_ ? harsh : gentle; }
  [[nodiscard]] Pair metres(const Vector& pixels) const { return {dx_ * pixels.x(), dx_ * pixels.y()}; }
  Vector direction() { return Vector{random_.within(1), random_.between(0, 1) - 0.50005}.normalized(); }
  double friction() { return random_.one_of({0.0, 0.1, 0.5, 0.5, 1.0, by_temper(1, 3)}); }

  /// Goes from one value to the other, and perhaps back. In a harsh scene it may jump.
  Signal change(double from, double to) {
    const double arrival = dt_ * (harsh_ ? random_.one_of({1, 3, 12}) : random_.whole(8, 16));
    Keyframes signal{{{0, from}, {arrival, to}}, random_.one_of({"linear", "smooth"})};
    if (random_.chance(0.4)) signal.keyframes.push_back({2 * arrival, from});
    return signal;
  }
  SignalPair change(const Vector& from, const Vector& to) {
    return {change(from.x(), to.x()), change(from.y(), to.y())};
  }

  /// In pixels a step. A gentle scene stays well below the speed of sound.
  double speed() {
    const double sound = std::sqrt(modulus_ / density) * dt_ / dx_;
    return random_.between(0, 1) * std::min(by_temper(2, 20), by_temper(0.1, 2) * sound);
  }

  void choose_settings() {
    dx_ = scale_ * random_.one_of({0.25e-3, 1e-3, 1e-3, 5e-3});
    dt_ = scale_ * random_.one_of({1e-4, 5e-4, 1e-3, 2e-3, 2e-3, 5e-3, 1e-2, 5e-2});
    modulus_ = random_.one_of({5e4, 2e5, 1e6, 5e6});
    Settings settings{.gravity = {0, random_.one_of({0.0, -9.81, -9.81}) / scale_},
                      .damping = random_.one_of({0, 0, 5, 100}) / scale_,
                      .dt = dt_,
                      .duration = steps * dt_,
                      .solver = {.method = random_.one_of({"auto", "auto", "newton"})}};
    if (random_.chance(0.2)) settings.contact.dhat = dx_ * random_.one_of({0.02, 0.05, 0.25});
    if (harsh_) settings.solver.max_iterations = random_.one_of({2, 10, 300, 300, 300});
    if (is_free_) {
      settings.gravity = {0, 0};
      settings.damping = 0;
    }
    scene_.set(settings);
    scene_.add(Material{"soft", modulus_, random_.one_of({0.0, 0.3, 0.4, 0.45, 0.49}), density});
    scene_.add(Material{"stiff", modulus_ * random_.one_of({2, 10, 100}), 0.3, density * random_.between(0.5, 8)});
  }

  /// A free place close to what is there already.
  Vector place(double radius) {
    Vector centre = Vector::Zero();
    const Vector way = direction();
    const auto is_in_the_way = [&](const Circle& c) { return (centre - c.centre).norm() < c.radius + radius + 0.1; };
    while (std::any_of(taken_.begin(), taken_.end(), is_in_the_way)) centre += 0.25 * way;
    taken_.push_back({centre, radius});
    return centre;
  }

  /// Returns the radius that it fits in.
  double choose_shape(Body& body) {
    const int columns = random_.whole(1, 8);
    const int rows = random_.whole(1, 5);
    const double radius = Vector(columns, rows).norm() / 2;
    if (random_.chance(0.65)) {
      body.pixels = {.size = metres({columns, rows}),
                     .rows = random_picture(random_, columns, rows),
                     .diagonals = random_.one_of({"alternate", "rising"})};
      return radius;
    }
    body.mesh = random_.chance(0.5) ? random_slab(random_, columns, rows) : random_round(random_, radius);
    body.mesh.scale = dx_;
    // The referee has to see every node, and a mesh that states no order moves as one of order 2 does.
    body.order = (columns + rows) % 2 + 1;
    return radius + 0.3;
  }

  void add_body(const std::string& name) {
    const bool is_first = taken_.empty();
    Body body{.name = name, .material = "soft", .mu = friction()};
    body.kind = random_.one_of({"soft", "soft", "soft", "rigid", is_first || is_free_ ? "soft" : "kinematic"});
    const double radius = choose_shape(body);
    if (body.kind == "soft" && random_.chance(0.5)) {
      const ElementSelection part = body.pixels.rows.empty() ? ElementSelection{.indices = {{0, 1}}}  //
                                                             : ElementSelection{.paint = "L"};
      body.regions = {random_.chance(0.5) ? Body::Region{part, "stiff"} : Body::Region{part, "", true}};
    }
    // A pose turns a body about its centroid, which may be off the middle of its circle.
    const double angle = random_.chance(0.6) ? random_.within(3.14) : 0;
    const Vector centre = place(angle == 0 ? radius : 1.3 * radius);
    body.pose = {metres(centre), angle};
    if (body.kind != "kinematic") {
      const Vector aim = is_first ? direction() : Vector(-centre.normalized());
      body.velocity = metres(speed() * aim / dt_);
      body.omega = random_.one_of({-0.2, 0.0, 0.0, 0.2}) / dt_ * std::min(1.0, dt_ / (1e-3 * scale_));
    }
    scene_.add(body);
    scene_.add(Probe{.name = name + "_angle", .type = "angle", .body = name});
  }

  Pair node_of(const Layout::Body& body) {
    const auto [x, y] = body.nodes[random_.whole(0, static_cast<int>(body.nodes.size()) - 1)];
    return {x, y};
  }

  void add_hold(const Layout::Body& body) {
    const std::string name = body.name + "_hold";
    Hold hold{name, body.name};
    if (body.kind != "kinematic") {
      const auto [a, b] = body.boundary[random_.whole(0, static_cast<int>(body.boundary.size()) - 1)];
      hold.nodes = random_.chance(0.5) ? NodeSelection{.side = random_.one_of({"left", "right", "top", "bottom"})}
                                       : NodeSelection{.indices = {{a, b}}};
    }
    // Everything is gathered about the origin.
    const Vector inwards = -Vector(body.nodes[0][0], body.nodes[0][1]) / dx_;
    if (random_.chance(0.7)) {
      hold.translation = change({0, 0}, dx_ * (harsh_ ? Vector(inwards + 8 * direction()) : direction()));
    }
    if (random_.chance(0.4)) hold.angle = change(0, random_.within(by_temper(0.3, 7)));
    scene_.add(hold);
    scene_.add(Probe{.name = name + "_reaction", .type = "reaction", .actuator = name});
  }

  void actuate(const Layout::Body& body, const Layout::Body& other) {
    const std::string& name = body.name;
    if (random_.chance(body.kind == "kinematic" ? 0.8 : 0.3)) {
      add_hold(body);
    } else if (body.kind != "kinematic" && random_.chance(0.15)) {
      scene_.add(Pin{name + "_pin", name, node_of(body)});
    }
    if (body.kind == "kinematic") return;
    add_loads(body, other);
    if (std::count(body.pieces.begin(), body.pieces.end(), -1) > 0) add_muscles(body);
    if (random_.chance(0.5)) scene_.add(Probe{.name = name + "_contact", .type = "contact_force", .body = name});
  }

  void add_loads(const Layout::Body& body, const Layout::Body& other) {
    const std::string& name = body.name;
    // Neither tears the body nor, if it is free, shoots it far away.
    const double force = by_temper(0.02, 0.5) * std::min(modulus_ * dx_, density * body.area * dx_ / (dt_ * dt_));
    if (random_.chance(0.2)) {
      scene_.add(Force{name + "_force", name, {.near = node_of(body)}, change({0, 0}, force * direction())});
    }
    if (random_.chance(0.15)) {
      const Vector magnetization = by_temper(0.02, 1) * modulus_ * direction();
      scene_.add(Magnet{
          name + "_magnet", name, {}, {magnetization.x(), magnetization.y()}, change({0, 0}, 0.1 * direction())});
    }
    if (random_.chance(0.2)) {
      Spring spring{name + "_spring", name, node_of(body), {"", metres(12 * direction())}};
      if (&other != &body) spring.to = {other.name, node_of(other)};
      spring.stiffness = modulus_ * random_.between(0.0001, by_temper(0.003, 0.1));
      if (random_.chance(0.5)) spring.length = dx_ * random_.one_of({0, 3, 10});
      scene_.add(spring);
    }
  }

  void add_muscles(const Layout::Body& body) {
    const std::string& name = body.name;
    const double stress = by_temper(0.03, 0.5) * modulus_;
    if (!body.chambers.empty() && random_.chance(0.7)) {
      scene_.add(Pressure{name + "_air", name, change(0, stress * random_.between(-1, by_temper(1, 0.4)))});
    }
    if (random_.chance(0.1)) {
      scene_.add(Pressure{name + "_water", name, change(0, stress * random_.between(0, 1)), {}, true});
    }
    if (random_.chance(0.25)) {
      const auto [first, last] = std::minmax_element(body.nodes.begin(), body.nodes.end());
      Tendon tendon{name + "_cable", name, {{(*first)[0], (*first)[1]}, node_of(body), {(*last)[0], (*last)[1]}}};
      if (random_.chance(0.5)) {
        tendon.tension = change(0, 0.3 * stress * dx_);
      } else {
        tendon.stiffness = modulus_ * random_.one_of({0.1, 1.0, 10.0});
        tendon.reel = change(0, by_temper(0.05, 0.4) * ((*last)[0] - (*first)[0]));
      }
      scene_.add(tendon);
    }
    if (random_.chance(0.25)) {
      Active active{name + "_muscle", name};
      active.stretch = change(1, random_.between(by_temper(0.8, 0.4), by_temper(1.2, 2)));
      if (random_.chance(0.5)) active.fiber = random_.within(3.14);
      scene_.add(active);
    }
  }

  /// How far a collider moves towards the bodies, in pixels.
  double travel() { return random_.chance(0.5) ? 0 : random_.between(0, by_temper(1, 12)); }

  void add_obstacle(const std::string& name) {
    Collider collider{.name = name, .shape = random_.one_of({"disc", "ellipse", "box", "triangle"}), .mu = friction()};
    const Vector half{random_.between(1, 4), random_.between(1, 4)};
    const bool has_radius = collider.shape == "disc" || collider.shape == "triangle";
    if (has_radius) {
      collider.radius = dx_ * half.x();
    } else {
      collider.rx = dx_ * half.x();
      collider.ry = dx_ * half.y();
    }
    if (collider.shape == "box" || collider.shape == "triangle") {
      collider.corner_radius = dx_ * random_.one_of({0.0, 0.0, 0.3, 0.9});
    }
    const Vector centre = place(has_radius ? half.x() : half.norm());
    collider.center = change(dx_ * centre, dx_ * (centre - travel() * centre.normalized()));
    scene_.add(collider);
  }

  void add_half_plane(const std::string& name, const Vector& normal) {
    double level = 0;
    for (const Circle& circle : taken_) level = std::min(level, normal.dot(circle.centre) - circle.radius - 0.1);
    const double reached = level + travel();
    Collider collider{.name = name, .shape = normal.x() == 0 ? "ground" : "plane", .mu = friction()};
    if (collider.shape == "ground") {
      collider.height = change(dx_ * level, dx_ * reached);
    } else {
      collider.normal = {normal.x(), normal.y()};
      collider.origin = change(dx_ * level * normal, dx_ * reached * normal);
    }
    scene_.add(collider);
    scene_.add(Probe{.name = name + "_force", .type = "collider_force", .collider = name});
  }

  Random random_;
  bool harsh_;
  double scale_;
  bool is_free_ = false;
  double dx_ = 0;
  double dt_ = 0;
  double modulus_ = 0;
  std::vector<Circle> taken_;
  Scene scene_;
};

}  // namespace

Scene random_scene(int seed, Temper temper, double scale) { return Composer(seed, temper, scale).compose(); }

Scene random_collision(int seed) { return Composer(seed, Temper::gentle, 1).compose_free(); }

int seed_count(int usual) {
  const char* const wanted = std::getenv("PLIANT_SEEDS");
  return wanted != nullptr ? std::stoi(wanted) : usual;
}

}  // namespace pliant::test
