#include <cstdlib>
#include <iostream>

#include "http/server.hpp"
#include "load.hpp"
#include "server/service.hpp"
#include "study/web_folder.hpp"
#include "tables/units.hpp"

namespace pliant::cli {
namespace {

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Without the line break that a file of secrets ends in.
std::string token_of(const Options& options) {
  std::string token(tables::trim(options.token.value_or(from_environment("PLIANT_TOKEN"))));
  if (options.token && token.empty()) throw InputError("--token is empty. Give a secret, or leave the option out.");
  return token;
}

std::filesystem::path data_folder(const Options& options) {
  if (options.data && !options.data->empty()) return *options.data;
  const std::filesystem::path shared = from_environment("XDG_DATA_HOME");
  const std::filesystem::path home = from_environment("HOME");
  if (options.data || (!shared.is_absolute() && home.empty())) throw InputError("name a folder for jobs with --data.");
  return (shared.is_absolute() ? shared : home / ".local/share") / "pliant";
}

}  // namespace

Status serve(const Options& options) {
  catch_one_interrupt();

  const std::string token = token_of(options);
  const std::filesystem::path data = data_folder(options);
  const std::optional<std::filesystem::path> page = study::web_folder();
  const http::Server server(options.host, options.port, {token, options.allowed_origins, options.allowed_hosts});
  const std::vector<http::Route> routes = server::start_service({data, batch_options(options), options.limits, log});

  if (!http::is_loopback(options.host) && token.size() < 16) log("warning", "so short a token can be guessed.");
  if (!page) log("warning", "the playground is not built, so only the API is served. \"./run build\" builds it.");
  std::cout << "Serving on " << server.url() << std::endl;
  std::cerr << "Jobs are kept in " << printable(data.string()) << ". Ctrl-C stops the server.\n";
  server.run({routes, page, options.limits.request_bytes, options.limits.transfer_bytes}, was_interrupted);
  return Status::done;
}

}  // namespace pliant::cli
