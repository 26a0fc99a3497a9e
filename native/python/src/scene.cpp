#include "arguments.hpp"
#include "files/origin.hpp"
#include "gallery/gallery.hpp"
#include "model/compile.hpp"
#include "monitor.hpp"

namespace pliant::python {
namespace {

using Texts = std::vector<std::string>;

/// What a scene's text does not hold, for its pickle.
py::tuple origin_state(const Scene& scene) {
  const core::Origin& origin = core::origin_of(scene);
  const auto bytes_of = [](const std::string& text) { return py::bytes(text); };
  return py::make_tuple(bytes_of(origin.file), list_of(origin.named, bytes_of),
                        list_of(scene.file_warnings(), bytes_of));
}

void set_origin(Scene& scene, const std::string& file, const Texts& named, const Texts& warnings) {
  scene = core::with_origin(scene, {file, {named.begin(), named.end()}}, warnings);
}

/// Also reads the files that the value names. A mistake in either changes nothing.
void set_json(Scene& scene, const std::string& path, const std::string& json) {
  Scene edited = scene;
  edited.set_json(path, json);
  edited.read_files(std::filesystem::path());
  scene = edited;
}

}  // namespace

void bind_scene(py::module_& module) {
  // Paths arrive as bytes, since they need not be UTF-8.
  py::class_<Scene>(module, "Scene")
      .def(py::init<>())
      .def(py::init<const Scene&>())
      .def("to_json", &Scene::to_json, "The whole document but for its comments.")
      .def("_save", [](const Scene& scene, const std::string& path) { scene.save(path); })
      .def("_check_spares",
           [](const Scene& scene, const std::string& path) {
             core::check_not_overwriting(path, core::origin_of(scene).all());
           })
      .def("_origin", origin_state)
      .def("_set_origin", set_origin)
      .def("_read_files", [](Scene& scene) { scene.read_files(std::filesystem::path()); })
      .def("_set_json", set_json)
      .def("_set_parameter", [](Scene& scene, const std::string& name, py::handle value) {
        if (py::isinstance<py::str>(value)) return scene.set_parameter(name, value.cast<std::string>());
        scene.set_parameter(name, Numbers(value, name).number());
      });

  module.def("parse_scene", &Scene::parse);
  module.def("open_scene", &open_scene);
  module.def("layout_of", [](const Scene& scene) {
    return dict_of(make_interruptibly([copy = scene] { return core::compile(copy).layout; }));
  });
  module.def("examples", [] {
    py::list names;
    for (const Example& example : gallery()) names.append(example.name);
    return names;
  });
}

}  // namespace pliant::python
