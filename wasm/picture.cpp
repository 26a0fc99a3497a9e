// The core's pictures, as typed arrays that a worker can post.

#include "picture/palette.hpp"
#include "picture/symbol.hpp"
#include "values.hpp"

namespace pliant::wasm {
namespace {

void push(val& list, const val& entry) { list.call<void>("push", entry); }

val colours_of(std::span<const picture::Colour> colours) {
  val list = val::array();
  for (const picture::Colour colour : colours) push(list, val(colour));
  return list;
}

/// One after another, as web/src/view/items.ts reads them.
val packed(const std::vector<picture::Item>& items) {
  std::vector<double> numbers;
  const auto add = [&](auto... values) {
    for (const double value : {static_cast<double>(values)...}) numbers.push_back(value);
  };
  for (const picture::Item& item : items) {
    add(item.width, item.most_width, item.layer, item.halo, item.heads, item.endless, item.spacing, item.least_zoom,
        item.most_zoom, item.ink.light, item.ink.dark, item.tick[0].x, item.tick[0].y, item.tick[1].x, item.tick[1].y,
        item.paths.size());
    for (const picture::Path& path : item.paths) {
      add(path.size());
      for (const auto& [at, offset] : path) add(at.x, at.y, offset.x, offset.y);
    }
  }
  return typed_array(numbers.data(), numbers.size());
}

val palette(bool is_dark) {
  namespace inks = picture::inks;
  val series = val::array();
  for (const picture::Ink& ink : inks::series) push(series, val(ink.in(is_dark)));
  val actuators = val::object();
  for (const picture::Emblem& emblem : picture::emblems())
    actuators.set(std::string(emblem.type), emblem.ink.in(is_dark));
  val result =
      object({{"materials", colours_of(picture::material_colours)}, {"series", series}, {"actuators", actuators}});
  static constexpr std::pair<const char*, picture::Ink> named[] = {
      {"outline", inks::outline},    {"rigid", inks::rigid}, {"rest", inks::rest},
      {"restEdge", inks::rest_edge}, {"error", inks::error}, {"contact", inks::contact}};
  for (const auto& [name, ink] : named) result.set(name, ink.in(is_dark));
  return result;
}

}  // namespace

val to_js(const picture::Picture& picture) {
  val parts = val::array();
  for (const auto& [section, name, items] : picture.parts)
    push(parts, object({{"section", val(std::string(section))}, {"name", val(name)}, {"items", packed(items)}}));
  val bodies = val::array();
  for (const std::vector<core::Vec2>& nodes : picture.nodes)
    push(bodies, object({{"positions", typed_array(&nodes[0].x, 2 * nodes.size())}, {"fields", val::object()}}));
  return object({{"bodies", bodies}, {"parts", parts}, {"largestForce", val(picture.largest_force)}});
}

val picture_of(const Simulation& simulation, bool as_built) {
  val list = to_js(picture::picture_of(simulation, {.forces = !as_built, .as_built = as_built}));
  for (std::size_t b = 0; b < simulation.layout().bodies.size(); ++b) {
    const Layout::Body& body = simulation.layout().bodies[b];
    val fields = list["bodies"][b]["fields"];
    for (const picture::FieldScale& scale : picture::field_scales) {
      if (as_built || body.kind != "soft") break;
      const auto field = static_cast<Field>(&scale - picture::field_scales);
      const CornerValues corners = simulation.corner_field(body.name, field);
      const std::span values(corners.data(), corners.size());
      const val view(emscripten::typed_memory_view(values.size(), values.data()));
      fields.set(scale.name,
                 object({{"values", val::global("Float32Array").new_(view)},
                         {"reach", val(picture::reach_of(picture::skins_of(simulation)[b], values, field))}}));
    }
  }
  return list;
}

val skins_of(const Simulation& simulation) {
  val skins = val::array();
  for (const auto& [keys, key_of, wires] : picture::skins_of(simulation)) {
    val list = val::array();
    for (const auto& [name, ink, is_soft] : keys)
      push(list,
           object({{"name", val(name)}, {"light", val(ink.light)}, {"dark", val(ink.dark)}, {"isSoft", val(is_soft)}}));
    push(skins, object({{"keys", list},
                        {"keyOf", typed_array(key_of.data(), key_of.size())},
                        {"wires", typed_array(wires.data(), wires.size())}}));
  }
  return skins;
}

val look() {
  val fields = val::object();
  for (const picture::FieldScale& scale : picture::field_scales) {
    fields.set(scale.name, object({{"label", val(scale.label)},
                                   {"unit", val(scale.unit)},
                                   {"signed", val(scale.is_signed)},
                                   {"stops", colours_of(picture::usual_map(scale.is_signed).stops)}}));
  }
  return object({{"light", palette(false)}, {"dark", palette(true)}, {"fields", fields}});
}

}  // namespace pliant::wasm
