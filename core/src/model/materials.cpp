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

constexpr Preset presets[] = {
    {"ecoflex_00_30", {17000, -200, 23}, 1070},
    {"dragon_skin_10", {36000, 250, 23}, 1070},
    {"dragon_skin_30", {153600, 1600}, 1080},
};

const std::vector<LawType>& law_types() {
  static const std::vector<LawType> types = [] {
    std::vector<LawType> all;
    Laws::for_each([&](auto kind, int /*number*/) { all.push_back(kind.type()); });
    return all;
  }();
  return types;
}

/// Laws may share a key.
void add_keys(const LawType& law, std::vector<Key>& keys) {
  for (const Key& own : law.keys) {
    if (index_of(own.name, names_of(keys)) < 0) keys.push_back(Key(own).excludes("preset").only_with("model", {}));
    Key& key = keys[index_of(own.name, names_of(keys))];
    key.condition.words.push_back(law.name);
    if (key.is_required()) key.optional();
  }
}

/// A rubber's constants are fitted at constant volume. In plane strain this makes the bulk modulus 5,000 times the
/// shear modulus, which is of the order of a real silicone's; more would only slow the solver.
double rubber_poisson(bool is_plane_stress) { return is_plane_stress ? 0.49999 : 0.4999; }

Material read_material(const Value& entry, bool is_plane_stress) {
  const std::vector<LawType>& types = law_types();
  Material material;
  LawOf<Real>& law = material.law;
  std::optional<Real> shear_modulus;
  if (entry["preset"]) {
    const Preset& preset = presets[entry["preset"].choice()];
    law.kind = index_of(Yeoh::type().name, names_of(types));
    shear_modulus = Yeoh::set(law, preset.constants[0], preset.constants[1], preset.constants[2]);
    material.density = preset.density;
  } else {
    law.kind = entry["model"].choice();
    Laws::with(law.kind, [&](auto kind) { shear_modulus = kind.read(entry, law); });
  }

  const bool is_rubber = types[law.kind].is_rubber;
  material.modulus = entry["E"].real();
  material.poisson = entry["nu"].real_or(is_rubber ? rubber_poisson(is_plane_stress) : material.poisson);
  material.is_incompressible = is_rubber && !entry["nu"];
  material.density = entry["density"].real_or(material.density);
  if (shear_modulus) material.modulus = 2 * (1 + material.poisson) * *shear_modulus;
  if (entry["viscosity"]) material.viscosity = entry["viscosity"].real();
  return material;
}

}  // namespace

Key materials_key() {
  const Material usual;
  Words silicones;
  for (const Preset& preset : presets) silicones.push_back(preset.name);
  std::vector<Key> keys;
  add_keys(law_types()[0], keys);
  append(keys, {
                   Key::number("nu", "Poisson’s ratio")
                       .above(-1)
                       .below(0.5)
                       .by_default(plain(usual.poisson))
                       .about("For a nearly incompressible rubber, use 0.4999, as a preset or a rubber's model does."),
                   Key::number("density", "Density", "kg/m³")
                       .above(0)
                       .by_default(plain(usual.density))
                       .about("A preset has its own."),
                   Key::choice("model", "Model", names_of(law_types())).excludes("preset"),
               });
  // The keys of version 0.1 come first, so that their members of pliant::Material keep their places.
  constexpr int released_laws = 3;
  for (const LawType& law : std::span(law_types()).first(released_laws).subspan(1)) add_keys(law, keys);
  append(keys, {
                   Key::choice("preset", "Preset", silicones)
                       .otherwise("none")
                       .about("A silicone, in place of a model and its constants."),
                   Key::number("viscosity", "Viscosity", "Pa s").at_least(0).otherwise("none"),
                   fibers_key(),
               });
  for (const LawType& law : std::span(law_types()).subspan(released_laws)) add_keys(law, keys);
  return Key::table(
      "materials", "Materials",
      Key::object("", "Material", "Material", keys).example(R"({"E": "1 MPa", "nu": 0.4, "density": 1000})"));
}

void read_materials(ModelBuilder& builder) {
  const Value materials = builder.scene["materials"];
  for (const std::string_view name : materials.keys()) {
    if (name.empty()) materials.fail("has a material with an empty name. Give it one.");
    builder.materials.push_back(read_material(materials[name], builder.model.is_plane_stress));
    builder.materials.back().fibers = read_fibers(materials[name]["fibers"], builder.model.is_axisymmetric);
    builder.layout.materials.emplace_back(name);
  }
}

}  // namespace pliant::core
