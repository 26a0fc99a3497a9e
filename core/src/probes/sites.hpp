#pragma once

// Where a body's stress is continuous. A site is a node as the elements of one region see it, so a node on an interface
// has a site for each side. Regions differ in their material, in their modulus, in the active actuators that stretch
// them, or in being held throughout.

#include <vector>

#include "model/model.hpp"

namespace pliant::core {

/// An element, with all that recovery asks of it.
struct Patch {
  int element = 0;
  int corners = 0;  ///< 3 or 4; 0 for a rigid piece, which has no sites
  int nodes[4] = {};
  int sites[4] = {};
  int material = 0;
  double modulus = 0;
  int drive = -1;         ///< the one that holds all its nodes, if any
  unsigned activity = 0;  ///< a hash of the active actuators that it is in

  bool is_same_region(const Patch& other) const;
  /// Whether the moduli differ by less than this factor.
  bool is_like(const Patch& other, double ratio) const {
    return material == other.material && modulus < ratio * other.modulus && other.modulus < ratio * modulus;
  }
  /// -1 if it has no such corner.
  int corner_at(int node) const;
};

struct Site {
  int node = 0;
  int sibling = -1;  ///< the next site at that node
  int patch = 0;     ///< the first that has it
  int borders = 0;   ///< how often the outline of its region passes it
  int before = -1;   ///< its neighbours on that outline, which has the region on its left
  int after = -1;
};

class Sites {
 public:
  template <class T>
  Sites(const ModelOf<T>& model, int body);

  int patch_of(int element) const;
  /// The others follow from Site::sibling.
  int first_at(int node) const { return first_[node - nodes.first]; }
  /// The six-node triangle that a patch is a quarter of, or null.
  const SixNodeTriangle* whole_of(const Patch& patch) const;
  bool is_linear(const Patch& patch) const { return groups_.linear.contains(patch.element); }

  Range nodes;
  std::vector<Patch> patches;  ///< by ascending element
  std::vector<Site> all;
  Lists<int> around;  ///< per site, its patches

 private:
  void list_patches(const Array<int>& element_of_triangle, Range triangles);
  void find_sites();
  void find_borders();

  const ElementGroups& groups_;
  std::vector<int> first_;
};

template <class T>
Sites::Sites(const ModelOf<T>& model, int body) : nodes(model.bodies[body].nodes), groups_(model.elements.groups) {
  list_patches(model.element_of_triangle, model.bodies[body].triangles);
  for (Patch& patch : patches) {
    patch.material = model.elements.block_of(patch.element).material;
    patch.modulus = plain(model.elements.mu[patch.element]);
    for (int k = 0; k < patch.corners; ++k) {
      patch.nodes[k] = model.elements.nodes[k][patch.element];
      const int drive = model.points.drive[patch.nodes[k]];
      patch.drive = k == 0 || drive == patch.drive ? drive : -1;
    }
  }
  unsigned number = 0;
  for (const Active<T>& active : core::all<Active>(model.actuators)) {
    ++number;
    if (!nodes.contains(model.elements.nodes[0][active.elements[0]])) continue;
    for (const int element : active.elements) {
      unsigned& activity = patches[patch_of(element)].activity;
      activity = 1000003 * activity + number;
    }
  }
  find_sites();
  find_borders();
}

}  // namespace pliant::core
