#include "sparse/subtrees.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "sparse/structure.hpp"

namespace pliant::core {
namespace {

/// Subtrees as their blocks and their last panel, heaviest first.
using Roots = std::set<std::pair<double, int>, std::greater<>>;

/// Gives each subtree to the lightest domain so far. Returns the heaviest domain's load.
double deal(const Roots& roots, int domain_count, std::vector<int>& owners) {
  std::vector<double> loads(domain_count);
  for (const auto& [weight, panel] : roots) {
    owners[panel] = static_cast<int>(std::min_element(loads.begin(), loads.end()) - loads.begin());
    loads[owners[panel]] += weight;
  }
  return *std::max_element(loads.begin(), loads.end());
}

}  // namespace

Subtrees::Subtrees(const SymbolicFactor& structure, int domain_count) {
  const Array<Panel>& panels = structure.panels;
  std::vector<int> panel_of;
  for (int p = 0; p < panels.size(); ++p) panel_of.insert(panel_of.end(), panels[p].width, p);
  const auto tail_of = [&](int p) { return structure.rows[panels[p].column + panels[p].width - 1]; };
  const auto parent_of = [&](int p) { return panels[p].shared_rows > 0 ? panel_of[tail_of(p)[0]] : -1; };
  const auto own_weight = [&](int p) { return panels[p].width * (panels[p].shared_rows + 8.0); };

  std::vector<double> weights(panels.size());
  Roots roots;
  double total = 0;
  for (int p = 0; p < panels.size(); ++p) {
    weights[p] += own_weight(p);
    total += own_weight(p);
    if (parent_of(p) >= 0) weights[parent_of(p)] += weights[p];
    if (parent_of(p) < 0) roots.emplace(weights[p], p);
  }
  const Lists<int> children = make_lists<int>(panels.size(), [&](const auto& add) {
    for (int p = 0; p < panels.size(); ++p) {
      if (parent_of(p) >= 0) add(parent_of(p), p);
    }
  });

  // Moves the root of the heaviest subtree to the top, until the rest can be dealt out evenly.
  constexpr int in_top = -1;
  constexpr int as_parent = -2;
  std::vector<int> owners(panels.size(), as_parent);
  const auto is_even = [&] {
    const double most = 1.06 * total / domain_count;
    return roots.begin()->first <= most && deal(roots, domain_count, owners) <= most;
  };
  while (!roots.empty() && !is_even()) {
    const int root = roots.extract(roots.begin()).value().second;
    owners[root] = in_top;
    total -= own_weight(root);
    for (const int child : children[root]) roots.emplace(weights[child], child);
  }

  top_rows = Array<int>(panels.size(), -1);
  for (int p = panels.size() - 1; p >= 0; --p) {
    if (owners[p] == as_parent) owners[p] = owners[parent_of(p)];
    const auto is_in_top = [&](int row) { return owners[panel_of[row]] == in_top; };
    if (owners[p] != in_top)
      top_rows[p] = static_cast<int>(std::count_if(tail_of(p).begin(), tail_of(p).end(), is_in_top));
  }
  domains = make_lists<int>(domain_count, [&](const auto& add) {
    for (int p = 0; p < panels.size(); ++p) {
      if (owners[p] != in_top) add(owners[p], p);
    }
  });
  top = indices_where(panels.size(), [&](int p) { return owners[p] == in_top; });
  border = indices_where(panels.size(), [&](int p) { return top_rows[p] != 0; });
}

}  // namespace pliant::core
