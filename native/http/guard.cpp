#include "http/guard.hpp"

#include <arpa/inet.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <utility>

#include "scene/wording.hpp"

namespace pliant::http {
namespace {

bool has(const std::vector<std::string>& list, const std::string& word) {
  return std::find(list.begin(), list.end(), word) != list.end();
}

bool is_authority(std::string_view text) {
  return !text.empty() && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") == text.npos;
}

/// "[::1]" for "[::1]:80". The port plays no part, since a tunnel or a proxy changes it.
std::string without_port(const std::string& authority) {
  const std::size_t last = authority.find_last_not_of("0123456789");
  return last != authority.npos && authority[last] == ':' ? authority.substr(0, last) : authority;
}

bool is_address(const std::string& name) {
  in6_addr ignored{};
  if (!name.starts_with('[')) return inet_pton(AF_INET, name.c_str(), &ignored) == 1;
  return name.ends_with(']') && inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &ignored) == 1;
}

/// The origin of a page's address, spelt as browsers send it.
std::string origin_of(const std::string& address) {
  const std::string text = boost::to_lower_copy(address);
  for (const auto& [scheme, usual_port] : {std::pair{"http://", ":80"}, std::pair{"https://", ":443"}}) {
    if (!text.starts_with(scheme)) continue;
    std::string authority = text.substr(std::string_view(scheme).size());
    authority = authority.substr(0, authority.find_first_of("/?#"));
    if (is_authority(authority))
      return scheme + (authority.ends_with(usual_port) ? without_port(authority) : authority);
  }
  throw InputError("--allow-origin " + core::printable(address) + ": name one site, as in https://lab.example.org.");
}

std::string name_of_host(const std::string& host) {
  const std::string name = without_port(boost::to_lower_copy(host));
  if (is_authority(name)) return name;
  throw InputError("--allow-host " + core::printable(host) + ": give one name, as in gpu.example.org.");
}

std::string name_of_machine() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? boost::to_lower_copy(std::string(name.data())) : "localhost";
}

/// Against timing attacks: its time depends only on the length of the guess.
bool constant_time_equal(std::string_view guess, std::string_view secret) {
  volatile std::size_t difference = guess.size() ^ secret.size();
  for (std::size_t i = 0; i < guess.size(); ++i) {
    difference = difference | static_cast<unsigned char>(guess[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

}  // namespace

Guard::Guard(Access access, const std::string& host, bool is_loopback)
    : access_(std::move(access)), is_loopback_(is_loopback) {
  if (access_.token.empty() && (!is_loopback || !access_.hosts.empty())) {
    throw InputError((is_loopback ? "--allow-host" : "--host " + core::printable(host)) +
                     " lets other machines in, so it needs a token. Set PLIANT_TOKEN, or give --token.");
  }
  const auto is_plain = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (!std::all_of(access_.token.begin(), access_.token.end(), is_plain)) {
    throw InputError("a token is made of ASCII letters, digits and punctuation, with no space.");
  }
  for (std::string& origin : access_.origins) origin = origin_of(origin);
  for (std::string& name : access_.hosts) name = name_of_host(name);
  access_.hosts.insert(access_.hosts.end(), {"localhost", "127.0.0.1", "[::1]", boost::to_lower_copy(host)});
  if (is_loopback) return;
  const std::string machine = name_of_machine();
  access_.hosts.insert(access_.hosts.end(), {machine, machine + ".local"});
}

/// A numeric address is safe: DNS rebinding points a name at this machine, but cannot serve a page from its address.
bool Guard::is_own_name(const std::string& name) const {
  return has(access_.hosts, name) || (!is_loopback_ && is_address(name));
}

void Guard::check_host_and_origin(const Request& request) const {
  const std::string host = boost::to_lower_copy(request.header("host"));
  if (!is_own_name(without_port(host))) {
    throw Problem(403, "this server does not answer to the Host " + core::in_quotes(host) +
                           ". If that is a name of it, start it with --allow-host.");
  }
  if (!request.headers.contains("origin")) return;
  const std::string origin = boost::to_lower_copy(request.header("origin"));
  if (origin == "http://" + host || origin == "https://" + host || has(access_.origins, origin)) return;
  throw Problem(403, "pages from " + core::in_quotes(origin) +
                         " may not use this server. To admit them, start it with --allow-origin.");
}

void Guard::check_token(const Request& request) const {
  if (access_.token.empty()) return;
  constexpr std::string_view scheme = "bearer ";
  const std::string given = request.header("authorization");
  const bool is_bearer = boost::to_lower_copy(given.substr(0, scheme.size())) == scheme;
  if (is_bearer && constant_time_equal(std::string_view(given).substr(scheme.size()), access_.token)) return;
  throw Problem(401,
                is_bearer ? "this is not the server's token."
                          : "this server needs its token, in the header \"Authorization: Bearer TOKEN\".",
                {{"WWW-Authenticate", "Bearer"}});
}

Fields Guard::headers_for(const Request& request) const {
  std::string framers = "frame-ancestors 'self'";
  for (const std::string& origin : access_.origins) framers += " " + origin;
  Fields headers = {{"Content-Security-Policy", framers}, {"X-Content-Type-Options", "nosniff"}, {"Vary", "Origin"}};
  const std::string origin = boost::to_lower_copy(request.header("origin"));
  if (!has(access_.origins, origin)) return headers;
  headers["Access-Control-Allow-Origin"] = origin;
  headers["Access-Control-Expose-Headers"] = "Location, Retry-After";
  if (request.method != "OPTIONS") return headers;
  headers["Access-Control-Allow-Methods"] = "GET, POST, DELETE";
  headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type, Idempotency-Key, Last-Event-ID";
  headers["Access-Control-Allow-Private-Network"] = "true";
  headers["Access-Control-Max-Age"] = "600";
  return headers;
}

}  // namespace pliant::http
