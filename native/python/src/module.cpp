#include "module.hpp"

#include <utility>

#include "arguments.hpp"
#include "monitor.hpp"

namespace pliant::python {
namespace {

// They live as long as the interpreter.
py::handle error_type;
py::handle input_error_type;
py::handle solve_error_type;

py::handle add_error(py::module_& module, const std::string& name, const py::tuple& bases, const char* description) {
  const py::handle type = PyErr_NewExceptionWithDoc(("pliant." + name).c_str(), description, bases.ptr(), nullptr);
  module.attr(name.c_str()) = type;
  return type;
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    const py::object raised = input_error_type(text_of(error.what()));
    raised.attr("path") = text_of(error.path());
    raised.attr("line") = error.line();
    raised.attr("point") = error.point();
    PyErr_SetObject(input_error_type.ptr(), raised.ptr());
  } catch (const SolveError& error) {
    const py::object raised = solve_error_type(text_of(error.what()));
    raised.attr("point") = error.point();
    PyErr_SetObject(solve_error_type.ptr(), raised.ptr());
  } catch (const Error& error) {
    PyErr_SetObject(error_type.ptr(), text_of(error.what()).ptr());
  } catch (const Interrupted&) {
    PyErr_SetNone(PyExc_KeyboardInterrupt);
  }
}

void bind_errors(py::module_& module) {
  error_type = add_error(module, "Error", py::make_tuple(py::handle(PyExc_Exception)),
                         "The base of what Pliant raises. Its message has the place, the cause and the likely cure.");
  input_error_type = add_error(module, "InputError", py::make_tuple(error_type, py::handle(PyExc_ValueError)),
                               "A mistake in a scene or in an argument. The call has changed nothing.");
  solve_error_type = add_error(module, "SolveError", py::make_tuple(error_type, py::handle(PyExc_RuntimeError)),
                               "A step that has no answer. The simulation stays as it was after the step before.");
  input_error_type.attr("path") = "";
  input_error_type.attr("line") = 0;
  input_error_type.attr("point") = py::none();
  solve_error_type.attr("point") = py::none();
  error_type.attr("result") = py::none();
  py::register_local_exception_translator(translate);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = PLIANT_VERSION;
  bind_errors(module);
  find_main_thread();
  py::class_<Monitor>(module, "Monitor")
      .def(py::init<>())
      .def("guard", &Monitor::guard)
      .def("cancel", &Monitor::cancel)
      .def("report", &Monitor::report)
      .def_property_readonly("done", &Monitor::done)
      .def_property_readonly("total", &Monitor::total);
  module.def("numbers", [](py::handle value, const std::string& name, const Shape& shape) {
    const Numbers numbers(value, name);
    numbers.expect(shape);
    return array_of(numbers.values.data(), numbers.shape);
  });

  bind_scene(module);
  bind_simulation(module);
  bind_batch(module);
  bind_search(module);
  bind_fit(module);
  bind_fit_material(module);
  bind_pictures(module);
  bind_modes(module);
  bind_diff2dfem(module);
}

}  // namespace pliant::python
