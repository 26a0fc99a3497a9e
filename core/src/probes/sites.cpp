#include "probes/sites.hpp"

#include <algorithm>

#include "math/interruption.hpp"

namespace pliant::core {

bool Patch::is_same_region(const Patch& other) const {
  // A gently graded material is one region. The limit is not round, so that no usual scene sits right on it.
  return is_like(other, 1.17) && drive == other.drive && activity == other.activity;
}

int Patch::corner_at(int node) const {
  int k = corners - 1;
  while (k >= 0 && nodes[k] != node) --k;
  return k;
}

int Sites::patch_of(int element) const {
  const auto is_before = [element](const Patch& patch) { return patch.element < element; };
  return static_cast<int>(std::partition_point(patches.begin(), patches.end(), is_before) - patches.begin());
}

const SixNodeTriangle* Sites::whole_of(const Patch& patch) const {
  if (!groups_.quarters.contains(patch.element)) return nullptr;
  return &groups_.quadratic[groups_.quarter_of[patch.element - groups_.quarters.first] / 4];
}

void Sites::list_patches(const Array<int>& element_of_triangle, Range triangles) {
  std::vector<int> elements(element_of_triangle.begin() + triangles.first,
                            element_of_triangle.begin() + triangles.end());
  sort_unique(elements);
  for (const int e : elements) {
    if (e >= 0) patches.push_back({e, groups_.rigid.contains(e) ? 0 : groups_.quadrilaterals.contains(e) ? 4 : 3});
  }
}

void Sites::find_sites() {
  first_.assign(nodes.count, -1);
  for (int p = 0; p < count_of(patches); ++p) {
    heed_interruption();
    Patch& patch = patches[p];
    for (int k = 0; k < patch.corners; ++k) {
      int& first = first_[patch.nodes[k] - nodes.first];
      int site = first;
      while (site >= 0 && !patches[all[site].patch].is_same_region(patch)) site = all[site].sibling;
      if (site < 0) {
        all.push_back({patch.nodes[k], first, p});
        site = first = count_of(all) - 1;
      }
      patch.sites[k] = site;
    }
  }
  around = make_lists<int>(count_of(all), [&](const auto& add) {
    for (int p = 0; p < count_of(patches); ++p) {
      for (int k = 0; k < patches[p].corners; ++k) add(patches[p].sites[k], p);
    }
  });
}

/// A side is on a border if no patch of the region has it the other way round.
void Sites::find_borders() {
  const auto has_side = [&](int from, int to) {
    // Searching the smaller fan keeps the work linear where many triangles share a node.
    for (const int p : around[around[from].size() < around[to].size() ? from : to]) {
      const Patch& patch = patches[p];
      for (int k = 0; k < patch.corners; ++k) {
        if (patch.sites[k] == from && patch.sites[(k + 1) % patch.corners] == to) return true;
      }
    }
    return false;
  };
  for (const Patch& patch : patches) {
    for (int k = 0; k < patch.corners; ++k) {
      const int a = patch.sites[k];
      const int b = patch.sites[(k + 1) % patch.corners];
      if (has_side(b, a)) continue;
      all[a].borders += 1;
      all[a].after = b;
      all[b].before = a;
    }
  }
}

}  // namespace pliant::core
