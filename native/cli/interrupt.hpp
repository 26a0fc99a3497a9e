#pragma once

namespace pliant::cli {

/// From now on Ctrl-C and SIGTERM interrupt the library's work on this thread, so that the command can stop in good
/// order. A second Ctrl-C ends the program.
void catch_one_interrupt();

bool was_interrupted();

/// A shell leaves its loop only if the program dies of the signal.
void die_of_interrupt();

}  // namespace pliant::cli
