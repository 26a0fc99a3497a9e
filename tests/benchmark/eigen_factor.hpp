#pragma once

#include <Eigen/SparseCholesky>
#include <vector>

#include "sparse/blocks.hpp"

namespace pliant::core {

/// Eigen's SimplicialLDLT in the place of the solver's own factor: the benchmark's baseline, and the tests' oracle.
/// It gets every fair advantage: one analysis for each pattern, and values written straight into the matrix.
class EigenFactor {
 public:
  void analyse(const PointTable& points, const Pattern& pattern, const Vectors& /*positions*/) {
    unknowns_.clear();
    std::vector<int> place(points.role.size(), -1);
    for (int point = 0; point < points.role.size(); ++point) {
      if (points.role[point] != Role::free) continue;
      place[point] = 2 * static_cast<int>(unknowns_.size());
      unknowns_.push_back(point);
    }

    // Each entry of the upper triangle first holds the index of its source, which the matrix then sorts for us.
    std::vector<Source> sources;
    std::vector<Eigen::Triplet<double>> entries;
    const auto add_block = [&](int a, int b, int block) {
      for (int k = 0; k < 4; ++k) {
        if (a == b && k == 2) continue;
        entries.emplace_back(place[a] + k / 2, place[b] + k % 2, static_cast<double>(sources.size()));
        sources.push_back({a == b, block, k});
      }
    };
    for (const int point : unknowns_) add_block(point, point, point);
    for (int link = 0; link < pattern.links.size(); ++link) {
      const auto [a, b] = pattern.links[link];
      if (place[a] >= 0 && place[b] >= 0) add_block(a, b, link);
    }
    const auto size = static_cast<Eigen::Index>(2 * unknowns_.size());
    upper_.resize(size, size);
    upper_.setFromTriplets(entries.begin(), entries.end());
    sources_.clear();
    for (const double index : upper_.coeffs()) sources_.push_back(sources[static_cast<size_t>(index)]);
    ldlt_.analyzePattern(upper_);
    right_side_.resize(size);
  }

  static void widen() {}
  static bool is_wide() { return true; }

  template <class Team>
  FactorStatus factor(const Team& /*team*/, const BlockMatrix& matrix, FactorScratch& /*scratch*/) {
    double* value = upper_.valuePtr();
    for (const Source& source : sources_) {
      const Mat2& block = (source.is_diagonal ? matrix.diagonal : matrix.links)[source.block];
      const double entries[4] = {block.xx, block.xy, block.yx, block.yy};
      *value++ = entries[source.entry];
    }
    ldlt_.factorize(upper_);
    return ldlt_.info() == Eigen::Success && (ldlt_.vectorD().array() > 0).all() ? FactorStatus::positive
                                                                                 : FactorStatus::indefinite;
  }

  template <class Team>
  void solve(const Team& /*team*/, Vectors& x, FactorScratch& /*scratch*/) {
    Eigen::Index row = 0;
    for (const int point : unknowns_) {
      right_side_[row++] = x[point].x;
      right_side_[row++] = x[point].y;
    }
    solution_ = ldlt_.solve(right_side_);
    row = 0;
    for (const int point : unknowns_) {
      x[point].x = solution_[row++];
      x[point].y = solution_[row++];
    }
  }

 private:
  struct Source {
    bool is_diagonal;
    int block;
    int entry;
  };

  std::vector<int> unknowns_;
  std::vector<Source> sources_;
  Eigen::SparseMatrix<double> upper_;
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Upper> ldlt_;
  Eigen::VectorXd right_side_;
  Eigen::VectorXd solution_;
};

}  // namespace pliant::core
