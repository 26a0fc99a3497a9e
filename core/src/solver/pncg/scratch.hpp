#pragma once

#include "team/vectors.hpp"

namespace pliant::core {

/// A small positive semi-definite matrix, of which the lower triangle is used.
template <int Size>
struct Dense {
  double entries[Size][Size] = {};

  /// Replaces it by L D Lᵀ, with 1 / D on the diagonal. An unknown whose row is zero will be solved as zero.
  PLIANT_SHARED void factor() {
    for (int i = 0; i < Size; ++i) {
      double* row = entries[i];
      for (int j = 0; j < i; ++j) {
        for (int k = 0; k < j; ++k) row[j] -= row[k] * entries[j][k];
      }
      double pivot = row[i];
      for (int j = 0; j < i; ++j) {
        const double multiplier = row[j] * entries[j][j];
        pivot -= multiplier * row[j];
        row[j] = multiplier;
      }
      row[i] = row[i] > 0 ? 1 / max(pivot, 1e-14 * row[i]) : 0;  // a smaller pivot is lost in rounding
    }
  }

  /// Solves in place, once it is factored.
  PLIANT_STAGE void solve(double* v) const {
    for (int i = 0; i < Size; ++i) {
      for (int j = 0; j < i; ++j) v[i] -= entries[i][j] * v[j];
    }
    for (int i = Size - 1; i >= 0; --i) {
      v[i] *= entries[i][i];
      for (int j = i + 1; j < Size; ++j) v[i] -= entries[j][i] * v[j];
    }
  }
};

/// How an island resists being shifted and turned, and its last response.
struct IslandModes {
  Dense<3> stiffness;
  Vec2 shift;
  double turn = 0;
};

/// The nodes' own blocks are kept on the diagonal of the workspace's matrix.
struct JacobiScratch {
  Array<Mat2> steady_diagonal;    ///< per point: the part of the steady terms and the inertia
  Array<Dense<6>> steady_blocks;  ///< per piece: the same
  Array<Dense<6>> blocks;         ///< per piece
  Array<Dense<3>> mode_shares;    ///< per node, if there are islands
  Array<IslandModes> islands;
};

}  // namespace pliant::core
