#include "pliant/error.hpp"

#include <utility>

namespace pliant {

InputError::InputError(const std::string& message, std::string path, int line, Point point)
    : Error((line > 0 ? "line " + std::to_string(line) + ": " : "") + (path.empty() ? "" : path + ": ") + message),
      path_(std::move(path)),
      line_(line),
      point_(point) {}

}  // namespace pliant
