#include "pliant/modes.hpp"

#include "arguments.hpp"
#include "guarded.hpp"
#include "modes/count.hpp"
#include "monitor.hpp"
#include "render/mode_figure.hpp"

namespace pliant::python {
namespace {

Modes find_modes(GuardedSimulation& self, int count, bool buckling) {
  const auto simulation = self.lease();
  return make_interruptibly([&] { return (buckling ? buckling_modes : vibration_modes)(*simulation, count); });
}

py::dict arrays_by_body(const std::map<std::string, Points>& bodies) {
  py::dict arrays;
  for (const auto& [name, rows] : bodies) arrays[text_of(name)] = array_of(rows);
  return arrays;
}

py::dict dict_of_modes(const Modes& found) {
  const auto dict_of_mode = [&](const Mode& mode) {
    py::dict entry = found.buckling ? py::dict("load_factor"_a = mode.load_factor)
                                    : py::dict("frequency"_a = mode.frequency, "rigid"_a = mode.rigid,
                                               "growth_rate"_a = mode.growth_rate);
    entry["shape"] = arrays_by_body(mode.shape);
    return entry;
  };
  return py::dict("modes"_a = list_of(found.modes, dict_of_mode), "positions"_a = arrays_by_body(found.positions),
                  "warnings"_a = found.warnings);
}

}  // namespace

void bind_modes(py::module_& module) {
  module.def("check_mode_count",
             [](GuardedSimulation& self, int count) { return core::checked_mode_count(*self.lease(), count); });
  py::class_<Modes>(module, "Modes")
      .def(py::init(&find_modes))
      .def("as_dict", dict_of_modes)
      .def("swings", [](const Modes& found, GuardedSimulation& self, int frames) {
        return render::swings_of(*self.lease(), found, frames);
      });
}

}  // namespace pliant::python
