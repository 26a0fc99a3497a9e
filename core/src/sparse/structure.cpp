#include "sparse/structure.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "math/interruption.hpp"
#include "math/vectorised.hpp"
#include "sparse/ordering.hpp"
#include "team/workers.hpp"

namespace pliant::core {
namespace {

using Entry = SymbolicFactor::Entry;

std::vector<int> order_unknowns(const PointTable& points, const Pattern& pattern, const Vectors& positions) {
  const auto is_soft = [&](int point) { return points.role[point] == Role::free && points.piece[point] < 0; };
  const Lists<int> neighbours = make_lists<int>(positions.size(), [&](const auto& add) {
    for (const auto [a, b] : pattern.links) {
      if (!is_soft(a) || !is_soft(b)) continue;
      add(a, b);
      add(b, a);
    }
  });
  std::vector<int> soft;
  std::vector<int> anchors;
  for (int point = 0; point < positions.size(); ++point) {
    if (points.role[point] == Role::free) (is_soft(point) ? soft : anchors).push_back(point);
  }
  std::vector<int> order = dissect(soft, neighbours, positions);
  append(order, anchors);
  return order;
}

Lists<Entry> entries_of(const Pattern& pattern, const Array<int>& order, int point_count) {
  std::vector<int> place(point_count, -1);
  for (int i = 0; i < order.size(); ++i) place[order[i]] = i;
  return make_lists<Entry>(order.size(), [&](const auto& add) {
    for (int link = 0; link < pattern.links.size(); ++link) {
      const int a = place[pattern.links[link].a];
      const int b = place[pattern.links[link].b];
      if (a >= 0 && b >= 0) add(min(a, b), Entry{max(a, b), link, a < b});
    }
  });
}

/// A column's pattern is its own entries and its children's in the elimination tree. Its first row is its parent.
Lists<int> symbolic_factor(int size, const Lists<Entry>& entries) {
  std::vector<int> starts{0};
  std::vector<int> rows;
  std::vector<int> seen_in(size, -1);
  std::vector<int> first_child(size, -1);
  std::vector<int> next_sibling(size, -1);
  for (int column = 0; column < size; ++column) {
    heed_interruption();
    const auto include = [&](int row) {
      if (std::exchange(seen_in[row], column) != column) rows.push_back(row);
    };
    for (int child = first_child[column]; child >= 0; child = next_sibling[child]) {
      for (int i = starts[child] + 1; i < starts[child + 1]; ++i) include(rows[i]);
    }
    for (const Entry& entry : entries[column]) include(entry.row);
    const auto first = rows.begin() + starts.back();
    if (!std::is_sorted(first, rows.end())) std::sort(first, rows.end());
    if (first != rows.end()) next_sibling[column] = std::exchange(first_child[*first], column);
    starts.push_back(count_of(rows));
  }
  rows.shrink_to_fit();
  return {std::move(starts), std::move(rows)};
}

/// Whether a column has just the rows of the one before it, so that both are in one supernode.
bool extends_supernode(const Lists<int>& rows, int column) {
  return column > 0 && rows[column - 1].size() == rows[column].size() + 1 && *rows[column - 1].first == column;
}

/// An equivalent order, with the same fill, that groups independent supernodes of one shape. The loops over short
/// columns then have predictable trip counts, and the processor can overlap them.
std::vector<int> group_supernodes(const Array<int>& order, const Lists<int>& rows) {
  constexpr int window = 1024;  // columns move only within a window, for cache locality
  std::vector<int> heights(order.size(), 0);
  std::vector<std::tuple<int, int, int, int, int>> supernodes;
  for (int first = 0, end = 1; first < order.size(); first = end++) {
    int height = heights[first];
    for (; end < order.size() && extends_supernode(rows, end); ++end) height = max(height, heights[end]);
    supernodes.emplace_back(first / window, height, end - first, rows[first].size(), first);
    for (const int row : rows[end - 1]) heights[row] = max(heights[row], height + 1);
  }
  std::sort(supernodes.begin(), supernodes.end());
  std::vector<int> result;
  for (const auto& [part, height, width, length, first] : supernodes) {
    result.insert(result.end(), order.begin() + first, order.begin() + first + width);
  }
  return result;
}

std::vector<Panel> panels_of(int size, const Lists<int>& rows) {
  std::vector<Panel> panels;
  for (int first = 0, end = 1; first < size; first = end++) {
    while (end < size && end - first < Panel::widest && extends_supernode(rows, end)) ++end;
    panels.push_back({first, end - first, rows[end - 1].size()});
  }
  return panels;
}

}  // namespace

SymbolicFactor::SymbolicFactor(const PointTable& points, const Pattern& pattern, const Vectors& positions)
    : order(order_unknowns(points, pattern, positions)) {
  order = group_supernodes(order, symbolic_factor(size(), entries_of(pattern, order, positions.size())));
  entries = entries_of(pattern, order, positions.size());
  rows = symbolic_factor(size(), entries);
  panels = panels_of(size(), rows);
  updates = make_lists<Panel>(size(), [&](const auto& add) {
    for (const Panel& panel : panels) {
      heed_interruption();
      int below = rows[panel.column].size();
      for (const int row : rows[panel.column])
        add(row, Panel{panel.column, min(row - panel.column, panel.width), --below});
    }
  });
  if (!is_downloaded && size() >= Subtrees::least_size && usable_cores() > 1)
    subtrees = Subtrees(*this, usable_cores());
}

}  // namespace pliant::core
