#pragma once

namespace pliant::cli {

/// From now on the first Ctrl-C is only noted, so that the work can stop in good order; a second ends the program.
void catch_one_interrupt();

bool was_interrupted();

}  // namespace pliant::cli
