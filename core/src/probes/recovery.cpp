#include "probes/recovery.hpp"

namespace pliant::core {

RecoveryBuilder::RecoveryBuilder(const Sites& sites)
    : sites_(sites), of_site_(sites.all.size(), -1), of_point_(sites.patches.size(), -1), slots_(of_point_) {}

int RecoveryBuilder::at_site(int site) {
  if (of_site_[site] >= 0) return of_site_[site];
  int elements = 0;
  for (const int patch : sites_.around[site]) elements += add_extrapolation(patch, sites_.all[site]);
  if (elements == 0) return of_site_[site] = at_point(sites_.all[site].patch);
  for (int i = starts_.back(); i < count_of(terms_); ++i) terms_[i].weight /= elements;
  return of_site_[site] = end_sample();
}

int RecoveryBuilder::at_point(int patch) {
  if (of_point_[patch] >= 0) return of_point_[patch];
  add(patch, 0, 1);
  return of_point_[patch] = end_sample();
}

/// Returns whether the patch has a say at the site.
bool RecoveryBuilder::add_extrapolation(int patch, const Site& site) {
  const Patch& own = sites_.patches[patch];
  if (const SixNodeTriangle* whole = sites_.whole_of(own)) return add_from_quarter(patch, *whole, site.node);
  const int k = own.corner_at(site.node);
  if (own.corners == 4) {
    add_bending(patch, k);
  } else if (site.borders == 1 && own.sites[(k + 1) % 3] != site.after && own.sites[(k + 2) % 3] != site.before) {
    return false;  // a linear triangle has no slope, but one with a side on the surface has the surface's own stretch
  }
  add(patch, 0, 1);
  return true;
}

/// A cell's bending is that of its middle. At the end of a beam no next cell makes up for that, so the one before does.
void RecoveryBuilder::add_bending(int patch, int corner) {
  const Patch& own = sites_.patches[patch];
  const double places[] = {corner == 1 || corner == 2 ? 0.5 : -0.5, corner >= 2 ? 0.5 : -0.5};
  const int along_fibre[] = {3 - corner, corner ^ 1};
  for (int axis = 0; axis < 2; ++axis) {
    const Span<int> inwards = sites_.around[own.sites[along_fibre[axis]]];
    int before = patch;
    if (sites_.around[own.sites[corner]].size() == 1 && inwards.size() == 2) before = inwards[inwards[0] == patch];
    if (sites_.patches[before].corners != 4 || sites_.patches[before].sites[corner] != own.sites[along_fibre[axis]])
      before = patch;
    add(patch, 1 + axis, 1.5 * places[axis]);
    add(before, 1 + axis, -0.5 * places[axis]);
  }
}

/// By the plane through the three outer points. A triangle that is in several regions has only its quarters' values.
bool RecoveryBuilder::add_from_quarter(int patch, const SixNodeTriangle& whole, int node) {
  int quarters[4];
  for (int k = 0; k < 4; ++k) {
    quarters[k] = whole.elements[k] < 0 ? -1 : sites_.patch_of(whole.elements[k]);
    if (quarters[k] >= 0 && sites_.patches[quarters[k]].is_same_region(sites_.patches[patch])) continue;
    add(patch, 0, 1);
    return true;
  }
  for (int k = 0; k < 3; ++k) {
    const bool is_beside = node == whole.nodes[3 + k] || node == whole.nodes[3 + (k + 2) % 3];
    const double barycentric = node == whole.nodes[k] ? 1 : is_beside ? 0.5 : 0;
    add(quarters[k], 0, 2 * barycentric - 1.0 / 3);
  }
  return true;
}

void RecoveryBuilder::add(int patch, int part, double weight) {
  // Nothing holds the volume at a point without weight, so its own pressure means nothing.
  const SixNodeTriangle* whole = sites_.whole_of(sites_.patches[patch]);
  if (whole && whole->weighted_points == 3 && whole->elements[3] == sites_.patches[patch].element) {
    for (int k = 0; k < 3; ++k) add(sites_.patch_of(whole->elements[k]), part, weight / 3);
    return;
  }
  if (slots_[patch] < 0) {
    slots_[patch] = count_of(elements_);
    elements_.push_back(sites_.patches[patch].element);
  }
  const int index = Recovery::parts * slots_[patch] + part;
  // The three quarters at the middle of a side all add the same three points.
  for (int i = count_of(terms_) - 1; i >= max(starts_.back(), count_of(terms_) - 8); --i) {
    if (terms_[i].index != index) continue;
    terms_[i].weight += weight;
    return;
  }
  terms_.push_back({index, weight});
}

int RecoveryBuilder::end_sample() {
  starts_.push_back(count_of(terms_));
  return count() - 1;
}

}  // namespace pliant::core
