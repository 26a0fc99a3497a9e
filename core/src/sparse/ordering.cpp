#include "sparse/ordering.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "math/interruption.hpp"

namespace pliant::core {
namespace {

constexpr std::array<Vec2, 4> directions{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

class NestedDissection {
 public:
  NestedDissection(const std::vector<int>& vertices, const Lists<int>& neighbours, const Array<Vec2>& positions)
      : neighbours_(neighbours), rank_(positions.size()), side_(positions.size()), reach_(vertices.size()) {
    std::vector<std::pair<double, int>> keyed(vertices.size());
    for (size_t d = 0; d < directions.size(); ++d) {
      heed_interruption();
      std::transform(vertices.begin(), vertices.end(), keyed.begin(),
                     [&](int v) { return std::pair(dot(directions[d], positions[v]), v); });
      std::sort(keyed.begin(), keyed.end());
      for (const auto& [key, v] : keyed) sorted_[d].push_back(v);
    }
  }

  std::vector<int> order() && {
    std::vector<Range> parts{{0, count_of(reach_)}};
    while (!parts.empty()) {
      const Range part = parts.back();
      parts.pop_back();
      if (part.count <= 3) continue;
      const Cut cut = best_cut(part);
      if (cut.cost == infinity) continue;
      for (const Range half : split(part, cut)) parts.push_back(half);
    }
    return std::move(sorted_[0]);
  }

 private:
  enum Side : unsigned char { before, after, separator };

  /// The vertices ranked below `at` that have a neighbour at or above it separate the part.
  struct Cut {
    double cost = infinity;
    size_t direction = 0;
    int at = 0;
  };

  /// Finds, for each vertex of the part in this direction's order, the highest rank among its neighbours.
  void find_reaches(Range part, size_t direction) {
    const std::vector<int>& sorted = sorted_[direction];
    for (int i = part.first; i < part.end(); ++i) rank_[sorted[i]] = i;
    for (int i = part.first; i < part.end(); ++i) {
      int reach = i;
      for (const int neighbour : neighbours_[sorted[i]]) reach = max(reach, rank_[neighbour]);
      reach_[i] = reach;
    }
  }

  Cut best_cut(Range part) {
    Cut best;
    for (size_t direction = 0; direction < directions.size(); ++direction) {
      heed_interruption();
      find_reaches(part, direction);
      scratch_.assign(part.count, 0);  // how many vertices stop being in the separator after each rank
      int width = 0;
      for (int i = 0; i + 1 < part.count; ++i) {
        ++scratch_[reach_[part.first + i] - part.first];
        width += 1 - scratch_[i];
        const double low = i + 1 - width;
        const double high = part.count - i - 1;
        if (5 * min(low, high) < low + high) continue;
        const double cost = (width + 0.5) / (low * high);
        if (cost < best.cost) best = {cost, direction, part.first + i + 1};
      }
    }
    return best;
  }

  /// Rearranges the part, in every direction, as its two halves and then the separator.
  std::array<Range, 2> split(Range part, const Cut& cut) {
    find_reaches(part, cut.direction);
    std::array<int, 3> sizes{};
    for (int i = part.first; i < part.end(); ++i) {
      const int v = sorted_[cut.direction][i];
      side_[v] = i >= cut.at ? after : reach_[i] >= cut.at ? separator : before;
      ++sizes[side_[v]];
      if (side_[v] == separator) rank_[v] = -1;  // the halves no longer see it
    }
    for (std::vector<int>& sorted : sorted_) {
      scratch_.assign(sorted.begin() + part.first, sorted.begin() + part.end());
      std::array<int, 3> next{part.first, part.first + sizes[before], part.end() - sizes[separator]};
      for (const int v : scratch_) sorted[next[side_[v]]++] = v;
    }
    return {{{part.first, sizes[before]}, {part.first + sizes[before], sizes[after]}}};
  }

  const Lists<int>& neighbours_;
  std::array<std::vector<int>, directions.size()> sorted_;
  std::vector<int> rank_;
  std::vector<Side> side_;
  std::vector<int> reach_;
  std::vector<int> scratch_;
};

}  // namespace

std::vector<int> dissect(const std::vector<int>& vertices, const Lists<int>& neighbours, const Array<Vec2>& positions) {
  return NestedDissection(vertices, neighbours, positions).order();
}

}  // namespace pliant::core
