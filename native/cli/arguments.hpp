#pragma once

// The kinds of option that commands share. `form` is how the help shows a value.

#include <CLI/CLI.hpp>

#include "commands.hpp"

namespace pliant::cli {

template <class Value>
CLI::Option* add_value(CLI::App& command, const char* name, const char* form, Value& value, const std::string& help) {
  return command.add_option(name, value, help)->option_text(form);
}

/// CLI11's own handling of an optional would take an empty value for none.
template <class Value>
CLI::Option* add_value(CLI::App& command, const char* name, const char* form, std::optional<Value>& value,
                       const std::string& help) {
  const auto take = [&value](const Value& given) { value = given; };
  return command.add_option_function<Value>(name, take, help)->option_text(form);
}

/// One that may be repeated.
inline CLI::Option* add_values(CLI::App& command, const char* name, const char* form, std::vector<std::string>& values,
                               const char* help) {
  return command.add_option(name, values, help)->allow_extra_args(false)->take_all()->option_text(form);
}

// For the commands that read and write files. Each adds the options of one, with its examples.

void add_recording_options(CLI::App& run, Options& options);
void add_import_options(CLI::App& command, Options& options);
void add_pack_options(CLI::App& command, Options& options);
void add_outline_options(CLI::App& command, Options& options);
void add_modes_options(CLI::App& command, Options& options);
void add_render_options(CLI::App& command, Options& options);
void add_fit_options(CLI::App& command, Options& options);
void add_fit_material_options(CLI::App& command, Options& options);

}  // namespace pliant::cli
