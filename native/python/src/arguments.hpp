#pragma once

// Conversions of arguments and results. Arrays are always copied, so none refers to the library's memory. They pass
// through the buffer protocol, which ties the module to no version of NumPy.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "module.hpp"

namespace pliant::python {

/// `any` stands for a dimension of any length.
using Shape = std::vector<std::ptrdiff_t>;
inline constexpr std::ptrdiff_t any = -1;

/// An argument as finite numbers. Each error names it.
struct Numbers {
  Numbers(py::handle value, std::string argument);

  void expect(const Shape& wanted) const;
  [[nodiscard]] double number() const;
  [[nodiscard]] Eigen::Vector2d vector() const;
  [[nodiscard]] Points points(std::ptrdiff_t rows = any) const;
  /// `expected` is a shape in words.
  [[noreturn]] void refuse(const std::string& expected) const;

  std::string name;
  Shape shape;
  std::vector<double> values;
};

py::object array_of(const void* items, const Shape& shape, const char* type = "float64");
py::object array_of(const Points& points);
py::object array_of(const Eigen::Vector2d& vector);
py::object array_of(const Values& values);
py::object array_of(const std::vector<int>& indices);
/// A float, or an array of [x, y].
py::object reading_of(const Values& value);

template <class Item, class Convert>
py::list list_of(const std::vector<Item>& items, const Convert& convert) {
  py::list list;
  for (const Item& item : items) list.append(convert(item));
  return list;
}

/// A message may quote a file name that is not UTF-8.
py::str text_of(std::string_view text);

/// The index of a word among those that an argument takes.
int choice_of(const std::string& word, const char* argument, const std::vector<std::string_view>& words);
Field field_named(const std::string& name);

}  // namespace pliant::python
