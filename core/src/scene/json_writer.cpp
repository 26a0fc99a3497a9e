#include <string>

#include "math/elementary.hpp"
#include "pliant/error.hpp"
#include "scene/document.hpp"
#include "scene/encoding.hpp"
#include "scene/value.hpp"

namespace pliant::core {
namespace {

constexpr std::size_t line_width = 120;

std::string label(const Json& parent, const Json::const_iterator& member) {
  return parent.is_object() ? Json(member.key()).dump() + ": " : "";
}

/// Appends the value on one line. Gives up as soon as the text is longer than `limit`.
bool write_flat(const Json& json, std::size_t limit, std::string& text) {
  if (!json.is_structured()) {
    text += json.dump();
    return text.size() <= limit;
  }
  text += json.is_object() ? '{' : '[';
  for (auto member = json.begin(); member != json.end(); ++member) {
    // Rows of pixels are a picture only when they stand one above the other.
    if (json.is_object() && member.key() == "rows" && member->size() > 1) return false;
    text += (member == json.begin() ? "" : ", ") + label(json, member);
    if (!write_flat(*member, limit, text)) return false;
  }
  text += json.is_object() ? '}' : ']';
  return text.size() <= limit;
}

void write(const Json& json, std::size_t indent, bool may_be_flat, std::string& text) {
  const std::size_t start = text.size();
  if (may_be_flat && write_flat(json, text.rfind('\n') + line_width, text)) return;
  text.resize(start);
  if (!json.is_structured()) {
    text += json.dump();
    return;
  }
  text += json.is_object() ? '{' : '[';
  for (auto member = json.begin(); member != json.end(); ++member) {
    text += (member == json.begin() ? "\n" : ",\n") + std::string(indent + 2, ' ') + label(json, member);
    write(*member, indent + 2, !json.is_object() || member.key() != "rows", text);
  }
  text += '\n' + std::string(indent, ' ') + (json.is_object() ? '}' : ']');
}

}  // namespace

std::string write_json(const Json& json) {
  std::string text;
  write(json, 0, false, text);
  return text + '\n';
}

void make_writable(Json& json, const std::string& path) {
  if (json.is_string()) check_text(json.get_ref<const std::string&>(), path);
  if (json.is_number_float()) {
    const auto value = json.get<double>();
    if (!is_finite(value)) throw InputError(domain_fault(Domain::any, value) + ".", path);
    if (value == floor(value) && abs(value) < 1e15) json = static_cast<std::int64_t>(value);
  }
  if (!json.is_structured()) return;
  int index = 0;
  for (auto member = json.begin(); member != json.end(); ++member) {
    make_writable(*member, json.is_object() ? path_to(path, member.key()) : path_to(path, index++));
  }
}

void check_text(std::string_view text, const std::string& path) {
  if (!is_utf8(text)) throw InputError(in_quotes(text) + " is not UTF-8 text.", path);
}

}  // namespace pliant::core
