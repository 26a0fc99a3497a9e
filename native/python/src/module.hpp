#pragma once

// The parts of `pliant._core`. The Python package builds on it, and _core.pyi lists what it holds.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "pliant/gradient.hpp"
#include "pliant/layout.hpp"
#include "pliant/scores.hpp"

namespace pliant::python {

namespace py = pybind11;
using namespace py::literals;

void bind_scene(py::module_& module);
void bind_simulation(py::module_& module);
void bind_batch(py::module_& module);
void bind_search(py::module_& module);
void bind_fit(py::module_& module);
void bind_fit_material(py::module_& module);
void bind_pictures(py::module_& module);
void bind_modes(py::module_& module);
void bind_diff2dfem(py::module_& module);

py::dict dict_of(const Layout& layout);
py::dict dict_of(const Gradient& gradient);
py::dict dict_of(const BatchResult& result);
py::dict dict_of(const Score& score, bool with_gradient);

BatchOptions batch_options(const std::string& backend, int threads);

/// A simulation's whole state, as bytes for a pickle.
std::string freeze(const Simulation& simulation);
/// Needs a simulation of the same scene, and trusts the bytes like any pickle. Throws InputError for another version.
void thaw(std::string_view bytes, Simulation& simulation);

}  // namespace pliant::python
