#include "sparse/structure.hpp"

#include <algorithm>

#include "sparse/ordering.hpp"

namespace pliant::core {
namespace {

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
  order.insert(order.end(), anchors.begin(), anchors.end());
  return order;
}

/// A column has its own entries and those of its children in the elimination tree.
Lists<int> fill_in(int size, const Lists<FactorStructure::Entry>& entries) {
  std::vector<int> starts{0};
  std::vector<int> rows;
  std::vector<int> seen_in(size, -1);
  std::vector<int> first_child(size, -1);
  std::vector<int> next_sibling(size, -1);
  for (int column = 0; column < size; ++column) {
    const auto include = [&](int row) {
      if (std::exchange(seen_in[row], column) != column) rows.push_back(row);
    };
    for (int child = first_child[column]; child >= 0; child = next_sibling[child]) {
      for (int i = starts[child] + 1; i < starts[child + 1]; ++i) include(rows[i]);
    }
    for (const FactorStructure::Entry& entry : entries[column]) include(entry.row);
    const auto first = rows.begin() + starts.back();
    if (!std::is_sorted(first, rows.end())) std::sort(first, rows.end());
    if (first != rows.end()) next_sibling[column] = std::exchange(first_child[*first], column);
    starts.push_back(static_cast<int>(rows.size()));
  }
  rows.shrink_to_fit();
  return {std::move(starts), std::move(rows)};
}

}  // namespace

FactorStructure::FactorStructure(const PointTable& points, const Pattern& pattern, const Vectors& positions)
    : order(order_unknowns(points, pattern, positions)) {
  std::vector<int> place(positions.size(), -1);
  for (int i = 0; i < size(); ++i) place[order[i]] = i;

  entries = make_lists<Entry>(size(), [&](const auto& add) {
    for (int link = 0; link < pattern.links.size(); ++link) {
      const int a = place[pattern.links[link].a];
      const int b = place[pattern.links[link].b];
      if (a >= 0 && b >= 0) add(min(a, b), Entry{max(a, b), link, a < b});
    }
  });
  rows = fill_in(size(), entries);
  columns = make_lists<RowBlock>(size(), [&](const auto& add) {
    for (int column = 0; column < size(); ++column) {
      for (int i = rows.starts[column]; i < rows.starts[column + 1]; ++i) add(rows.items[i], RowBlock{column, i});
    }
  });
  for (int column = 0; column < size(); ++column) block_products += 0.5 * square<double>(rows[column].size() + 1);
}

}  // namespace pliant::core
