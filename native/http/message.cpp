#include "http/message.hpp"

#include <boost/beast/http/status.hpp>
#include <new>
#include <nlohmann/json.hpp>
#include <utility>

namespace pliant::http {
namespace {

/// As RFC 9110 names it, which Beast does not for these two.
std::string title_of(int status) {
  if (status == 413 || status == 422) return status == 413 ? "Content Too Large" : "Unprocessable Content";
  return std::string(obsolete_reason(boost::beast::http::int_to_status(status)));
}

}  // namespace

std::string Request::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

Problem::Problem(int status, const std::string& detail, Fields headers)
    : Error(detail), status_(status), headers_(std::move(headers)) {}

Problem Problem::current() {
  try {
    throw;
  } catch (const Problem& problem) {
    return problem;
  } catch (const InputError& error) {
    return {422, error.what()};
  } catch (const Error& error) {
    return {500, error.what()};
  } catch (const std::bad_alloc&) {
    return {503, "the server is out of memory."};
  } catch (const std::exception& error) {
    return {500, std::string(error.what()) + ". This is a fault in Pliant; please report it."};
  }
}

Response Problem::response() const {
  using Json = nlohmann::ordered_json;
  const Json problem = {{"type", "about:blank"}, {"title", title_of(status_)}, {"status", status_}, {"detail", what()}};
  return {status_, problem.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n',
          "application/problem+json", headers_};
}

Problem too_busy(const std::string& detail) { return {429, detail, {{"Retry-After", "5"}}}; }

}  // namespace pliant::http
