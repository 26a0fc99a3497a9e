#include "model/landmarks.hpp"

#include "model/selection.hpp"

namespace pliant::core {
namespace {

/// The limit on the boxes of one shape, as arranging them takes cubic time. Further points get no node of their own.
constexpr int most_boxes = 500;
constexpr int most_landmarks = 2000;

void add_selection(ShapeSelections& found, const Value& selection, Landmark::Kind kind, bool is_abrupt) {
  if (!selection.is_object()) return;
  if (const Value box = selection["box"]) {
    box.expect_list(2, "[[x0, y0], [x1, y1]]");
    const RealVec2 a = box[0].real_point();
    const RealVec2 b = box[1].real_point();
    found.landmarks.push_back({kind, {min(a.x, b.x), min(a.y, b.y)}, {max(a.x, b.x), max(a.y, b.y)}, is_abrupt});
    if (++found.boxes > most_boxes) {
      box.fail("with this, the shape's mesh has to follow more than the limit of " + count_text(most_boxes) +
               R"( boxes. Give the body as "pixels" or a "mesh".)");
    }
    found.has_element_box = found.has_element_box || kind == Landmark::Kind::elements;
  } else if (kind == Landmark::Kind::nodes && selection["near"] && count_of(found.landmarks) < most_landmarks) {
    found.landmarks.push_back({Landmark::Kind::point, selection["near"].real_point()});
  }
}

}  // namespace

ShapeSelections find_selections(const Value& scene, const MeshedBody& body) {
  ShapeSelections found;
  for (const Value& region : body.entry["regions"].entries()) {
    add_selection(found, region["elements"], Landmark::Kind::elements, true);
  }
  for (const std::string_view section : {"actuators", "probes"}) {
    for (const Value& entry : scene[section].entries()) {
      if (entry["body"].text_or("") != body.name) continue;
      const Value nodes = entry["nodes"];
      found.has_peak_probe = found.has_peak_probe || entry["type"].text_or("").starts_with("max_");
      add_selection(found, entry["elements"], Landmark::Kind::elements, section == "actuators");
      add_selection(found, nodes, Landmark::Kind::nodes, section == "actuators");
      if (!nodes.is_object() || !nodes["side"] || entry["type"].text_or("") != "hold" || entry["along"]) continue;
      const Vec2 outward = read_side(nodes["side"]);
      std::vector<Vec2>& sides = found.clamped_sides;
      if (std::find(sides.begin(), sides.end(), outward) == sides.end()) sides.push_back(outward);
    }
  }
  return found;
}

}  // namespace pliant::core
