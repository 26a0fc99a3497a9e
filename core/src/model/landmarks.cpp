#include "model/landmarks.hpp"

namespace pliant::core {
namespace {

/// The limit on the boxes and points of one shape, as arranging them takes cubic time.
constexpr int most_landmarks = 500;

void add_selection(ShapeSelections& found, const Value& selection, Landmark::Kind kind, bool is_abrupt) {
  if (!selection.is_object()) return;
  if (const Value box = selection["box"]) {
    box.expect_list(2, "[[x0, y0], [x1, y1]]");
    const RealVec2 a = box[0].real_point();
    const RealVec2 b = box[1].real_point();
    found.landmarks.push_back({kind, {min(a.x, b.x), min(a.y, b.y)}, {max(a.x, b.x), max(a.y, b.y)}, is_abrupt});
    found.has_box = true;
    found.has_element_box = found.has_element_box || kind == Landmark::Kind::elements;
  } else if (kind == Landmark::Kind::nodes && selection["near"]) {
    found.landmarks.push_back({Landmark::Kind::point, selection["near"].real_point()});
  } else if (kind == Landmark::Kind::nodes && selection["side"] && is_abrupt) {
    constexpr Vec2 outwards[] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};
    found.clamped_sides.push_back(outwards[selection["side"].choice({"left", "right", "top", "bottom"})]);
  }
  if (count_of(found.landmarks) <= most_landmarks) return;
  selection.fail("with this, the shape's mesh has to follow more than the limit of " + count_text(most_landmarks) +
                 R"( boxes and points. Give the body as "pixels" or a "mesh".)");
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
      add_selection(found, entry["elements"], Landmark::Kind::elements, false);
      add_selection(found, entry["nodes"], Landmark::Kind::nodes, entry["type"].text_or("") == "hold");
    }
  }
  return found;
}

}  // namespace pliant::core
