#include "picture/water.hpp"

#include "picture/palette.hpp"
#include "picture/symbol.hpp"
#include "simulation/impl.hpp"

namespace pliant::picture {

std::vector<Item> water_items(const Simulation& simulation, const std::vector<std::vector<Vec2>>& nodes) {
  const core::Model& model = simulation.impl()->model();
  if (model.fluid.edges.empty()) return {};
  const Vec2 down = core::downwards(core::vector_at(simulation.impl()->state().channels, model.gravity));
  // Water that has no surface is drawn with one that is too far away to be seen.
  const Spot start = model.fluid.has_level ? Spot{{0, model.fluid.level}} : Spot{nodes[0][0], -1e5 * down};
  const Item water{.paths = {{{start.at, start.offset + perpendicular(down)}, start}},
                   .layer = Layer::backdrop,
                   .endless = true,
                   .ink = inks::water};
  std::vector<Item> items = {water};
  if (model.fluid.has_level) {
    Item& surface = items.emplace_back(water);
    surface.width = 1.5;
    surface.ink = inks::water_surface;
  }
  // Chambers are dry.
  for (std::size_t b = 0; b < nodes.size(); ++b) {
    for (const Layout::Chamber& chamber : simulation.layout().bodies[b].chambers)
      items.push_back({.paths = paths_along(chamber.loops, nodes[b]), .layer = Layer::backdrop, .ink = inks::paper});
  }
  return items;
}

}  // namespace pliant::picture
