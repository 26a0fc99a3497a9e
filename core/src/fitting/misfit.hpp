#pragma once

// The residuals of a fit, simulated less measured, and their Jacobian J.
//
// A backward pass gives qᵀJ exactly, for one vector q. So a run with no more samples than unknowns gets all its rows
// from the adjoint. A longer record has its columns differenced, and the adjoint then puts right what matters: the
// gradient rᵀJ during the fit, and at the end QᵀJ, where Q is an orthonormal basis of the differenced columns.

#include "fitting/unknown.hpp"

namespace pliant::fitting {

/// What the stages of a fit share.
struct Problem {
  /// Throws InputError.
  Problem(const Scene& scene, const Task& given);

  [[nodiscard]] Scene scene_at(const Run& run, const Vector& point) const;
  [[nodiscard]] std::vector<Estimate> estimates_at(const Vector& point) const;

  const Task& task;
  Experiment experiment;
  std::vector<Unknown> unknowns;
  Vector sizes;    ///< for each observable: how much the measurements of its unit vary
  Vector weights;  ///< for each observable, on its residuals

  std::string why_no_adjoint;  ///< empty while it serves
  bool used_adjoint = false;
  std::string last_failure;  ///< of a trial since the last step that was taken
};

class Misfit {
 public:
  /// Its arguments must outlive it.
  Misfit(Problem& problem, const std::vector<Run>& runs);

  /// None if a run fails.
  Vector residuals(const Vector& point);
  /// By forward differences alone.
  Columns rough_jacobian(const Vector& point, const Vector& residuals);
  /// With an exact gradient. Throws InputError for an unknown that has no derivative.
  Columns jacobian(const Vector& point, const Vector& residuals);
  /// Takes the error of the differences out of one, as far as its columns reach.
  Columns refined(const Vector& point, Columns jacobian);

 private:
  [[nodiscard]] Vector run_residuals(int run, const Vector& point) const;
  [[nodiscard]] Vector part(const Vector& whole, int run) const;
  [[nodiscard]] bool is_brief(int run) const;
  Columns differences(const Vector& point, const Vector& residuals, bool skips_brief_runs);
  /// Makes qᵀJ exact for each q of the orthonormal basis that each run has. With `projects`, the rest of J is dropped.
  void correct(const Vector& point, const std::vector<Columns>& bases, bool projects, Columns& jacobian);

  Problem& problem_;
  const std::vector<Run>& runs_;
  std::vector<int> offsets_;  ///< of each run's rows, and of the end
};

}  // namespace pliant::fitting
