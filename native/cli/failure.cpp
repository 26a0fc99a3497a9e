#include "failure.hpp"

#include <new>

#include "pliant/interruption.hpp"

namespace pliant::cli {

Failure current_failure() {
  try {
    throw;
  } catch (const InputError& error) {
    return {Status::bad_input, error.what()};
  } catch (const SolveError& error) {
    return {Status::failed_solve, error.what()};
  } catch (const Error& error) {
    return {Status::broken, error.what()};
  } catch (const Interrupted& interrupted) {
    return {Status::interrupted, interrupted.what()};
  } catch (const std::bad_alloc&) {
    return {Status::failed_solve, "out of memory. Use fewer elements, or a machine with more memory."};
  } catch (const std::exception& error) {
    return {Status::broken, std::string(error.what()) + ". This is a fault in Pliant; please report it."};
  }
}

}  // namespace pliant::cli
