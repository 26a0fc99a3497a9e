#pragma once

#include <array>
#include <optional>
#include <stdexcept>
#include <string>

namespace pliant {

/// The base of every fault that Pliant throws. `what()` is a whole message: the place, the cause and the likely cure.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A mistake in a scene or in the arguments of a call. The call has changed nothing.
class InputError : public Error {
 public:
  using Point = std::optional<std::array<double, 2>>;

  /// `what()` starts with the line and the path, where they are given.
  explicit InputError(const std::string& message, std::string path = "", int line = 0, Point point = {});

  /// The place in the scene, such as `bodies[1].pixels.size`; empty if there is none.
  [[nodiscard]] const std::string& path() const { return path_; }
  /// The line of the scene's text, counted from 1; 0 if it is not known.
  [[nodiscard]] int line() const { return line_; }
  /// Where in the plane the mistake is, in metres, if it has such a place.
  [[nodiscard]] const Point& point() const { return point_; }

 private:
  std::string path_;
  int line_;
  Point point_;
};

/// A step that the solver could not complete. The simulation stays as it was after the step before.
class SolveError : public Error {
 public:
  explicit SolveError(const std::string& message, InputError::Point point = {}) : Error(message), point_(point) {}

  /// Where in the plane it went wrong, in metres, if that is known.
  [[nodiscard]] const InputError::Point& point() const { return point_; }

 private:
  InputError::Point point_;
};

}  // namespace pliant
