#pragma once

#include <filesystem>
#include <optional>

namespace pliant::study {

/// The built web page: the folder that PLIANT_WEB names, or else the web/dist of the project that this program was
/// built in. Nothing if the page has not been built. Throws InputError if PLIANT_WEB names a folder without it.
std::optional<std::filesystem::path> web_folder();

}  // namespace pliant::study
