#include "rubber/sheet.hpp"

#include "terms/laws/kinds.hpp"

namespace pliant::rubber {
namespace {

core::Strain<double> sheet_strain(double along, double across) {
  const double b = core::log(along * across);
  return {along * along + across * across, b, -b, 1 / core::square(along * across)};
}

core::Expansion<double> sheet_density(const core::Law& law, double along, double across) {
  core::Expansion<double> psi{};
  core::Laws::with(law.kind, [&](auto kind) { psi = kind.density(law, sheet_strain(along, across)); });
  return psi;
}

}  // namespace

Sheet::Sheet(const Json& material) {
  Scene::Document document;
  document.root["materials"]["fitted"] = material;
  const Scene scene(std::move(document));
  core::Scope scope;
  const core::Value entry = core::Value(scene, scope)["materials"]["fitted"];
  core::LawOf<core::Real> law{entry["model"].choice()};
  core::Laws::with(law.kind,
                   [&](auto kind) { shear_modulus_ = plain(kind.read(entry, law).value_or(entry["E"].real() / 3)); });
  law_ = law.plain();
}

double Sheet::stress(double along, double across) const {
  const core::Expansion<double> psi = sheet_density(law_, along, across);
  return shear_modulus_ * (2 * psi.i * along + (psi.b - psi.c) / along);
}

bool Sheet::is_stable(double along, double across) const {
  const core::Expansion<double> psi = sheet_density(law_, along, across);
  // The second derivative by two logarithmic strains, from those of i by each.
  const auto second = [&](double one, double other) {
    return psi.ii * one * other + (psi.ib - psi.ic) * (one + other) + (psi.bb - 2 * psi.bc + psi.cc);
  };
  const double x = 2 * along * along;
  const double y = 2 * across * across;
  const double xx = second(x, x) + 2 * x * psi.i;
  const double yy = second(y, y) + 2 * y * psi.i;
  // A steep law's smaller eigenvalue may be lost in the rounding of the larger.
  return xx + yy > 0 && xx * yy - core::square(second(x, y)) > -1e-9 * core::square(xx + yy);
}

bool Sheet::is_locked(double along, double across) const {
  bool found = false;
  core::Laws::with(law_.kind, [&]<class Kind>(Kind) {
    if constexpr (core::HasLimit<Kind>) found = Kind::is_locked(law_, sheet_strain(along, across));
  });
  return found;
}

}  // namespace pliant::rubber
