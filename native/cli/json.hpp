#pragma once

#include <iosfwd>
#include <span>
#include <string>

#include "batch_report.hpp"
#include "converge_result.hpp"
#include "failure.hpp"
#include "gallery/gallery.hpp"
#include "grad_result.hpp"
#include "pliant/layout.hpp"
#include "run_result.hpp"

namespace pliant::cli {

// What --json prints: one object on one line of ASCII, with numbers that read back to the same bits.

std::string to_json(const Layout& layout);
std::string to_json(const RunResult& result);
std::string to_json(const GradResult& result);
std::string to_json(const ConvergeResult& result);
std::string to_json(const Failure& failure);
std::string to_json(std::span<const Example> examples);
void write_json(std::ostream& out, const study::Plan& plan, const BatchReport& report);

/// Read from the scene's text, which is much quicker than building it.
std::string title_of(const Example& example);

}  // namespace pliant::cli
