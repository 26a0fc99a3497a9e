#pragma once

#include <filesystem>
#include <optional>

namespace pliant::study {

/// The built web page: the folder that PLIANT_WEB names, the one installed with this program, or the web/dist of the
/// project that it was built in. Nothing if there is none. Throws InputError if PLIANT_WEB names a folder without it.
std::optional<std::filesystem::path> web_folder();

}  // namespace pliant::study
