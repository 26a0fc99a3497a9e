#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace pliant::study {

/// A column of text in a table. Its blank cells take no room.
struct Labels {
  using Cell = std::pair<int, std::string>;

  std::string name;
  std::vector<Cell> cells;  ///< by ascending row

  /// Rows must be added in ascending order.
  void add(int row, std::string text) {
    if (!text.empty()) cells.emplace_back(row, std::move(text));
  }

  [[nodiscard]] std::string operator[](int row) const {
    const auto found =
        std::partition_point(cells.begin(), cells.end(), [&](const Cell& cell) { return cell.first < row; });
    return found != cells.end() && found->first == row ? found->second : "";
  }
};

}  // namespace pliant::study
