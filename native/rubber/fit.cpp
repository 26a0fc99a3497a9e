// Variable projection (Golub and Pereyra, 1973): for each shape the moduli follow by linear least squares, so
// Levenberg–Marquardt searches only the shapes, from the best points of a grid.

#include "rubber/fit.hpp"

#include <algorithm>
#include <set>

#include "math/interruption.hpp"
#include "pliant/error.hpp"
#include "rubber/family.hpp"
#include "scene/wording.hpp"

namespace pliant::rubber {
namespace {

using search::Columns;
using search::inner;

/// The samples of all curves, at most so many from each, with their weights.
struct Weighted {
  Weighted(const std::vector<Curve>& curves, std::size_t most) {
    for (const Curve& curve : curves) {
      const std::size_t count = std::min(curve.samples.size(), most);
      const double rms = curve.rms_stress();
      for (std::size_t i = 0; i < count; ++i) {
        const Sample& sample = samples.emplace_back(curve.samples[(i + 1) * curve.samples.size() / count - 1]);
        // Between a relative error, which noise near rest would rule, and an absolute one, which ignores small strains.
        weights.push_back(1 / ((core::abs(sample.stress) + rms / 3) * core::sqrt(static_cast<double>(count))));
        targets.push_back(weights.back() * sample.stress);
      }
    }
  }

  [[nodiscard]] Vector stresses_of(const Json& material) const {
    core::heed_interruption();
    const Sheet sheet(material);
    Vector stresses(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i)
      stresses[i] = weights[i] * sheet.stress(samples[i].along, samples[i].across);
    return stresses;
  }

  std::vector<Sample> samples;
  Vector weights;
  Vector targets;
};

struct Projection {
  Vector moduli;
  Vector residuals;  ///< none if no moduli are admitted

  [[nodiscard]] double misfit() const {
    return residuals.empty() ? core::infinity : core::sqrt(inner(residuals, residuals));
  }
};

/// The stresses of each modulus.
Columns basis_of(const Family& family, const Vector& shape, const Weighted& data) {
  Columns basis;
  for (int k = 0; k < family.moduli; ++k) {
    Vector moduli(family.moduli);
    moduli[k] = moduli[family.is_separable ? k : 0] = 1;
    basis.push_back(data.stresses_of(family.material(moduli, shape)));
    for (std::size_t i = 0; i < basis[k].size() && k > 0 && !family.is_separable; ++i) basis[k][i] -= basis[0][i];
  }
  return basis;
}

/// Linear least squares with the columns whose bits are set. It has no residuals if they are not independent.
Projection project_on(const Columns& basis, unsigned subset, const Vector& targets) {
  std::vector<std::pair<std::size_t, double>> lengths;
  Columns units;
  for (std::size_t k = 0; k < basis.size(); ++k) {
    if ((subset >> k & 1U) == 0) continue;
    const double length = lengths.emplace_back(k, core::sqrt(inner(basis[k], basis[k]))).second;
    for (double& entry : units.emplace_back(basis[k])) entry /= length;
  }
  const search::Svd svd(std::move(units));
  if (!(svd.sigma.back() > 1e-7)) return {};
  Projection found{Vector(basis.size()), targets};
  for (std::size_t j = 0; j < lengths.size(); ++j) {
    const double share = inner(svd.u[j], targets);
    for (std::size_t i = 0; i < targets.size(); ++i) found.residuals[i] -= share * svd.u[j][i];
    for (std::size_t i = 0; i < lengths.size(); ++i)
      found.moduli[lengths[i].first] += share / svd.sigma[j] * svd.v[j][i] / lengths[i].second;
  }
  return found;
}

/// The best moduli that the family admits. There are so few that each choice of those to leave at 0 can be tried.
Projection project(const Family& family, const Vector& shape, const Weighted& data) {
  const Columns basis = basis_of(family, shape, data);
  const unsigned all = (1U << basis.size()) - 1;
  Projection best;
  for (unsigned subset = all; subset > 0; --subset) {
    Projection own = project_on(basis, subset, data.targets);
    if (!(own.misfit() < best.misfit()) || !family.admits(own.moduli)) continue;
    best = std::move(own);
    if (subset == all) break;
  }
  return best;
}

struct Candidate {
  Family::Start at;
  double misfit = core::infinity;
};

Candidate descend(const Family& family, Family::Start start, const Weighted& data) {
  const search::LeastSquares problem{
      .residuals = [&](const Vector& shape) { return project(family, shape, data).residuals; },
      .lower = start.lower,
      .upper = start.upper,
      .cost_tolerance = 1e-9,
      .most_iterations = 60};
  const search::LeastSquaresSolution found = search::levenberg_marquardt(problem, start.shape);
  start.shape = found.point;
  return {start, Projection{{}, found.residuals}.misfit()};
}

Candidate best_of(const Family& family, const Weighted& data) {
  constexpr std::size_t descents = 16;
  std::vector<Candidate> candidates;
  for (const Family::Start& start : family.starts)
    candidates.push_back({start, project(family, start.shape, data).misfit()});
  std::ranges::stable_sort(candidates, {}, &Candidate::misfit);
  // Starts that differ only in a term that they leave out are one.
  const auto is_repeat = [](const Candidate& a, const Candidate& b) { return a.misfit == b.misfit; };
  candidates.erase(std::unique(candidates.begin(), candidates.end(), is_repeat), candidates.end());
  candidates.resize(std::min(candidates.size(), descents));
  for (Candidate& candidate : candidates) candidate = descend(family, candidate.at, data);
  return std::ranges::min(candidates, {}, &Candidate::misfit);
}

/// How many different strains the curves have, as far as any law needs them.
int count_strains(const std::vector<Curve>& curves) {
  std::set<std::pair<double, double>> strains;
  for (const Curve& curve : curves) {
    for (const Sample& sample : curve.samples) {
      if (strains.size() < 10 && (sample.along != 1 || sample.across != 1))
        strains.emplace(sample.along, sample.across);
    }
  }
  return static_cast<int>(strains.size());
}

void round_numbers(Json& value) {
  if (value.is_number()) value = core::read_json(core::number_text(value.get<double>()));
  if (!value.is_structured()) return;
  for (Json& part : value) round_numbers(part);
}

}  // namespace

Json fit_material(const std::vector<Curve>& curves, const std::string& model, int terms) {
  const std::vector<Family> families = families_of(model, terms, curves);
  const int strains = count_strains(curves);
  if (const int needed = (terms == 0 ? families.front() : families.back()).constants(); strains < needed) {
    throw InputError("this law has " + std::to_string(needed) +
                     " constants, so it needs as many different stretches, " + "and the data have " +
                     std::to_string(strains) + ".");
  }

  const Weighted some(curves, std::max<std::size_t>(600 / curves.size(), 200));
  const Family* chosen = nullptr;
  Candidate best;
  for (const Family& family : families) {
    if (family.constants() > strains) break;
    // One more term must be worth its constants.
    const Candidate own = best_of(family, some);
    if (!(own.misfit < 0.98 * best.misfit - 1e-6)) continue;
    chosen = &family;
    best = own;
  }

  const Weighted all(curves, SIZE_MAX);
  if (chosen != nullptr) best = descend(*chosen, best.at, all);
  if (best.misfit == core::infinity)
    throw InputError("no such rubber with a positive modulus follows these curves. Check the signs of the stresses.");
  Json material = chosen->material(project(*chosen, best.at.shape, all).moduli, best.at.shape);
  round_numbers(material);
  core::make_writable(material, "material");
  return material;
}

}  // namespace pliant::rubber
