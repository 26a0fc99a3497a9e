#pragma once

// A frame as a display list, as MuJoCo's mjv_updateScene makes one. It depends on no camera, size or theme, so a
// painter can show a recorded frame at any zoom without the simulation.

#include <span>
#include <string>
#include <vector>

#include "math/linear.hpp"
#include "picture/ink.hpp"
#include "pliant/simulation.hpp"

namespace pliant::picture {

using core::Vec2;

/// A place in the plane, and from there a way that is as long at any zoom. In both, y runs up.
struct Spot {
  Vec2 at;      ///< m
  Vec2 offset;  ///< pixels
};
/// One that ends where it starts is closed, and one of a single spot is a dot.
using Path = std::vector<Spot>;

/// From the back to the front. The rest shapes go over the backdrop, and the skins under the regions.
enum class Layer {
  backdrop,
  under,
  regions,
  over,
  forces  ///< Its offsets are contact forces, which the painter scales to the largest of a run.
};

/// Lines with round ends, or else an area.
struct Item {
  std::vector<Path> paths;
  double width = 0;                    ///< pixels. With 0 it fills its first path, and the others are holes
  double most_width = core::infinity;  ///< m. It thins to this in a wide view, down to 0.6 pixels
  Layer layer = Layer::over;
  bool halo = false;     ///< A rim of paper, one pixel wide, sets it off from what lies under it.
  int heads = 0;         ///< An arrow has one at the end of each path, or one at either end.
  bool endless = false;  ///< Its path is two spots of a line that has no ends. An area is all on the left of that.
  /// Pixels. If it is not 0, the tick is drawn in place of the paths: this far apart along them, with x ahead and y to
  /// their left, or all over the view if there are none.
  double spacing = 0;
  Vec2 tick[2];
  double least_zoom = 0;  ///< It shows from this many pixels a metre to just under `most_zoom`.
  double most_zoom = core::infinity;
  Ink ink;
};

/// What is drawn for one entry of the scene.
struct Part {
  std::string_view section;  ///< "fluid", "colliders", "bodies" or "actuators"
  std::string name;
  std::vector<Item> items;
};

struct Picture {
  std::vector<std::vector<Vec2>>
      nodes;                 ///< of each body, on which its skin is laid; in an axisymmetric scene, mirrored too
  std::vector<Part> parts;   ///< Within a layer, later ones cover earlier ones.
  double largest_force = 0;  ///< rounded up
};

/// How a body's triangles are painted, in every frame. They fade with Layout::Body::fill.
struct Skin {
  /// An entry of the legend.
  struct Key {
    std::string name;
    Ink ink;
    bool is_soft = false;  ///< A field's colours take the place of its ink.
  };

  std::vector<Key> keys;
  std::vector<int> key_of;  ///< each triangle
  std::vector<int> wires;   ///< the lines of the mesh: 3 t + k runs from corner k of triangle t to the next

  [[nodiscard]] const Key& key(std::size_t triangle) const { return keys[key_of[triangle]]; }
};

struct Contents {
  bool forces = false;    ///< of contact
  bool as_built = false;  ///< The bodies are where the scene puts them.
};

Picture picture_of(const Simulation& simulation, Contents contents);
const std::vector<Skin>& skins_of(const Simulation& simulation);

/// Where a scale should end, for these values at the corners of a skin's triangles.
double reach_of(const Skin& skin, std::span<const double> corners, Field field);

}  // namespace pliant::picture
