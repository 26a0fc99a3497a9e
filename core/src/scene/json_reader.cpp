#include <fast_float/fast_float.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <charconv>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "pliant/error.hpp"
#include "scene/document.hpp"
#include "scene/encoding.hpp"
#include "scene/limits.hpp"
#include "scene/value.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

constexpr std::string_view spaces = " \t\r\n";

/// Throws an InputError with the line of an offset. Lines end in LF, CRLF or CR.
[[noreturn]] void fail_in(std::string_view text, std::size_t offset, const std::string& message,
                          std::string path = "") {
  int line = 1;
  for (std::size_t i = 0; i < min(offset, text.size()); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) ++line;
  }
  throw InputError(message, std::move(path), line);
}

/// A little of the line around a character that is not a space.
std::string excerpt_at(std::string_view text, std::size_t offset) {
  const std::size_t reach = min(offset, std::size_t{40});
  const std::string_view around = text.substr(offset - reach, reach + 20);
  std::size_t start = around.find_first_not_of(spaces, around.find_last_of("\r\n", reach) + 1);
  while (start < reach && !first_character(around.substr(start)).valid) ++start;
  return printable(around.substr(start, around.find_first_of("\r\n", reach) - start));
}

/// The cause and cure of a syntax error, from the parser's code and the text that it stopped at.
std::string explain(rapidjson::ParseErrorCode code, std::string_view here) {
  using enum rapidjson::ParseErrorCode;
  const auto starts_with_any = [&](std::string_view marks) { return marks.find(here[0]) != marks.npos; };
  if (code == kParseErrorNumberTooBig) return "this number is too large.";
  if (here.empty() || here == "\\") return "the file ends too early. Is a closing }, ] or \" missing?";
  if (code >= kParseErrorStringUnicodeEscapeInvalidHex && code <= kParseErrorStringInvalidEncoding) {
    return here[0] == '\\' ? "this text has a bad escape. Write a backslash as \\\\."
                           : "text must end with \" on the same line. Write \\n or \\t inside it.";
  }
  if (code == kParseErrorNumberMissFraction || code == kParseErrorNumberMissExponent) {
    return "this number is incomplete. Write it like 0.5 or -2e-3.";
  }
  if (here[0] == '`') return "remove the lines of ``` that were pasted with the scene.";
  if (code == kParseErrorDocumentRootNotSingular) {
    return "there is more after the scene's last }. Is there a } too many above?";
  }
  if (here[0] == '\'' || here.starts_with("“") || here.starts_with("”") || here.starts_with("‘")) {
    return "text and keys go in straight double quotes, \"like this\".";
  }
  if (here[0] == '#') return "a comment starts with //.";
  if (code == kParseErrorObjectMissName) return "a key in double quotes should come here.";
  if (code == kParseErrorObjectMissColon) return "a : should follow the key.";
  if (starts_with_any("\"{}[],:-0123456789")) {
    if (code == kParseErrorArrayMissCommaOrSquareBracket) return "a comma or a ] is missing before this.";
    if (code == kParseErrorObjectMissCommaOrCurlyBracket) return "a comma or a } is missing before this.";
    if (code == kParseErrorValueInvalid) return "a value should come here.";
  }
  return "this is not a JSON value. Put text, expressions and numbers with units in double quotes (\"2 mm\"), and "
         "write 0.5, true and false just so.";
}

[[noreturn]] void fail_to_parse(std::string_view text, const rapidjson::ParseResult& error) {
  if (error.Code() == rapidjson::kParseErrorDocumentEmpty) {
    throw InputError("the scene is empty. It should start like {\"pliant\": 2, \"bodies\": […]}.");
  }
  const std::string_view here = text.substr(error.Offset());
  if (error.Code() == rapidjson::kParseErrorUnspecificSyntaxError && here.empty() && !text.ends_with('/')) {
    fail_in(text, text.rfind("/*"), "this comment never ends. Close it with */.");
  }
  const std::size_t last = text.find_last_not_of(spaces, error.Offset());
  fail_in(text, last, "broken JSON at `" + excerpt_at(text, last) + "`: " + explain(error.Code(), here));
}

/// RapidJSON ends a comment only at LF, so this stream gives that for CR.
struct JsonStream : rapidjson::MemoryStream {
  using MemoryStream::MemoryStream;
  char Take() {
    const char taken = MemoryStream::Take();
    return taken == '\r' ? '\n' : taken;
  }
};

/// The parser calls this in place of its own. Text that is pasted from a page may be indented with no-break spaces.
void SkipWhitespace(JsonStream& in) {
  while (true) {
    rapidjson::SkipWhitespace<rapidjson::MemoryStream>(in);
    if (!std::string_view(in.src_, in.end_ - in.src_).starts_with("\u00a0")) return;
    in.src_ += 2;
  }
}

/// Builds the document from the parser's events, and refuses a repeated key or a passed limit at its line.
class SaxBuilder : public rapidjson::BaseReaderHandler<> {
 public:
  explicit SaxBuilder(std::string_view text) : text_(text), in_(text.data(), text.size()), stack_(1) {}

  Json build() {
    using namespace rapidjson;
    constexpr unsigned flags = kParseCommentsFlag | kParseTrailingCommasFlag | kParseNumbersAsStringsFlag;
    if (const ParseResult result = Reader().Parse<flags>(in_, *this); result.IsError()) fail_to_parse(text_, result);
    return std::move(stack_[0].values[0]);
  }

  bool Null() { return add(nullptr); }
  bool Bool(bool value) { return add(value); }
  bool String(const char* text, std::size_t size, bool /*copy*/) { return add(checked({text, size})); }
  bool StartObject() { return count_member() && open(true); }
  bool StartArray() { return open(false); }
  bool EndArray(std::size_t /*size*/) { return close(std::move(stack_.back().values)); }

  /// RapidJSON's own conversion is not always correctly rounded.
  bool RawNumber(const char* text, std::size_t size, bool /*copy*/) {
    const auto fills = [&](auto& integer) {
      const auto [end, error] = std::from_chars(text, text + size, integer);
      return error == std::errc() && end == text + size;
    };
    if (std::uint64_t natural = 0; fills(natural)) return add(natural);
    if (std::int64_t whole = 0; fills(whole)) return add(whole);
    double value = 0;
    fast_float::from_chars(text, text + size, value);
    if (!is_finite(value)) fail_to_parse(text_, {rapidjson::kParseErrorNumberTooBig, in_.Tell() - size});
    return add(value);
  }

  bool Key(const char* text, std::size_t size, bool /*copy*/) {
    OpenContainer& level = stack_.back();
    if (level.seen.insert(level.keys.emplace_back(checked({text, size}))).second) return count_member();
    fail_in(text_, in_.Tell(), "this key appears twice. Keep one of the two.", path());
  }

  bool EndObject(std::size_t size) {
    OpenContainer& level = stack_.back();
    Json::object_t members;
    members.reserve(size);  // growing would copy each member with all that it holds
    for (std::size_t i = 0; i < size; ++i) members.emplace_back(level.keys[i], std::move(level.values[i]));
    return close(std::move(members));
  }

 private:
  /// A list or an object that is still open.
  struct OpenContainer {
    bool is_object = false;
    std::size_t start = 0;
    Json::array_t values;
    std::vector<std::string> keys;
    std::set<std::string> seen;
  };

  /// The parser lets through the second half of a surrogate pair without the first.
  [[nodiscard]] std::string checked(std::string_view text) const {
    if (!is_utf8(text)) fail_in(text_, in_.Tell(), "this text has a \\u escape that is only half of a character.");
    return std::string(text);
  }

  bool count_member() {
    if (++members_ <= limits::members) return true;
    fail_in(text_, in_.Tell(),
            "by here there are more than the limit of " + count_text(limits::members) + " objects and keys.");
  }

  bool add(Json value) {
    OpenContainer& level = stack_.back();
    if (const int limit = level.is_object ? limits::entries : limits::elements; std::ssize(level.values) == limit) {
      fail_in(text_, level.start,
              "`" + excerpt_at(text_, level.start) + "` has more than the limit of " + count_text(limit) + " entries.");
    }
    level.values.push_back(std::move(value));
    return true;
  }

  bool open(bool is_object) {
    if (stack_.size() > limits::nesting) {
      fail_in(text_, in_.Tell(),
              "lists and objects are nested deeper than the limit of " + count_text(limits::nesting) + ".");
    }
    stack_.push_back({is_object, in_.Tell() - 1});
    return true;
  }

  bool close(Json value) {
    stack_.pop_back();
    return add(std::move(value));
  }

  [[nodiscard]] std::string path() const {
    std::string path;
    for (const OpenContainer& level : std::span(stack_).subspan(1)) {
      path = level.is_object ? path_to(path, level.keys.back()) : path_to(path, static_cast<int>(level.values.size()));
    }
    return path;
  }

  std::string_view text_;
  JsonStream in_;
  int members_ = 0;
  std::vector<OpenContainer> stack_;  // starts with a list that takes the whole document
};

}  // namespace

Json read_json(std::string_view bytes) {
  if (bytes.size() > limits::file_bytes) {
    throw InputError("the scene is larger than the limit of " + count_text(limits::file_bytes >> 20) + " MiB.");
  }
  return SaxBuilder(to_utf8(bytes)).build();
}

}  // namespace pliant::core
