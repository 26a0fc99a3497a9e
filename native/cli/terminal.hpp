#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "study/result.hpp"

namespace pliant::cli {

using core::Json;

/// Spells out control codes and invalid UTF-8 as \xNN, so that a scene's text cannot drive the terminal.
std::string printable(std::string_view text);

/// Writes one line such as "warning: ..." to standard error.
void log(std::string_view kind, std::string_view message);

/// Logs each as a warning, after `place`.
void warn_of(const std::vector<std::string>& warnings, const std::string& place = "");

/// What --json prints: one object on one line of ASCII.
void print_json(const Json& object);

/// Writes the scene's title, or else its name, to standard output.
void print_title(const Layout& layout, const std::string& name);

/// Writes each line of the text to standard output as a paragraph, wrapped, after a blank line.
void print_paragraphs(const std::string& text);

using Table = std::vector<std::vector<std::string>>;

/// Writes a blank line and the rows, indented and with aligned columns, to standard output; nothing if there is no row.
void print(const Table& rows);

}  // namespace pliant::cli
