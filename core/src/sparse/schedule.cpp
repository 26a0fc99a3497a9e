#include "sparse/schedule.hpp"

namespace pliant::core {
namespace {

using Run = Schedule::Run;

/// List scheduling of a triangular solve. Unknown j has the terms from starts[j] to starts[j + 1], and term t reads the
/// unknown source(t). A backward solve takes both the unknowns and their terms from the last.
Lists<Run> rounds_of(int size, const Array<int>& starts, bool is_backward, const auto& source) {
  const int stride = is_backward ? -1 : 1;
  std::vector<std::pair<int, Run>> runs;
  std::vector<int> known_from(size);
  int round_count = 0;
  for (int i = 0; i < size; ++i) {
    const int j = is_backward ? size - 1 - i : i;
    const int first = is_backward ? starts[j + 1] - 1 : starts[j];
    const int terms = starts[j + 1] - starts[j];
    int round = 0;
    for (int done = 0; done == 0 || done < terms; done += Run::longest) {
      const int count = min(+Run::longest, terms - done);
      const Run run{j, first + stride * done, count, done == 0, done + count == terms};
      for (int k = 0; k < count; ++k) round = max(round, known_from[source(run.first + stride * k)]);
      runs.emplace_back(round++, run);
    }
    known_from[j] = round;
    round_count = max(round_count, round);
  }
  return make_lists<Run>(round_count, [&](const auto& add) {
    for (int count = Run::longest; count >= 0; --count) {
      for (const auto& [round, run] : runs) {
        if (run.count == count) add(round, run);
      }
    }
  });
}

}  // namespace

Schedule::Schedule(const SymbolicFactor& structure) {
  const Lists<int>& rows = structure.rows;
  const int size = structure.size();
  std::vector<int> levels(size, 0);
  int level_count = 0;
  for (int j = 0; j < size; ++j) {
    if (rows[j].size() > 0) levels[*rows[j].first] = max(levels[*rows[j].first], levels[j] + 1);
    level_count = max(level_count, levels[j] + 1);
  }
  const auto for_blocks = [&](const auto& visit) {
    for (int j = 0; j < size; ++j) {
      for (int block = rows.starts[j]; block < rows.starts[j + 1]; ++block) visit(Place{j, block});
    }
  };

  widths = Array<int>(level_count);
  for (const int level : levels) ++widths[level];
  places = make_lists<Place>(level_count, [&](const auto& add) {
    for (int j = 0; j < size; ++j) add(levels[j], Place{j, -1});
    for_blocks([&](const Place& place) { add(levels[place.column], place); });
  });
  in_row = make_lists<Place>(
      size, [&](const auto& add) { for_blocks([&](const Place& place) { add(rows.items[place.block], place); }); });
  forward = rounds_of(size, in_row.starts, false, [&](int term) { return in_row.items[term].column; });
  backward = rounds_of(size, rows.starts, true, [&](int term) { return rows.items[term]; });
}

}  // namespace pliant::core
