#include "rubber/family.hpp"

#include <algorithm>
#include <map>

#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::rubber {
namespace {

double greatest(const std::vector<Curve>& curves, double (*of)(double, double, double)) {
  double most = 0;
  for (const Curve& curve : curves) {
    for (const Sample& sample : curve.samples)
      most = std::max(most, of(sample.along, sample.across, 1 / (sample.along * sample.across)));
  }
  return most;
}

Family neo_hookean() {
  return {.material = [](const Vector& moduli, const Vector& /*shape*/) {
    return Json{{"model", "neo_hookean"}, {"E", moduli[0]}, {"nu", 0.4999}};
  }};
}

Family polynomial(const char* model, int terms) {
  return {.moduli = terms, .material = [model](const Vector& moduli, const Vector& /*shape*/) {
            return Json{{"model", model}, {"C", moduli}};
          }};
}

Family mooney_rivlin() {
  Family family = polynomial("mooney_rivlin", 2);
  family.admits = [](const Vector& moduli) { return moduli[0] > 0 && moduli[0] + moduli[1] > 0; };
  return family;
}

/// Its shape is the logarithm of Jm, which must leave room for the data.
Family gent(const std::vector<Curve>& curves) {
  const double used = greatest(curves, [](double a, double b, double c) { return a * a + b * b + c * c - 3; });
  const double least = core::log(std::max(1.01 * used, 0.02));
  const double most = core::log(999'000);
  Family family{.starts = {}, .material = [](const Vector& moduli, const Vector& shape) {
                  return Json{{"model", "gent"}, {"shear_modulus", moduli[0]}, {"Jm", core::exp(shape[0])}};
                }};
  for (const double above : {0.05, 0.3, 1.0, 3.0}) family.starts.push_back({{least + above}, {least}, {most}});
  return family;
}

/// Its moduli here are the terms' shares of the shear modulus. With none negative, the law is stable at every stretch
/// (Ogden, 1972), and no two terms can cancel each other within the data only to part beyond them.
Family ogden(int terms, const std::vector<Curve>& curves) {
  Family family{.moduli = terms, .starts = {}, .is_separable = true};
  family.admits = [](const Vector& shares) { return std::ranges::min(shares) >= 0 && std::ranges::max(shares) > 0; };
  family.material = [](const Vector& shares, const Vector& exponents) {
    std::map<double, double> by_exponent;
    for (std::size_t p = 0; p < shares.size(); ++p) {
      if (shares[p] > 0) by_exponent[exponents[p]] += shares[p];
    }
    Json material{{"model", "ogden"}};
    for (const auto& [exponent, share] : by_exponent) {
      material["moduli"].push_back(2 * share / exponent);
      material["exponents"].push_back(exponent);
    }
    return material;
  };

  // A negative exponent acts mostly where two directions are stretched. With no data there it would be a wild guess.
  const auto middle = [](double a, double b, double c) { return std::clamp(c, std::min(a, b), std::max(a, b)); };
  Vector grid = {0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 17};
  if (greatest(curves, middle) > 1.05) grid.insert(grid.end(), {-0.5, -1.2, -2, -3, -5, -8, -13});
  const std::function<void(const Family::Start&, std::size_t)> extend = [&](const Family::Start& start,
                                                                            std::size_t from) {
    if (std::ssize(start.shape) == terms) return family.starts.push_back(start);
    for (std::size_t i = from; i < grid.size(); ++i) {
      Family::Start longer = start;
      longer.shape.push_back(grid[i]);
      longer.lower.push_back(grid[i] > 0 ? 0.1 : -20);
      longer.upper.push_back(grid[i] > 0 ? 20 : -0.1);
      extend(longer, i + 1);
    }
  };
  extend({}, 0);
  return family;
}

}  // namespace

std::vector<Family> families_of(const std::string& model, int terms, const std::vector<Curve>& curves) {
  const core::Words models = {"ogden", "yeoh", "gent", "mooney_rivlin", "neo_hookean"};
  if (std::ranges::count(models, model) == 0) {
    throw InputError("there is no model " + core::in_quotes(model) + "." + core::suggestion(model, models) +
                     " Choose " + core::list_text(models) + ".");
  }
  if (model != "ogden" && model != "yeoh") {
    if (terms != 0) throw InputError(R"(only "ogden" and "yeoh" have a number of terms to choose.)");
    return {model == "gent" ? gent(curves) : model == "mooney_rivlin" ? mooney_rivlin() : neo_hookean()};
  }
  if (terms < 0 || terms > 3) throw InputError("a law has from one to three terms.");
  std::vector<Family> families;
  for (int count = 1; count <= (terms == 0 ? 3 : terms); ++count)
    families.push_back(model == "ogden" ? ogden(count, curves) : polynomial("yeoh", count));
  return families;
}

}  // namespace pliant::rubber
