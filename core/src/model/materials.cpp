// Reads materials.

#include "model/builder.hpp"
#include "model/names.hpp"
#include "terms/laws/kinds.hpp"

namespace pliant::core {
namespace {

/// Yeoh's constants in Pa. docs/scene-format.md gives the source of each.
struct Preset {
  std::string_view name;
  double constants[3];
  double density;
};

std::vector<Preset> presets() {
  return {
      {"ecoflex_00_30", {17000, -200, 23}, 1070},
      {"dragon_skin_10", {36000, 250, 23}, 1070},
      {"dragon_skin_30", {153600, 1600}, 1080},
  };
}

std::vector<LawType> law_types() {
  std::vector<LawType> types;
  Laws::for_each([&](auto kind, int /*number*/) { types.push_back(kind.type()); });
  return types;
}

/// Refuses the keys of other laws.
void check_keys(const Value& entry, const std::vector<LawType>& types, const LawType& own) {
  for (const std::string_view key : entry.keys()) {
    Words takers;
    for (const LawType& type : types) {
      if (index_of(key, type.keys) >= 0) takers.push_back(type.name);
    }
    if (takers.empty() || index_of(own.name, takers) >= 0) continue;
    entry[key].fail(key == "E" ? "follows from " + list_text(own.keys, "and") + " in this model. Remove it."
                               : R"(needs a "model": )" + list_text(takers) + ".");
  }
}

/// A rubber's constants are fitted at constant volume. In plane strain this makes the bulk modulus 5,000 times the
/// shear modulus, which is of the order of a real silicone's; more would only slow the solver.
double rubber_poisson(bool is_plane_stress) { return is_plane_stress ? 0.49999 : 0.4999; }

Material read_material(const Value& entry, bool is_plane_stress) {
  const std::vector<LawType> types = law_types();
  Words law_keys{"model"};
  for (const LawType& type : types) {
    for (const std::string_view key : type.keys) {
      if (index_of(key, law_keys) < 0) law_keys.push_back(key);
    }
  }
  Words keys{"nu", "density", "viscosity", "preset"};
  append(keys, law_keys);
  entry.allow(keys);

  Material material;
  LawOf<Real>& law = material.law;
  std::optional<Real> shear_modulus;
  if (entry["preset"]) {
    for (const std::string_view key : law_keys) {
      if (entry[key]) entry[key].fail(R"(is set by the "preset". Remove one of the two.)");
    }
    const std::vector<Preset> known = presets();
    const Preset& preset = known[entry["preset"].choice(names_of(known))];
    law.kind = index_of(Yeoh::type().name, names_of(types));
    shear_modulus = Yeoh::set(law, preset.constants[0], preset.constants[1], preset.constants[2]);
    material.density = preset.density;
  } else {
    if (entry["model"]) law.kind = entry["model"].choice(names_of(types));
    Laws::with(law.kind, [&](auto kind) { shear_modulus = kind.read(entry, law); });
    check_keys(entry, types, types[law.kind]);
  }

  const bool is_rubber = types[law.kind].is_rubber;
  material.modulus = entry["E"].real_or(material.modulus, Domain::positive);
  material.poisson = entry["nu"].real_or(is_rubber ? rubber_poisson(is_plane_stress) : material.poisson);
  material.is_incompressible = is_rubber && !entry["nu"];
  material.density = entry["density"].real_or(material.density, Domain::positive);
  if (material.poisson >= 0.5 || material.poisson <= -1) {
    entry["nu"].fail("Poisson's ratio must be above -1 and below 0.5, but is " + number_text(plain(material.poisson)) +
                     ". For a nearly incompressible rubber, use 0.4999.");
  }
  if (shear_modulus) material.modulus = 2 * (1 + material.poisson) * *shear_modulus;
  if (entry["viscosity"]) material.viscosity = entry["viscosity"].real(Domain::not_negative);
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
