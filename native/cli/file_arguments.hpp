#pragma once

// The options of the commands that read and write files. Each function adds those of one command, with its examples.

#include "commands.hpp"

namespace CLI {
class App;
}

namespace pliant::cli {

void add_recording_options(CLI::App& run, Options& options);
void add_import_options(CLI::App& command, Options& options);
void add_pack_options(CLI::App& command, Options& options);
void add_outline_options(CLI::App& command, Options& options);
void add_render_options(CLI::App& command, Options& options);

}  // namespace pliant::cli
