#include "arguments.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "scene/wording.hpp"

namespace pliant::python {
namespace {

std::string joined(const Shape& sides) {
  std::string text;
  for (const std::ptrdiff_t side : sides)
    text += (text.empty() ? "" : ", ") + (side == any ? "n" : std::to_string(side));
  return text;
}

std::string described(const Shape& shape) {
  return shape.empty() ? "one number" : "of shape (" + joined(shape) + (shape.size() == 1 ? ",)" : ")");
}

std::string index_text(std::ptrdiff_t flat, Shape shape) {
  for (auto side = shape.rbegin(); side != shape.rend(); ++side) flat /= std::exchange(*side, flat % *side);
  return "[" + joined(shape) + "]";
}

py::object as_array(const py::module_& numpy, py::handle value, const std::string& name) {
  try {
    return numpy.attr("asarray")(value);
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_Exception) || error.matches(PyExc_MemoryError)) throw;
    throw InputError(name + " is not an array of numbers: " + py::str(error.value()).cast<std::string>());
  }
}

}  // namespace

Numbers::Numbers(py::handle value, std::string argument) : name(std::move(argument)) {
  if (py::isinstance<py::float_>(value)) {
    values = {value.cast<double>()};
  } else {
    const py::module_ numpy = py::module_::import("numpy");
    const py::object given = as_array(numpy, value, name);
    if (std::string("biuf").find(given.attr("dtype").attr("kind").cast<std::string>()) == std::string::npos) {
      throw InputError(name + " must be real numbers, in rows of one length, but is " +
                       core::printable(py::repr(value).cast<std::string>()) + ".");
    }
    const py::buffer_info buffer = py::buffer(numpy.attr("asarray")(given, "float64", "C")).request();
    const auto* first = static_cast<const double*>(buffer.ptr);
    shape.assign(buffer.shape.begin(), buffer.shape.end());
    values.assign(first, first + buffer.size);
  }
  const auto bad = std::find_if(values.begin(), values.end(), [](double number) { return !std::isfinite(number); });
  if (bad == values.end()) return;
  throw InputError(name + " must be finite, but " +
                   (shape.empty() ? "it" : name + index_text(bad - values.begin(), shape)) + " is " +
                   (std::isnan(*bad) ? "NaN" : "infinite") + ".");
}

void Numbers::refuse(const std::string& expected) const {
  throw InputError(name + " must be " + expected + ", but is " + described(shape) + ".");
}

void Numbers::expect(const Shape& wanted) const {
  const auto fits = [](std::ptrdiff_t side, std::ptrdiff_t length) { return length == any || side == length; };
  if (!std::equal(shape.begin(), shape.end(), wanted.begin(), wanted.end(), fits)) refuse(described(wanted));
}

double Numbers::number() const {
  expect({});
  return values[0];
}

Eigen::Vector2d Numbers::vector() const {
  expect({2});
  return {values[0], values[1]};
}

Points Numbers::points(std::ptrdiff_t rows) const {
  expect({rows, 2});
  return Points::Map(values.data(), shape[0], 2);
}

py::object array_of(const void* items, const Shape& shape, const char* type) {
  py::object array = py::module_::import("numpy").attr("empty")(shape, type);
  const py::buffer_info buffer = py::buffer(array).request(/*writable=*/true);
  if (buffer.size > 0) std::memcpy(buffer.ptr, items, buffer.size * buffer.itemsize);
  return array;
}

py::object array_of(const Points& points) { return array_of(points.data(), {points.rows(), 2}); }
py::object array_of(const Eigen::Vector2d& vector) { return array_of(vector.data(), {2}); }
py::object array_of(const Values& values) { return array_of(values.data(), {values.size()}); }
py::object array_of(const std::vector<int>& indices) { return array_of(indices.data(), {std::ssize(indices)}, "intc"); }
py::object reading_of(const Values& value) { return value.size() == 1 ? py::float_(value[0]) : array_of(value); }

py::str text_of(std::string_view text) {
  return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

int choice_of(const std::string& word, const char* argument, const std::vector<std::string_view>& words) {
  const auto found = std::find(words.begin(), words.end(), word);
  if (found != words.end()) return static_cast<int>(found - words.begin());
  throw InputError(argument + (" must be " + core::list_text(words)) + ", but is " + core::in_quotes(word) + "." +
                   core::suggestion(word, words));
}

Field field_named(const std::string& name) {
  return static_cast<Field>(
      choice_of(name, "field", {"stress", "strain", "signed_stress", "signed_strain", "contact_pressure"}));
}

}  // namespace pliant::python
