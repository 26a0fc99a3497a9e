#include "sparse/schedule.hpp"

namespace pliant::core {

Schedule::Schedule(const SymbolicFactor& structure) {
  const Lists<int>& rows = structure.rows;
  const int size = structure.size();
  std::vector<int> levels(size, 0);
  for (int j = 0; j < size; ++j) {
    if (rows[j].size() > 0) levels[*rows[j].first] = max(levels[*rows[j].first], levels[j] + 1);
    level_count = max(level_count, levels[j] + 1);
  }
  const auto for_blocks = [&](const auto& visit) {
    for (int j = 0; j < size; ++j) {
      for (int block = rows.starts[j]; block < rows.starts[j + 1]; ++block) visit(Place{j, block});
    }
  };

  columns = make_lists<int>(level_count, [&](const auto& add) {
    for (int j = 0; j < size; ++j) add(levels[j], j);
  });
  places = make_lists<Place>(level_count, [&](const auto& add) {
    for (int j = 0; j < size; ++j) add(levels[j], Place{j, -1});
    for_blocks([&](const Place& place) { add(levels[place.column], place); });
  });
  in_row = make_lists<Place>(
      size, [&](const auto& add) { for_blocks([&](const Place& place) { add(rows.items[place.block], place); }); });
}

}  // namespace pliant::core
