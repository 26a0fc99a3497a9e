#pragma once

namespace pliant::cli {

/// Makes Ctrl-C and SIGTERM interrupt the library's work on this thread gracefully. A second Ctrl-C ends the program.
void catch_one_interrupt();

bool was_interrupted();

/// Raises the signal again with its default action, since a shell leaves a loop only if the program dies of it.
void reraise_interrupt();

}  // namespace pliant::cli
