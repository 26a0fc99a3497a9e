// Materials, and the laws that general elements follow.

#include "model/builder.hpp"
#include "model/names.hpp"

namespace pliant::core {
namespace {

/// Yeoh's constants in Pa. docs/scene-format.md gives the source of each.
struct Preset {
  std::string_view name;
  std::vector<double> constants;
  double density;
};

std::vector<Preset> presets() {
  return {
      {"ecoflex_00_30", {17000, -200, 23}, 1070},
      {"dragon_skin_10", {36000, 250, 23}, 1070},
      {"dragon_skin_30", {153600, 1600}, 1080},
  };
}

enum class MaterialModel { neo_hookean, yeoh, mooney_rivlin };

std::vector<Real> read_constants(const Value& list, MaterialModel model) {
  if (model == MaterialModel::mooney_rivlin) list.expect_list(2, "[C10, C01] in Pa");
  if (!list.is_list() || list.size() < 1 || list.size() > 3) list.expect_list(3, "[C1, C2, C3] in Pa");
  std::vector<Real> constants{list.real_at(0, Domain::positive)};
  for (int i = 1; i < list.size(); ++i) constants.push_back(list.real_at(i));
  if (model == MaterialModel::mooney_rivlin && !(constants[0] + constants[1] > 0)) {
    list.fail("C10 + C01 is half of the shear modulus, so it must be greater than 0.");
  }
  return constants;
}

/// Returns the shear modulus.
Real set_rubber(LawOf<Real>& law, std::vector<Real> constants, MaterialModel model) {
  constants.resize(3);
  law.is_rubber = true;
  if (model == MaterialModel::mooney_rivlin) {
    law.mooney = constants[1] / (constants[0] + constants[1]);
    return 2 * (constants[0] + constants[1]);
  }
  const Real mu = 2 * constants[0];
  law.second = constants[1] / mu;
  law.third = constants[2] / mu;
  return mu;
}

/// A rubber's constants are fitted at constant volume. Only the locking of plane strain calls for less.
double rubber_poisson(bool is_plane_stress) { return is_plane_stress ? 0.49999 : 0.49; }

Material read_material(const Value& entry, bool is_plane_stress) {
  entry.allow({"E", "nu", "density", "model", "C", "viscosity", "preset"});
  Material material;
  auto model = MaterialModel::neo_hookean;
  std::vector<Real> constants;
  if (entry["preset"]) {
    for (const std::string_view key : {"model", "C", "E"}) {
      if (entry[key]) entry[key].fail(R"(is set by the "preset". Remove one of the two.)");
    }
    const std::vector<Preset> known = presets();
    const Preset& preset = known[entry["preset"].choice(names_of(known))];
    model = MaterialModel::yeoh;
    constants.assign(preset.constants.begin(), preset.constants.end());
    material.density = preset.density;
  } else if (entry["model"]) {
    model = static_cast<MaterialModel>(entry["model"].choice({"neo_hookean", "yeoh", "mooney_rivlin"}));
    if (model != MaterialModel::neo_hookean) constants = read_constants(entry["C"], model);
  }
  const bool is_rubber = model != MaterialModel::neo_hookean;
  if (is_rubber && entry["E"]) entry["E"].fail(R"(follows from "C" in this model. Remove it.)");
  if (!is_rubber && entry["C"]) entry["C"].fail(R"(needs a "model": "yeoh" or "mooney_rivlin".)");

  material.modulus = entry["E"].real_or(material.modulus, Domain::positive);
  material.poisson = entry["nu"].real_or(is_rubber ? rubber_poisson(is_plane_stress) : material.poisson);
  material.density = entry["density"].real_or(material.density, Domain::positive);
  if (material.poisson >= 0.5 || material.poisson <= -1) {
    entry["nu"].fail("Poisson's ratio must be above -1 and below 0.5, but is " + number_text(plain(material.poisson)) +
                     ". For a nearly incompressible rubber, use 0.45 to 0.49.");
  }
  if (is_rubber) material.modulus = 2 * (1 + material.poisson) * set_rubber(material.law, constants, model);
  material.is_viscous = static_cast<bool>(entry["viscosity"]);
  material.law.relaxation =
      entry["viscosity"].real_or(0, Domain::not_negative) * 2 * (1 + material.poisson) / material.modulus;
  return material;
}

}  // namespace

void read_materials(ModelBuilder& builder) {
  const Value materials = builder.scene["materials"];
  for (const std::string_view name : materials.keys()) {
    if (name.empty()) materials.fail("has a material with an empty name. Give it one.");
    builder.materials.push_back(read_material(materials[name], builder.model.is_plane_stress));
    builder.layout.materials.emplace_back(name);
  }
}

}  // namespace pliant::core
