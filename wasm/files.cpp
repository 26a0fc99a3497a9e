// The readers of masks and meshes and the writer of CSV, as a module that a page fetches only when it needs one.
// files.d.ts gives its types.

#include <emscripten/bind.h>

#include "files/inline.hpp"
#include "files/reports.hpp"
#include "files/starter.hpp"
#include "guarded.hpp"

namespace pliant::wasm {
namespace {

core::File file_of(const val& source) {
  const val width = source["decodedWidth"];
  const val framing = source["framing"];
  return {source["name"].as<std::string>(), source["bytes"].as<std::string>(),
          width.isUndefined() ? 0 : width.as<int>(),
          framing.isUndefined() ? core::Framing{}
                                : core::Framing{framing["orientation"].as<int>(), framing["pixelAspect"].as<double>()},
          [text = source["text"]] { return text.isString() ? text.as<std::string>() : ""; }};
}

/// Matches by base name, since a browser gives files without their folders.
core::OpenFile opener(const val& sources) {
  return [&sources](const std::string& name) {
    const std::string plain = name.substr(name.find_last_of("/\\") + 1);
    for (int i = 0; i < sources["length"].as<int>(); ++i) {
      if (sources[i]["name"].as<std::string>() == plain) return file_of(sources[i]);
    }
    throw InputError("this file is missing. Drop it together with the other, or choose both at once.");
  };
}

template <class Number>
std::optional<Number> optional_of(const val& value) {
  return value.isUndefined() ? std::nullopt : std::optional(value.as<Number>());
}

val list_of(const core::Notes& notes) { return val::array(notes.begin(), notes.end()); }

val starter(const val& source, const val& others, const val& choices) {
  return guarded([&] {
    const core::StarterOptions options{
        {choices["invert"].isTrue(), choices["fillOutlines"].isTrue(), optional_of<double>(choices["threshold"])},
        optional_of<int>(choices["columns"]),
        optional_of<double>(choices["width"]),
        optional_of<double>(choices["scale"])};
    const core::Starter made = core::make_starter(file_of(source), opener(others), options);
    return object({{"scene", val(made.scene.to_json())},
                   {"notes", list_of(made.notes)},
                   {"fileColumns", val(made.file_columns)},
                   {"elements", val(made.elements)},
                   {"chambers", val(made.chambers)},
                   {"left", val(made.bounds.low.x)},
                   {"bottom", val(made.bounds.low.y)},
                   {"width", val(made.size().x)},
                   {"height", val(made.size().y)},
                   {"seemsInverted", val(made.seems_inverted)},
                   {"seemsOutlined", val(made.seems_outlined)},
                   {"seemsMillimetres", val(!core::length_warning(std::max(made.size().x, made.size().y)).empty())}});
  });
}

val pack(const std::string& text, const val& sources) {
  return guarded([&] {
    const Scene scene = core::with_files(Scene::parse(text), opener(sources));
    return object({{"scene", val(scene.to_json())}, {"notes", list_of(scene.file_warnings())}});
  });
}

val unframe(const std::string& picture) {
  return guarded([&] {
    const std::string bytes = core::without_exif(picture);
    const auto [orientation, pixel_aspect] = core::framing_of_png(picture);
    return object({{"bytes", typed_array(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size())},
                   {"framing", object({{"orientation", val(orientation)}, {"pixelAspect", val(pixel_aspect)}})}});
  });
}

val length(const std::string& text) {
  return guarded([&] { return core::read_length(text); });
}

val probe_csv(const val& probes, const val& times, const val& values, const val& swept) {
  return guarded([&] {
    const auto numbers = &emscripten::convertJSArrayToNumberVector<double>;
    std::vector<Layout::Probe> described;
    for (const val& probe : emscripten::vecFromJSArray<val>(probes)) {
      described.push_back(
          {probe["name"].as<std::string>(), "", probe["unit"].as<std::string>(), probe["size"].as<int>()});
    }
    std::vector<core::Series> columns = core::series_of(described);
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i].values = numbers(values[i]);
    if (swept.isUndefined()) return core::series_csv(numbers(times), columns);
    const core::Series parameter{swept["name"].as<std::string>(), "", numbers(swept["values"])};
    return core::series_csv(numbers(times), columns, &parameter);
  });
}

val result_csv(const val& parameters, const val& probes, const val& rows) {
  return guarded([&] {
    using emscripten::vecFromJSArray;
    core::Cells cells =
        core::result_header({}, vecFromJSArray<std::string>(parameters), vecFromJSArray<std::string>(probes));
    cells.pop_back();  // the checksum
    std::string text = core::join_record(cells) + '\n';
    for (const val& row : vecFromJSArray<val>(rows)) {
      cells.clear();
      for (const val& cell : vecFromJSArray<val>(row)) {
        cells.push_back(cell.isString() ? core::text_cell(cell.as<std::string>())
                                        : core::number_cell(cell.as<double>()));
      }
      text += core::join_record(cells) + '\n';
    }
    return text;
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(pliant_files) {
  emscripten::function("starter", &starter);
  emscripten::function("pack", &pack);
  emscripten::function("unframe", &unframe);
  emscripten::function("readLength", &length);
  emscripten::function("probeCsv", &probe_csv);
  emscripten::function("resultCsv", &result_csv);
}

}  // namespace pliant::wasm
