#include <algorithm>
#include <iterator>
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

/// Where the string that opens at `start` has its closing quote, or else where its line ends.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  std::size_t i = start + 1;
  while (i < text.size() && text[i] != '"' && text[i] != '\n') i += text[i] == '\\' ? 2 : 1;
  return i;
}

/// Overwrites the comment at `start` with spaces, and returns its end.
std::size_t blank_comment(std::string& text, std::size_t start) {
  const bool is_block = text[start + 1] == '*';
  std::size_t end = is_block ? text.find("*/", start + 2) : min(text.find_first_of("\r\n", start), text.size());
  if (end == std::string::npos) fail_in(text, start, "this comment never ends. Close it with */.");
  if (is_block) end += 2;
  for (std::size_t i = start; i < end; ++i) text[i] = text[i] == '\n' || text[i] == '\r' ? text[i] : ' ';
  return end;
}

/// Turns comments, trailing commas and no-break spaces into spaces. What is left is plain JSON on the same lines.
void blank_extras(std::string& text) {
  std::size_t comma = 0;  // the last thing seen, if that was a comma after a value
  char previous = '[';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '/' && (text[i + 1] == '/' || text[i + 1] == '*')) {
      i = blank_comment(text, i) - 1;
    } else if (c == '\xc2' && text[i + 1] == '\xa0') {
      text[i] = text[i + 1] = ' ';
    } else if (c == '\0') {
      fail_in(text, i, "this is not a text file. A scene is written in JSON.");
    } else if (c != ' ' && c != '\n' && c != '\r' && c != '\t') {
      if (c == '"') i = end_of_string(text, i);
      if (comma > 0 && (c == ']' || c == '}')) text[comma] = ' ';
      comma = c == ',' && previous != '[' && previous != '{' && previous != ',' ? i : 0;
      previous = c;
    }
  }
}

/// Refuses what is nested too deeply or has too many entries, in one quick pass before anything is built.
void check_size_limits(std::string_view text) {
  struct Open {
    std::size_t start;
    int room;  ///< for commas
  };
  std::vector<Open> open;
  int members = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if ((c == '{' || c == ':') && ++members > limits::members) {
      fail_in(text, i,
              "by here there are more than the limit of " + count_text(limits::members) + " objects and keys.");
    }
    if (c == '"') {
      i = end_of_string(text, i);
    } else if (c == '[' || c == '{') {
      if (open.size() == limits::nesting) {
        fail_in(text, i, "lists and objects are nested deeper than the limit of " + count_text(limits::nesting) + ".");
      }
      open.push_back({i, (c == '[' ? limits::elements : limits::entries) - 1});
    } else if ((c == ']' || c == '}') && !open.empty()) {
      open.pop_back();
    } else if (c == ',' && !open.empty() && open.back().room-- == 0) {
      const std::size_t start = open.back().start;
      const int limit = text[start] == '[' ? limits::elements : limits::entries;
      fail_in(text, start,
              "`" + excerpt_at(text, start) + "` has more than the limit of " + count_text(limit) + " entries.");
    }
  }
}

/// The cause and cure of a syntax error, from the parser's message and the character that it stopped at.
std::string explain(std::string_view message, std::string_view here) {
  const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
  if (says("number overflow")) return "this number is too large.";
  if (says("end of input;") || here.empty()) return "the file ends too early. Is a closing }, ] or \" missing?";
  if (says("invalid string: control")) return "text must end with \" on the same line. Write \\n or \\t inside it.";
  if (says("invalid string")) return "this text has a bad escape. Write a backslash as \\\\.";
  if (says("invalid number")) return "this number is incomplete. Write it like 0.5 or -2e-3.";
  if (says("expected end of input")) return "there is more after the scene's last }. Is there a } too many above?";
  if (here.starts_with("'") || here.starts_with("“") || here.starts_with("”") || here.starts_with("‘")) {
    return "text and keys go in straight double quotes, \"like this\".";
  }
  if (here.starts_with("`")) return "remove the lines of ``` that were pasted with the scene.";
  if (here.starts_with("#")) return "a comment starts with //.";
  if (says("object key")) return "a key in double quotes should come here.";
  if (says("object separator")) return "a : should follow the key.";
  if (says("invalid literal")) {
    return "this is not a JSON value. Put text, expressions and numbers with units in double quotes (\"2 mm\"), and "
           "write 0.5, true and false just so.";
  }
  if (says("expected ']'")) return "a comma or a ] is missing before this.";
  if (says("expected '}'")) return "a comma or a } is missing before this.";
  return "a value should come here.";
}

/// Walks a text and shows how far it has come. A stream would too, but brings all of <locale> into the WebAssembly.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** place;

  reference operator*() const { return **place; }
  WatchedIterator& operator++() {
    ++*place;
    return *this;
  }
  bool operator==(const WatchedIterator& other) const { return *place == *other.place; }
};

/// Builds the document from the parser's events, which lets it refuse a repeated key at its line.
class SaxBuilder : public Json::json_sax_t {
 public:
  explicit SaxBuilder(const std::string& text) : text_(text), next_(text.data()), stack_(1) {}

  Json build() {
    const char* end = text_.data() + text_.size();
    Json::sax_parse(WatchedIterator{&next_}, WatchedIterator{&end}, static_cast<Json::json_sax_t*>(this));
    return std::move(stack_[0].values[0]);
  }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(true); }
  bool start_array(std::size_t /*size*/) override { return open(false); }

  bool key(string_t& name) override {
    OpenContainer& level = stack_.back();
    level.keys.push_back(name);
    if (level.seen.insert(name).second) return true;
    fail_in(text_, next_ - text_.data() - 1, "this key appears twice. Keep one of the two.", path());
  }

  bool end_object() override {
    OpenContainer& level = stack_.back();
    Json::object_t members;
    members.reserve(level.keys.size());  // growing would copy each member with all that it holds
    for (std::size_t i = 0; i < level.keys.size(); ++i) members.emplace_back(level.keys[i], std::move(level.values[i]));
    return close(std::move(members));
  }

  bool end_array() override { return close(std::move(stack_.back().values)); }

  bool parse_error(std::size_t read, const std::string& /*token*/, const Json::exception& error) override {
    const std::size_t offset = min(max(read, std::size_t{1}) - 1, text_.size());
    const std::size_t last = text_.find_last_not_of(spaces, offset);
    fail_in(text_, last,
            "broken JSON at `" + excerpt_at(text_, last) + "`: " + explain(error.what(), text_.substr(offset)));
  }

 private:
  /// A list or an object that is still open.
  struct OpenContainer {
    bool is_object = false;
    Json::array_t values;
    std::vector<std::string> keys;
    std::set<std::string> seen;
  };

  bool add(Json value) {
    stack_.back().values.push_back(std::move(value));
    return true;
  }

  bool open(bool is_object) {
    stack_.push_back({is_object});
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
  const char* next_;                  // the first character that the parser has not read
  std::vector<OpenContainer> stack_;  // starts with a list that takes the whole document
};

}  // namespace

void check_file_size(double bytes) {
  if (bytes > limits::file_bytes) {
    throw InputError("the scene is larger than the limit of " + count_text(limits::file_bytes >> 20) + " MiB.");
  }
}

Json read_json(std::string_view bytes) {
  check_file_size(static_cast<double>(bytes.size()));
  std::string text = to_utf8(bytes);
  blank_extras(text);
  if (text.find_first_not_of(spaces) == std::string::npos) {
    throw InputError("the scene is empty. It should start like {\"pliant\": 1, \"bodies\": […]}.");
  }
  check_size_limits(text);
  return SaxBuilder(text).build();
}

}  // namespace pliant::core
