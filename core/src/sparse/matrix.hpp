#pragma once

// A sparse symmetric matrix of 2 × 2 blocks, with a row for each point.

#include "model/model.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

/// The blocks above the diagonal that may be non-zero.
struct Pattern {
  Array<Edge> links;      ///< a < b
  Lists<int> links_from;  ///< per point, the links whose a it is

  Pattern() = default;
  Pattern(int point_count, std::vector<Edge> all_links) : links(std::move(all_links)) {
    links_from = make_lists<int>(point_count, [&](const auto& add) {
      for (int link = 0; link < links.size(); ++link) add(links[link].a, link);
    });
  }

  /// The link with a < b, or -1.
  PLIANT_SHARED int find(int a, int b) const {
    for (const int link : links_from[a]) {
      if (links[link].b == b) return link;
    }
    return -1;
  }
};

struct BlockMatrix {
  Array<Mat2> diagonal;  ///< per point
  Array<Mat2> links;     ///< per link of a Pattern: the block at (a, b)
};

/// The outcome of a factorisation.
enum class FactorStatus {
  positive,
  indefinite,
  imprecise,  ///< a pivot is within rounding error of 0, so higher precision is needed
  interrupted,
};

}  // namespace pliant::core
