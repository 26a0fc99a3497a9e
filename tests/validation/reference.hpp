#pragma once

// A static solver that shares no code with the core. On the same mesh it has the same error of discretisation, so what
// differs is the error of the solver. It is plain Newton, with the stiffness from differences of the forces.

#include <Eigen/LU>
#include <Eigen/SparseCholesky>

#include "validation/closed_forms.hpp"

namespace pliant::validation {

class Reference {
 public:
  explicit Reference(const Layout::Body& body)
      : body_(body), rest_(2 * body.nodes.size()), is_free_(Eigen::VectorXd::Ones(rest_.size())) {
    for (int i = 0; i < std::ssize(body.nodes); ++i) rest_.segment<2>(2L * i) << body.nodes[i][0], body.nodes[i][1];
  }

  void clamp(const std::vector<int>& nodes) {
    for (const int node : nodes) is_free_.segment<2>(2L * node).setZero();
  }

  /// Neo-Hookean silicone under its own weight, with each element's modulus multiplied by `scale`.
  void add_material(const Vector& gravity, const std::function<double(int)>& scale) {
    for (int e = 0; e < std::ssize(body_.triangles); ++e) {
      const std::array<int, 3> nodes = body_.triangles[e];
      const Matrix edges = gather(rest_, nodes) * differences();
      const double area = edges.determinant() / 2;
      const Eigen::Matrix<double, 3, 2> slopes = differences() * edges.inverse();
      terms_.push_back({nodes, [=, factor = scale(e)](const Corners& x, double load) -> Corners {
                          const Matrix f = x * slopes;
                          const Matrix inverse = f.inverse().transpose();
                          const Matrix stress =
                              lame_mu * (f - inverse) + lame_lambda * std::log(f.determinant()) * inverse;
                          const Corners elastic = -area * factor * stress * slopes.transpose();
                          return elastic.colwise() + load * density * area / 3 * gravity;
                        }});
    }
  }

  void add_tendon(const std::vector<int>& eyelets, double tension) {
    for (std::size_t i = 1; i < eyelets.size(); ++i) {
      add_on_edge(eyelets[i - 1], eyelets[i], [=](const Vector& edge) -> std::array<Vector, 2> {
        return {tension * edge.normalized(), -tension * edge.normalized()};
      });
    }
  }

  /// A force spread evenly along a row of equal edges.
  void add_traction(const std::vector<int>& nodes, const Vector& total) {
    const Vector share = total / (2 * std::ssize(nodes) - 2);
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      add_on_edge(nodes[i - 1], nodes[i], [=](const Vector&) -> std::array<Vector, 2> { return {share, share}; });
    }
  }

  /// The largest distance of these positions from the equilibrium, over the largest displacement there.
  [[nodiscard]] double error_of(const Points& positions) const {
    Eigen::VectorXd x = rest_;
    for (const double load : {0.5, 1.0}) {
      double change = 1;
      for (int iteration = 0; iteration < 30 && change > 1e-15; ++iteration) {
        const Eigen::VectorXd step = newton_step(x, load);
        x += step;
        change = step.lpNorm<Eigen::Infinity>();
      }
      EXPECT_LE(change, 1e-15) << "the reference has not converged";
    }
    const Eigen::Map<const Eigen::VectorXd> given(positions.data(), positions.size());
    return (given - x).lpNorm<Eigen::Infinity>() / (x - rest_).lpNorm<Eigen::Infinity>();
  }

 private:
  using Corners = Eigen::Matrix<double, 2, 3>;

  /// The forces on three nodes, from their positions and the share of the loads that is applied.
  struct Term {
    std::array<int, 3> nodes;
    std::function<Corners(const Corners&, double)> forces;
  };

  /// Turns a triangle's corners into its two edges from the first.
  static Eigen::Matrix<double, 3, 2> differences() { return Eigen::Matrix<double, 3, 2>{{-1, -1}, {1, 0}, {0, 1}}; }

  /// Relative to the first node, which keeps rounding out of the forces.
  static Corners gather(const Eigen::VectorXd& x, const std::array<int, 3>& nodes) {
    Corners corners;
    for (int k = 0; k < 3; ++k) corners.col(k) = x.segment<2>(2L * nodes[k]) - x.segment<2>(2L * nodes[0]);
    return corners;
  }

  void add_on_edge(int a, int b, const std::function<std::array<Vector, 2>(const Vector&)>& forces) {
    terms_.push_back({{a, b, b}, [=](const Corners& x, double load) -> Corners {
                        const std::array<Vector, 2> ends = forces(x.col(1) - x.col(0));
                        return load * (Corners() << ends[0], ends[1], Vector::Zero()).finished();
                      }});
  }

  [[nodiscard]] Eigen::VectorXd newton_step(const Eigen::VectorXd& x, double load) const {
    constexpr double nudge = 1e-8;
    Eigen::VectorXd residual = Eigen::VectorXd::Zero(x.size());
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(x.size() + 36 * terms_.size());
    for (int i = 0; i < x.size(); ++i) entries.emplace_back(i, i, 1 - is_free_[i]);
    for (const Term& term : terms_) {
      const auto unknown = [&](int k) { return 2 * term.nodes[k / 2] + k % 2; };
      const Corners corners = gather(x, term.nodes);
      const Corners forces = term.forces(corners, load);
      for (int j = 0; j < 6; ++j) {
        if (is_free_[unknown(j)] == 0) continue;
        residual[unknown(j)] += forces(j);
        Corners shift = Corners::Zero();
        shift(j) = nudge;
        const Corners column = (term.forces(corners - shift, load) - term.forces(corners + shift, load)) / (2 * nudge);
        for (int i = 0; i < 6; ++i) entries.emplace_back(unknown(i), unknown(j), is_free_[unknown(i)] * column(i));
      }
    }
    Eigen::SparseMatrix<double> stiffness(x.size(), x.size());
    stiffness.setFromTriplets(entries.begin(), entries.end());
    // The beams and bars are numbered in bands, which is a good ordering as it is.
    return Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Upper, Eigen::NaturalOrdering<int>>(stiffness)
        .solve(residual);
  }

  const Layout::Body& body_;
  Eigen::VectorXd rest_;
  Eigen::VectorXd is_free_;  // 1 or 0 for each coordinate
  std::vector<Term> terms_;
};

}  // namespace pliant::validation
