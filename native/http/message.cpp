#include "http/message.hpp"

#include <new>
#include <nlohmann/json.hpp>
#include <utility>

namespace pliant::http {
namespace {

const char* title_of(int status) {
  switch (status) {
    case 400: return "Bad Request";
    case 401: return "Unauthorized";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    case 413: return "Content Too Large";
    case 414: return "URI Too Long";
    case 415: return "Unsupported Media Type";
    case 416: return "Range Not Satisfiable";
    case 422: return "Unprocessable Content";
    case 429: return "Too Many Requests";
    case 503: return "Service Unavailable";
    case 507: return "Insufficient Storage";
    default: return "Internal Server Error";
  }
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

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return text;
}

}  // namespace pliant::http
