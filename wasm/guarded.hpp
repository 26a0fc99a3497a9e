#pragma once

#include <exception>
#include <new>
#include <string>
#include <type_traits>

#include "pliant/error.hpp"
#include "values.hpp"

namespace pliant::wasm {

inline val failure(const char* kind, const std::string& message, const std::string& path = "", int line = 0) {
  val error = val::global("Error").new_(message);
  error.set("kind", kind);
  error.set("path", path);
  error.set("line", line);
  return error;
}

/// The result of `call`, or what it threw as an Error. The Error is returned: throwing it through WebAssembly would
/// leak the stack in use and embind's copies of the arguments.
template <class Call>
val guarded(Call call) {
  try {
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
      return val::undefined();
    } else {
      return val(call());
    }
  } catch (const InputError& error) {
    val result = failure("input", error.what(), error.path(), error.line());
    if (const auto& point = error.point()) result.set("point", val::array(point->begin(), point->end()));
    return result;
  } catch (const SolveError& error) {
    val result = failure("solve", error.what());
    if (const auto& point = error.point()) result.set("point", val::array(point->begin(), point->end()));
    return result;
  } catch (const std::bad_alloc&) {
    return failure("memory",
                   "the scene needs more memory than WebAssembly has; use fewer elements, or run it natively");
  } catch (const std::exception& error) {
    return failure("internal", error.what());
  }
}

}  // namespace pliant::wasm
