// Finds the route or the file that a request is for.

#include <algorithm>

#include "files/file.hpp"
#include "http/server.hpp"
#include "scene/wording.hpp"

namespace pliant::http {
namespace {

constexpr std::size_t max_path_bytes = 1024;

Problem not_found(const std::string& path) { return {404, "there is nothing at " + core::in_quotes(path) + "."}; }

/// Whether the path fits a route's, and if so what stands for its {id}.
std::optional<std::string> match(std::string_view pattern, std::string_view path) {
  constexpr std::string_view mark = "{id}";
  const std::size_t start = pattern.find(mark);
  if (start == pattern.npos) return path == pattern ? std::optional<std::string>("") : std::nullopt;
  if (!path.starts_with(pattern.substr(0, start))) return std::nullopt;
  const std::size_t end = std::min(path.find('/', start), path.size());
  if (end == start || path.substr(end) != pattern.substr(start + mark.size())) return std::nullopt;
  return std::string(path.substr(start, end - start));
}

Response page_file(const Site& site, const std::string& path) {
  static const Fields types = {{".css", "text/css"},          {".html", "text/html"}, {".js", "text/javascript"},
                               {".json", "application/json"}, {".png", "image/png"},  {".svg", "image/svg+xml"},
                               {".wasm", "application/wasm"}};
  if (!site.page && path == "/") throw Problem(404, "the playground has not been built. Run ./run build.");
  const auto name = std::filesystem::path(path.ends_with('/') ? path + "index.html" : path).relative_path();
  const bool is_inside = site.page && std::find(name.begin(), name.end(), "..") == name.end();
  if (std::error_code ignored; !is_inside || !is_regular_file(*site.page / name, ignored)) throw not_found(path);
  const auto type = types.find(name.extension());
  // The names of the assets change with their contents.
  return {.body = core::read_bytes(*site.page / name),
          .type = type == types.end() ? "text/plain" : type->second,
          .headers = {{"Cache-Control", *name.begin() == "assets" ? "max-age=31536000, immutable" : "no-cache"}}};
}

}  // namespace

Response answer(Request request, const Guard& guard, const Site& site) try {
  guard.check_host_and_origin(request);
  if (request.method == "OPTIONS") return {204};
  const std::string& path = request.path;
  if (path.size() > max_path_bytes) throw Problem(414, "this address is too long.");
  if (std::ranges::any_of(path, [](unsigned char letter) { return letter < ' '; })) throw not_found(path);

  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  std::string allowed;
  for (const Route& route : site.routes) {
    const std::optional<std::string> id = match(route.path, path);
    if (!id) continue;
    if (route.method == method) {
      guard.check_token(request);
      request.id = *id;
      return route.handle(request);
    }
    allowed += (allowed.empty() ? "" : ", ") + route.method;
  }
  if (allowed.empty() && method == "GET") return page_file(site, path);
  if (allowed.empty()) throw not_found(path);
  throw Problem(405, core::printable(path) + " takes " + allowed + ", not " + method + ".", {{"Allow", allowed}});
} catch (const std::exception&) {
  return Problem::current().response();
}

}  // namespace pliant::http
