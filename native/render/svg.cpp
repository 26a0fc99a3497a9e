// Cairo would turn each letter into a path, so SVG is written here.

#include "output/text.hpp"
#include "render/formats.hpp"

namespace pliant::render {
namespace {

std::string attribute(const char* name, const std::string& value) {
  return std::string(" ") + name + "=\"" + value + '"';
}
std::string attribute(const char* name, double value) { return attribute(name, output::decimal(value, 2)); }

std::string css_colour(Colour colour) {
  std::string text = "#";
  for (int shift = 20; shift >= 0; shift -= 4) text += "0123456789abcdef"[colour >> shift & 15];
  return text;
}

std::string path_data(const std::vector<Path>& paths) {
  std::string data;
  for (const Path& path : paths) {
    for (std::size_t i = 0; i < path.size() - is_closed(path); ++i) {
      data += (i == 0 ? 'M' : ' ') + output::decimal(path[i].x, 2) + ' ' + output::decimal(path[i].y, 2);
    }
    if (is_closed(path)) data += 'Z';
  }
  return data;
}

std::string element_of(const Shape& shape) {
  std::string xml = "<path" + attribute("fill", shape.width > 0 ? "none" : css_colour(shape.colour));
  if (shape.width > 0 || shape.is_tile) {
    xml += attribute("stroke", css_colour(shape.colour)) +
           attribute("stroke-width", shape.is_tile ? seam_width : shape.width);
  }
  if (shape.opacity < 1) xml += attribute("opacity", shape.opacity);
  return xml + attribute("d", path_data(shape.paths)) + "/>\n";
}

std::string element_of(const Text& text) {
  constexpr const char* anchors[] = {"start", "middle", "end"};
  return "<text" + attribute("x", text.at.x) + attribute("y", text.at.y) + attribute("fill", css_colour(text.colour)) +
         attribute("font-size", text.size) + attribute("text-anchor", anchors[static_cast<int>(text.align)]) +
         (text.bold ? attribute("font-weight", "bold") : "") + '>' + output::xml_text(text.words) + "</text>\n";
}

}  // namespace

std::string to_svg(const Drawing& drawing) {
  const std::string size = attribute("width", drawing.size.x) + attribute("height", drawing.size.y);
  std::string xml =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"" + size +
      attribute("viewBox", "0 0 " + output::decimal(drawing.size.x, 2) + ' ' + output::decimal(drawing.size.y, 2)) +
      R"( font-family="Arial, Helvetica, 'Liberation Sans', sans-serif")" +
      " stroke-linejoin=\"round\" stroke-linecap=\"round\">\n";
  if (!drawing.title.empty()) xml += "<title>" + output::xml_text(drawing.title) + "</title>\n";
  xml += "<rect" + size + attribute("fill", css_colour(drawing.background)) + "/>\n";
  for (const Layer& layer : drawing.layers) {
    const std::string id = "clip" + std::to_string(&layer - drawing.layers.data());
    if (layer.clip) {
      xml += "<clipPath" + attribute("id", id) + "><path" + attribute("d", path_data({rectangle(*layer.clip)})) +
             "/></clipPath>\n";
    }
    xml += "<g" + (layer.clip ? attribute("clip-path", "url(#" + id + ')') : "") + ">\n";
    for (const Shape& shape : layer.shapes) xml += element_of(shape);
    for (const Text& text : layer.texts) xml += element_of(text);
    xml += "</g>\n";
  }
  return xml + "</svg>\n";
}

}  // namespace pliant::render
