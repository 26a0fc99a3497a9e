#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <map>
#include <mutex>
#include <thread>

#include "failure.hpp"
#include "files/file.hpp"
#include "files/inline.hpp"
#include "gallery/gallery.hpp"
#include "http/server.hpp"
#include "study/web_folder.hpp"
#include "terminal.hpp"

extern char** environ;

namespace pliant::cli {
namespace {

/// A scene that is read again when it, or a file that it names, has changed.
class WatchedScene {
 public:
  explicit WatchedScene(const std::string& name) : path_(name) {
    if (std::error_code ignored; std::filesystem::is_regular_file(path_, ignored)) {
      read();
    } else {
      present_.body = in_context(name, [&] { return open_scene(name).to_json(); });
    }
  }

  /// 204 No Content if the client already has the present version.
  http::Response answer(const http::Request& request) {
    const std::lock_guard lock(mutex_);
    const auto has_changed = [](const auto& file) { return stamp_of(file.first) != file.second; };
    if (std::any_of(stamps_.begin(), stamps_.end(), has_changed)) read();
    const std::string version = std::to_string(std::hash<std::string>()(present_.body));
    const bool is_known = request.query.contains("known") && request.query.at("known") == version;
    http::Response response = is_known ? http::Response{204} : present_;
    response.headers = {{"Pliant-Version", version}, {"Cache-Control", "no-store"}};
    return response;
  }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  static Stamp stamp_of(const std::filesystem::path& file) {
    std::error_code ignored;
    return {std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored)};
  }

  /// A scene that names no files is sent verbatim, even with mistakes, so that the page can show them in its text.
  void read() {
    stamps_ = {{path_, stamp_of(path_)}};
    std::optional<Scene> scene;
    try {
      present_ = {.body = core::read_bytes(path_)};
      try {
        scene = Scene::parse(present_.body);
      } catch (const InputError&) {
        if (present_.body.find('{') == std::string::npos) throw;
        return;
      }
      scene = core::with_files(*scene, [&](const std::string& name) {
        stamps_[path_.parent_path() / name] = stamp_of(path_.parent_path() / name);
        return core::files_in(path_.parent_path())(name);
      });
      if (stamps_.size() > 1) present_.body = scene->to_json();
      warn_of(scene->file_warnings());
    } catch (const InputError& error) {
      present_ = {.body = path_.filename().string() + ": " + error.what(), .type = "text/plain; charset=utf-8"};
      log("warning", present_.body);
    }
  }

  std::filesystem::path path_;
  std::mutex mutex_;
  std::map<std::filesystem::path, Stamp> stamps_;
  http::Response present_;  // the scene as JSON, or as plain text why it cannot be read
};

/// Only where there is a desktop. Failure is ignored, since the address has been printed.
void open_in_browser(std::string address) {
#ifdef __APPLE__
  std::string program = "open";
#else
  std::string program = "xdg-open";
  if (!std::getenv("DISPLAY") && !std::getenv("WAYLAND_DISPLAY")) return;
#endif
  char* arguments[] = {program.data(), address.data(), nullptr};
  if (pid_t child = 0; posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments, environ) == 0) {
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  }
}

}  // namespace

Status view(const Options& options) {
  WatchedScene scene(options.scene);
  const std::optional<std::filesystem::path> page = study::web_folder();
  if (!page)
    throw InputError(
        "the playground is not built. \"./run build\" builds it, or set PLIANT_WEB to a copy of web/dist.");
  catch_one_interrupt();
  const http::Server server("127.0.0.1", options.port);
  const std::string address = server.url() + "#view";
  std::cout << "Showing " << printable(options.scene) << " at " << address << std::endl;
  std::cerr << "The page follows the file as you save it. Ctrl-C stops.\n";
  if (!options.files.no_browser) open_in_browser(address);
  const auto send_scene = [&](const http::Request& request) { return scene.answer(request); };
  server.run({.routes = {{"GET", "/view/scene", send_scene}}, .page = page}, was_interrupted);
  return Status::done;
}

}  // namespace pliant::cli
