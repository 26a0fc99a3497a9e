#pragma once

// The kinds of option that commands share. `form` is how the help shows a value.

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

namespace pliant::cli {

template <class Value>
CLI::Option* add_value(CLI::App& command, const char* name, const char* form, std::optional<Value>& value,
                       const char* help) {
  const auto take = [&value](const Value& given) { value = given; };
  return command.add_option_function<Value>(name, take, help)->option_text(form);
}

/// One that may be repeated.
inline CLI::Option* add_values(CLI::App& command, const char* name, const char* form, std::vector<std::string>& values,
                               const char* help) {
  return command.add_option(name, values, help)->allow_extra_args(false)->take_all()->option_text(form);
}

}  // namespace pliant::cli
