// Writes the structs of definitions.hpp into a scene's document.

#include "pliant/definitions.hpp"

#include <algorithm>
#include <utility>

#include "pliant/error.hpp"
#include "scene/document.hpp"
#include "scene/value.hpp"

namespace pliant {
namespace {

using core::Json;
using namespace parts;

// Each json_of gives null for what was left out.

Json json_of(Json json) { return json; }
Json json_of(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json json_of(bool flag) { return flag ? Json(true) : Json(); }
Json json_of(double number) { return number; }
Json json_of(const Signal& signal);
Json json_of(const NodeSelection& nodes);
Json json_of(const ElementSelection& elements);
Json json_of(const Body::Region& region);
Json json_of(const Body::Hole& hole);
Json json_of(const Body::Shape& shape);

Json json_of(const Number& number) {
  if (const auto* plain = std::get_if<double>(&number.value)) return *plain;
  if (const auto* expression = std::get_if<std::string>(&number.value)) return *expression;
  return {};
}

Json list_of_two(Json first, Json second) {
  return first.is_null() && second.is_null() ? Json() : Json(Json::array_t{std::move(first), std::move(second)});
}

Json json_of(const Pair& pair) { return list_of_two(json_of(pair.x), json_of(pair.y)); }
Json json_of(const SignalPair& pair) { return list_of_two(json_of(pair.x), json_of(pair.y)); }
Json json_of(const Corners& corners) { return list_of_two(json_of(corners.low), json_of(corners.high)); }

template <class T>
Json json_of(const std::optional<T>& given) {
  return given ? Json(*given) : Json();
}

template <class T>
Json json_of(const std::vector<T>& items) {
  Json list;
  for (const T& item : items) list.push_back(json_of(item));
  return list;
}

/// Gathers the members that were given.
class Object {
 public:
  template <class T>
  Object& put(const char* key, T&& value) {
    if (Json member = json_of(std::forward<T>(value)); !member.is_null()) json_[key] = std::move(member);
    return *this;
  }
  Json done() { return std::move(json_); }

 private:
  Json json_;
};

Json json_of(const Signal& signal) {
  const auto* curve = std::get_if<Keyframes>(&signal.value);
  if (curve == nullptr) return json_of(std::get<Number>(signal.value));
  Json frames = curve->keyframes.empty() ? Json::array() : json_of(curve->keyframes);
  return Object().put("keyframes", std::move(frames)).put("ease", curve->ease).put("repeat", curve->repeat).done();
}

Json json_of(const NodeSelection& nodes) {
  return Object()
      .put("side", nodes.side)
      .put("box", nodes.box)
      .put("near", nodes.near)
      .put("indices", nodes.indices)
      .put("group", nodes.group)
      .done();
}

Json json_of(const ElementSelection& elements) {
  return Object()
      .put("paint", elements.paint)
      .put("box", elements.box)
      .put("indices", elements.indices)
      .put("group", elements.group)
      .done();
}

Json json_of(const Body::Region& region) {
  return Object().put("elements", region.elements).put("material", region.material).put("rigid", region.rigid).done();
}

Object outline(const auto& common) {
  Object entry;
  entry.put("type", common.type).put("radius", common.radius).put("size", common.size);
  return entry.put("vertices", common.vertices).put("center", common.center);
}

Json json_of(const Body::Hole& hole) { return outline(hole).done(); }

Json json_of(const Body::Shape& shape) {
  Object entry = outline(shape).put("element_size", shape.element_size);
  return entry.put("holes", shape.holes).put("refine", shape.refine).done();
}

Json top_row_first(Json rows) {
  std::reverse(rows.begin(), rows.end());
  return rows;
}

Json rows_of(const Body::Pixels& pixels) {
  if (pixels.mask.empty()) return json_of(pixels.rows);
  if (!pixels.rows.empty()) throw InputError("a body's pixels have both `rows` and a `mask`. Keep only one of them.");
  Json rows;
  for (const std::vector<int>& values : pixels.mask) {
    std::string row;
    for (const int value : values) {
      const bool is_letter = (value >= 'A' && value <= 'Z') || (value >= 'a' && value <= 'z');
      row += value == 0 ? '.' : is_letter ? static_cast<char>(value) : '#';
    }
    rows.push_back(std::move(row));
  }
  return top_row_first(std::move(rows));
}

Json values_of(const Body::Map& map) {
  if (map.pixels.empty()) return json_of(map.elements);
  if (!map.elements.empty()) throw InputError("a body's map has both `elements` and `pixels`. Keep only one of them.");
  return top_row_first(json_of(map.pixels));
}

Object actuator(const auto& common, const std::string& type) {
  return Object().put("name", common.name).put("type", type).put("body", common.body);
}

/// Adds an entry to one of the scene's lists.
void append(Json& root, const std::string& list, Json entry) {
  const bool exists = root.contains(list);
  if (exists && !root[list].is_array()) throw InputError("must be a list, […].", list);
  core::make_writable(entry, core::path_to(list, exists ? static_cast<int>(root[list].size()) : 0));
  root[list].push_back(std::move(entry));
}

/// Adds a member to one of the scene's objects.
void insert(Json& root, const std::string& group, const std::string& name, Json entry) {
  const std::string path = core::path_to(group, name);
  const bool exists = root.contains(group);
  if (exists && !root[group].is_object()) throw InputError("must be an object, {…}.", group);
  if (exists && root[group].contains(name)) throw InputError("the scene has this already. Choose another name.", path);
  core::check_text(name, path);
  core::make_writable(entry, path);
  root[group][name] = std::move(entry);
}

}  // namespace

void Scene::set(const Settings& settings) {
  const auto& [title, description, gravity, damping, dt, duration, contact, solver, view, integrator, plane, depth] =
      settings;
  Object changes;
  changes.put("title", title).put("description", description).put("gravity", gravity).put("damping", damping);
  changes.put("dt", dt).put("duration", duration).put("integrator", integrator).put("plane", plane).put("depth", depth);
  Object section;
  section.put("bodies", contact.bodies).put("dhat", contact.dhat).put("kappa", contact.kappa);
  section.put("body_kappa", contact.body_kappa)
      .put("epsv", contact.epsv)
      .put("body_friction", contact.body_friction)
      .put("law", contact.law);
  changes.put("contact", section.done());
  section.put("method", solver.method).put("tolerance", solver.tolerance).put("max_iterations", solver.max_iterations);
  section.put("precision", solver.precision).put("rigid_modes", solver.rigid_modes);
  section.put("rigid_modulus", solver.rigid_modulus)
      .put("min_fill", solver.min_fill)
      .put("step_error", solver.step_error);
  changes.put("solver", section.done());
  changes.put("view", section.put("bounds", view.bounds).put("field", view.field).done());

  Json patch = changes.done();
  core::make_writable(patch, "");
  if (!patch.is_null()) edit().root.merge_patch(patch);
}

void Scene::add(const Parameter& parameter) {
  Object entry;
  entry.put("value", parameter.value).put("min", parameter.min).put("max", parameter.max);
  insert(edit().root, "parameters", parameter.name,
         entry.put("unit", parameter.unit).put("label", parameter.label).done());
}

void Scene::add(const NamedSignal& signal) { insert(edit().root, "signals", signal.name, json_of(signal.value)); }

void Scene::add(const parts::State& state) {
  Json entry = Object().put("initial", state.initial).put("rate", state.rate).put("next", state.next).done();
  insert(edit().root, "states", state.name, entry.is_null() ? Json::object() : entry);
}

void Scene::add(const Material& material) {
  Object law;
  law.put("preset", material.preset).put("model", material.model).put("C", material.C).put("E", material.E);
  Json entry = law.put("nu", material.nu).put("density", material.density).put("viscosity", material.viscosity).done();
  insert(edit().root, "materials", material.name, entry.is_null() ? Json::object() : entry);
}

void Scene::add(const Body& body) {
  Object entry;
  entry.put("name", body.name).put("kind", body.kind).put("material", body.material);
  entry.put("mu", body.mu).put("order", body.order);
  const Body::Pixels& pixels = body.pixels;
  Object part;
  part.put("size", pixels.size).put("center", pixels.center).put("grid", pixels.grid);
  part.put("rows", rows_of(pixels)).put("refine", pixels.refine).put("diagonals", pixels.diagonals);
  part.put("image", pixels.image).put("columns", pixels.columns).put("invert", pixels.invert);
  entry.put("pixels", part.done());
  part.put("vertices", body.mesh.vertices).put("triangles", body.mesh.triangles).put("scale", body.mesh.scale);
  part.put("quadrilaterals", body.mesh.quadrilaterals);
  entry.put("mesh", part.put("element_size", body.mesh.element_size).put("file", body.mesh.file).done());
  entry.put("shape", body.shape).put("regions", body.regions);
  entry.put("pose", part.put("translation", body.pose.translation).put("angle", body.pose.angle).done());
  entry.put("velocity", body.velocity).put("omega", body.omega);
  entry.put("E_scale", values_of(body.E_scale)).put("fill", values_of(body.fill));
  entry.put("fill_keeps_mass", body.fill_keeps_mass);
  append(edit().root, "bodies", entry.done());
}

void Scene::add(const Collider& collider) {
  Object entry;
  entry.put("name", collider.name).put("shape", collider.shape).put("height", collider.height);
  entry.put("normal", collider.normal).put("origin", collider.origin).put("center", collider.center);
  entry.put("radius", collider.radius).put("rx", collider.rx).put("ry", collider.ry);
  append(edit().root, "colliders", entry.put("corner_radius", collider.corner_radius).put("mu", collider.mu).done());
}

void Scene::add(const Hold& hold) {
  Object entry = actuator(hold, "hold").put("nodes", hold.nodes).put("translation", hold.translation);
  append(edit().root, "actuators", entry.put("angle", hold.angle).put("about", hold.about).done());
}

void Scene::add(const Pressure& pressure) {
  Object entry = actuator(pressure, "pressure").put("pressure", pressure.pressure).put("area", pressure.area);
  append(edit().root, "actuators", entry.put("at", pressure.at).put("ambient", pressure.ambient).done());
}

void Scene::add(const Tendon& tendon) {
  Object entry = actuator(tendon, "tendon").put("through", tendon.through).put("eyelets", tendon.eyelets);
  entry.put("tension", tendon.tension).put("stiffness", tendon.stiffness).put("reel", tendon.reel);
  append(edit().root, "actuators", entry.done());
}

void Scene::add(const Active& active) {
  Object entry = actuator(active, "active").put("elements", active.elements).put("stretch", active.stretch);
  append(edit().root, "actuators", entry.put("fiber", active.fiber).put("transverse", active.transverse).done());
}

void Scene::add(const Spring& spring) {
  Object entry = actuator(spring, "spring").put("at", spring.at);
  entry.put("to", Object().put("body", spring.to.body).put("at", spring.to.at).done());
  append(edit().root, "actuators", entry.put("stiffness", spring.stiffness).put("length", spring.length).done());
}

void Scene::add(const Pin& pin) { append(edit().root, "actuators", actuator(pin, "pin").put("at", pin.at).done()); }

void Scene::add(const parts::Joint& joint) {
  Object entry = actuator(joint, "joint").put("to", Object().put("body", joint.to.body).done());
  entry.put("at", joint.at).put("kind", joint.kind).put("radius", joint.radius).put("torque", joint.torque);
  append(edit().root, "actuators", entry.put("angle", joint.angle).put("stiffness", joint.stiffness).done());
}

void Scene::add(const Force& force) {
  append(edit().root, "actuators", actuator(force, "force").put("nodes", force.nodes).put("force", force.force).done());
}

void Scene::add(const Magnet& magnet) {
  Object entry = actuator(magnet, "magnet").put("elements", magnet.elements);
  append(edit().root, "actuators", entry.put("magnetization", magnet.magnetization).put("field", magnet.field).done());
}

void Scene::add(const Probe& probe) {
  Object entry;
  entry.put("name", probe.name).put("type", probe.type).put("body", probe.body).put("nodes", probe.nodes);
  entry.put("part", probe.part).put("with", probe.with).put("collider", probe.collider).put("actuator", probe.actuator);
  entry.put("material", probe.material).put("elements", probe.elements).put("average_over", probe.average_over);
  append(edit().root, "probes", entry.done());
}

}  // namespace pliant
