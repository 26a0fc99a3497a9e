#include "rubber/report.hpp"

#include <algorithm>

#include "scene/wording.hpp"

namespace pliant::rubber {
namespace {

std::string stretch_text(double stretch) { return core::number_text(stretch, 3); }

std::optional<std::array<double, 2>> span_of(const std::vector<Curve>& curves, const Test& test) {
  std::array<double, 2> span{1, 1};
  for (const Curve& curve : curves) {
    for (const Sample& sample : curve.samples) {
      if (sample.is_on(test)) span = {std::min(span[0], sample.along), std::max(span[1], sample.along)};
    }
  }
  return span[0] < span[1] ? std::optional(span) : std::nullopt;
}

Reach reach_of(const Sheet& sheet, const std::vector<Curve>& curves, const Test& test) {
  Reach reach{span_of(curves, test)};
  const std::array<double, 2> span = reach.data.value_or(std::array{1.0, 1.0});
  const double furthest = core::log(std::max({Report::usual_reach, 1 / span[0], span[1]}));
  constexpr int steps = 5000;
  for (int side = 0; side < 2; ++side) {
    for (int step = 1; step <= steps && !reach.locked[side]; ++step) {
      const double along = core::exp((side == 0 ? -furthest : furthest) * step / steps);
      const double across = core::pow(along, test.power);
      if (sheet.is_locked(along, across)) {
        reach.locked[side] = along;
      } else if (!reach.unstable[side] && !sheet.is_stable(along, across)) {
        reach.unstable[side] = along;
      }
    }
  }
  return reach;
}

/// "below 0.4 and above 2.1", or nothing.
std::string ends_text(const Reach::Ends& ends) {
  return (ends[0] ? "below " + stretch_text(*ends[0]) : "") + (ends[0] && ends[1] ? " and " : "") +
         (ends[1] ? "above " + stretch_text(*ends[1]) : "");
}

std::string verdict_on(const Reach& reach, const Test& test) {
  std::string sentence = "In " + std::string(test.words) + " it has ";
  sentence += reach.data ? "data at stretches from " + stretch_text((*reach.data)[0]) + " to " +
                               stretch_text((*reach.data)[1]) + ", and is a guess beyond."
                         : "no data, and is a guess at any stretch.";
  const std::string unstable = ends_text(reach.unstable);
  const std::string locked = ends_text(reach.locked);
  sentence += !unstable.empty() ? " It turns unstable " + unstable + "."
              : locked.empty()  ? " It is stable from 0.1 to 10."
                                : " It is stable.";
  return locked.empty() ? sentence : sentence + " It locks up " + locked + ".";
}

bool is_unstable_on_data(const Sheet& sheet, const Curve& curve) {
  return std::ranges::any_of(curve.samples, [&](const Sample& at) { return !sheet.is_stable(at.along, at.across); });
}

Json ends_json(const Reach::Ends& ends) {
  return Json::array({ends[0] ? Json(*ends[0]) : Json(), ends[1] ? Json(*ends[1]) : Json()});
}

}  // namespace

Report::Report(Json fitted, std::vector<Curve> measured, Texts warnings_so_far)
    : material(std::move(fitted)), sheet(material), curves(std::move(measured)), warnings(std::move(warnings_so_far)) {
  for (const Curve& curve : curves) {
    Curve misfit = curve;
    for (Sample& sample : misfit.samples) sample.stress -= sheet.stress(sample.along, sample.across);
    errors.push_back(misfit.rms_stress() / curve.rms_stress());
    if (errors.back() > 0.1) {
      warnings.push_back(
          curve.file + ": the law misses this curve by " + core::number_text(100 * errors.back(), 3) +
          " % rms. Try another model, and check the units, which test it is, and that it starts at rest.");
    }
    if (is_unstable_on_data(sheet, curve))
      warnings.push_back(curve.file +
                         R"(: the law is unstable within this curve. A fit of "ogden" or "gent" never is.)");
  }
  for (std::size_t i = 0; i < tests.size(); ++i) {
    reaches[i] = reach_of(sheet, curves, tests[i]);
    verdict.push_back(verdict_on(reaches[i], tests[i]));
  }
}

Json Report::to_json() const {
  Json ranges = Json::object();
  for (std::size_t i = 0; i < tests.size(); ++i) {
    ranges[std::string(tests[i].name)] = {{"data", reaches[i].data ? Json(*reaches[i].data) : Json()},
                                          {"unstable", ends_json(reaches[i].unstable)},
                                          {"locked", ends_json(reaches[i].locked)}};
  }
  Json all = Json::array();
  for (std::size_t i = 0; i < curves.size(); ++i) {
    std::array<std::vector<double>, 4> columns;
    for (const auto& [along, across, stress] : curves[i].samples) {
      columns[0].push_back(along);
      columns[1].push_back(across);
      columns[2].push_back(stress);
      columns[3].push_back(sheet.stress(along, across));
    }
    all.push_back({{"file", curves[i].file},
                   {"test", curves[i].test_name()},
                   {"rms", errors[i]},
                   {"stretch", columns[0]},
                   {"stretch_across", columns[1]},
                   {"measured", columns[2]},
                   {"fitted", columns[3]}});
  }
  return {{"material", material},
          {"shear_modulus", sheet.shear_modulus()},
          {"rms", std::ranges::max(errors)},
          {"ranges", ranges},
          {"verdict", verdict},
          {"warnings", warnings},
          {"curves", all}};
}

}  // namespace pliant::rubber
