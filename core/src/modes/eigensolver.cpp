#include "modes/eigensolver.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "math/interruption.hpp"
#include "pliant/error.hpp"
#include "search/random.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

using Rows = std::vector<std::vector<double>>;

/// Jacobi's method, which keeps the digits of eigenvalues that are far smaller than the largest (Demmel and Veselić,
/// 1992). It leaves them on the diagonal, and returns the eigenvectors as rows.
Rows diagonalise(Rows& h) {
  const int size = count_of(h);
  Rows vectors(size, std::vector<double>(size));
  for (int i = 0; i < size; ++i) vectors[i][i] = 1;
  bool has_turned = true;
  for (int sweep = 0; sweep < 50 && std::exchange(has_turned, false); ++sweep) {
    for (int p = 0; p < size; ++p) {
      heed_interruption();
      for (int q = p + 1; q < size; ++q) {
        if (!(square(h[p][q]) > 1e-28 * abs(h[p][p] * h[q][q]))) continue;
        has_turned = true;
        const double cotangent = (h[q][q] - h[p][p]) / (2 * h[p][q]);  // of twice the angle
        const double tangent = (cotangent < 0 ? -1 : 1) / (abs(cotangent) + sqrt(1 + square(cotangent)));
        const double c = 1 / sqrt(1 + square(tangent));
        const double s = tangent * c;
        const Vec2 diagonal{h[p][p] - tangent * h[p][q], h[q][q] + tangent * h[p][q]};
        for (Rows* matrix : {&h, &vectors}) {
          double* first = (*matrix)[p].data();
          double* second = (*matrix)[q].data();
          Solo{}.stream(size, [=](int k) {
            const double old = first[k];
            first[k] = c * old - s * second[k];
            second[k] = s * old + c * second[k];
          });
        }
        h[p][p] = diagonal.x;
        h[q][q] = diagonal.y;
        h[p][q] = h[q][p] = 0;
        for (int k = 0; k < size; ++k) h[k][q] = h[q][k];
      }
      for (int k = 0; k < size; ++k) h[k][p] = h[p][k];
    }
  }
  return vectors;
}

struct RitzPair : Eigenpair {
  Vectors step;  ///< its part that is new
};

/// A basis that is orthonormal in the energy of A.
class Subspace {
 public:
  explicit Subspace(const Pencil& pencil) : pencil_(pencil) {}

  int size() const { return count_of(basis_); }

  /// Gram–Schmidt, again while most of the vector cancels. One that goes on cancelling holds nothing new.
  void extend(Vectors v) {
    heed_interruption();
    for (int pass = 0; pass < 3; ++pass) {
      pencil_.constrain(v);
      double removed = 0;
      for (int j = 0; j < size(); ++j) {
        const double overlap = dot(team, products_[j], v);
        add(team, v, v, -overlap, basis_[j]);
        removed += square(overlap);
      }
      Vectors product = pencil_.a * v;
      const double left = dot(team, v, product);
      if (!(left > 0)) return;
      scale(team, v, 1 / sqrt(left), v);
      if (left < 0.01 * removed) continue;
      scale(team, product, 1 / sqrt(left), product);
      basis_.push_back(std::move(v));
      return products_.push_back(std::move(product));
    }
  }

  /// Rayleigh–Ritz: the best pairs that it holds. Its first `known` vectors are the last ones.
  std::vector<RitzPair> best_pairs(int count, int known) const {
    Rows h(size(), std::vector<double>(size()));
    for (int i = 0; i < size(); ++i) {
      heed_interruption();
      const Vectors product = pencil_.b * basis_[i];
      for (int j = 0; j <= i; ++j) h[i][j] = h[j][i] = dot(team, basis_[j], product);
    }
    const Rows weights = diagonalise(h);
    std::vector<int> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return h[i][i] > h[j][j]; });
    order.resize(min(count, size()));

    std::vector<RitzPair> pairs;
    for (const int i : order) {
      heed_interruption();
      RitzPair pair{{h[i][i]}, Vectors(pencil_.a.size())};
      for (int j = known; j < size(); ++j) add(team, pair.step, pair.step, weights[i][j], basis_[j]);
      pair.vector = pair.step;
      for (int j = 0; j < known; ++j) add(team, pair.vector, pair.vector, weights[i][j], basis_[j]);
      pairs.push_back(std::move(pair));
    }
    return pairs;
  }

 private:
  static constexpr Solo team{};

  const Pencil& pencil_;
  std::vector<Vectors> basis_;
  std::vector<Vectors> products_;  ///< with A
};

std::vector<RitzPair> random_pairs(const Pencil& pencil, int count) {
  search::Random random(1);
  Subspace space(pencil);
  for (int i = 0; i < count; ++i) {
    Vectors v(pencil.a.size());
    for (int k = 0; k < 2 * v.size(); ++k) coordinates(v)[k] = random.uniform() - 0.5;
    space.extend(std::move(v));
  }
  return space.best_pairs(count, space.size());
}

}  // namespace

std::vector<Eigenpair> largest_eigenpairs(const Pencil& pencil, int count, double least) {
  constexpr Solo team;
  constexpr int patience = 20;
  const int width = count + max(3, count / 5);  // the others speed up the last that are wanted
  std::vector<RitzPair> pairs = random_pairs(pencil, width);
  double tolerance = 1e-6;
  for (int iteration = 0; iteration < 500; ++iteration) {
    // In a dense cluster the values are found long before the vectors.
    if (iteration > patience) tolerance = min(1.2 * tolerance, 1e-4);
    std::vector<Vectors> directions;
    bool has_converged = true;
    for (int i = 0; i < count_of(pairs); ++i) {
      heed_interruption();
      RitzPair& pair = pairs[i];
      Vectors residual = pencil.b * pair.vector;
      add(team, residual, residual, -pair.value, pencil.a * pair.vector);
      Vectors correction = residual;
      pencil.precondition(correction);
      const double error = sqrt(abs(dot(team, correction, residual)));
      if (error <= (tolerance + min(0.1 * pencil.a.rounding(pair.vector), 0.2)) * abs(pair.value)) continue;
      const bool is_wanted = i < count && !(iteration > patience && pair.value + error <= least);
      has_converged = has_converged && !is_wanted;
      directions.push_back(std::move(correction));
      directions.push_back(std::move(pair.step));
    }
    if (has_converged) {
      std::vector<Eigenpair> found;
      for (int i = 0; i < min(count, count_of(pairs)) && pairs[i].value > least; ++i)
        found.push_back({pairs[i].value, std::move(pairs[i].vector)});
      return found;
    }

    Subspace space(pencil);
    for (RitzPair& pair : pairs) space.extend(std::move(pair.vector));
    const int known = space.size();
    for (Vectors& direction : directions) space.extend(std::move(direction));
    pairs = space.best_pairs(width, known);
  }
  throw SolveError("the modes do not converge. Ask for fewer, or let the scene come to rest first.");
}

}  // namespace pliant::core
