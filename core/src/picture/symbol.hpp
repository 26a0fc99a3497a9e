#pragma once

#include <string_view>
#include <vector>

#include "picture/footprint.hpp"

namespace pliant::picture {

std::vector<Path> paths_along(const Chains& chains, const std::vector<Vec2>& nodes);
/// Slanted ticks on the left of an item's paths, as engineers mark a fixed support.
Item hatching(Item item, double depth);

/// The marks of which an actuator makes its symbol, in its `draw`. Each has the actuator's ink, and is put on what the
/// actuator has read. Places are in metres, widths in pixels, and a strength runs from the paper at 0 to the ink at 1.
struct Symbol {
  const Simulation& simulation;
  const Layout::Actuator& actuator;
  const Footprint& footprint;
  const Picture& picture;
  Ink ink;
  std::vector<Item> items;

  /// The present value of a signal that it offers; a number is x.
  [[nodiscard]] Vec2 command(std::string_view key, const Vec2& otherwise = {}) const;
  /// Its first point, or else the middle of its nodes.
  [[nodiscard]] Vec2 point() const;
  /// Its point on the other body, or else its anchor.
  [[nodiscard]] Vec2 other_end() const;
  /// The direction that it has read, at rest; zero if it has none.
  [[nodiscard]] Vec2 direction() const { return vector_of(actuator.direction.value_or(Layout::Point{})); }

  // On its nodes

  /// Lines along the boundary, and dots elsewhere.
  void selection(double width, bool halo = true, double strength = 1);
  /// The same, hatched.
  void clamp();
  /// The same on wheels, which bear along a unit vector.
  void rollers(const Vec2& normal);
  /// Faint lines and dots, for a hold that has let go.
  void open_clamp();
  /// Out of their middle. There is none for a zero vector.
  void arrow(const Vec2& way);

  // At places

  /// Through its points, with an eyelet at each.
  void cable(double width);
  void coil(const Vec2& from, const Vec2& to);
  /// A fixed one, across the way from a place to it.
  void wall(const Vec2& from, const Vec2& at);
  void pivot(const Vec2& at);
  /// A pivot on a fixed foot.
  void support(const Vec2& at);

  // On its loops

  void shade(double strength);
  /// A band, with arrows towards the material if `push` is positive, and away from it if it is negative.
  void rim(double strength, double push);

  // On its elements

  void outline(double width);
  /// Short lines that turn with the material, along a direction at rest. They may have one or two arrowheads.
  void fibres(const Vec2& way, double length, double width, int heads);
  /// Faint arrows all over the view.
  void field(const Vec2& way);

  /// The symbol of an actuator that has no `draw`.
  void plain();
  /// For any other mark.
  void add(Item item, double strength = 1);

 private:
  [[nodiscard]] const Layout::Body& body() const { return simulation.layout().bodies[actuator.body]; }
  [[nodiscard]] const std::vector<Vec2>& nodes() const { return picture.nodes[actuator.body]; }
  void disc(const Vec2& at, double diameter, double strength = 1);
};

/// How the actuators of one type are drawn.
struct Emblem {
  std::string_view type;
  Ink ink;
  void (*draw)(Symbol&);
};
const std::vector<Emblem>& emblems();

}  // namespace pliant::picture
