#include <algorithm>
#include <set>
#include <streambuf>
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

/// Lines end in LF, CRLF or CR.
int line_at(std::string_view text, std::size_t offset) {
  int line = 1;
  for (std::size_t i = 0; i < min(offset, text.size()); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) ++line;
  }
  return line;
}

/// Overwrites the comment at `start` with spaces, and returns its end.
std::size_t blank_comment(std::string& text, std::size_t start) {
  const bool is_block = text[start + 1] == '*';
  std::size_t end = is_block ? text.find("*/", start + 2) : min(text.find_first_of("\r\n", start), text.size());
  if (end == std::string::npos)
    throw InputError("this comment never ends. Close it with */.", "", line_at(text, start));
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
      throw InputError("this is not a text file. A scene is written in JSON.", "", line_at(text, i));
    } else if (c != ' ' && c != '\n' && c != '\r' && c != '\t') {
      if (c == '"') {
        for (++i; i < text.size() && text[i] != '"' && text[i] != '\n'; ++i) i += text[i] == '\\' ? 1 : 0;
      }
      if (comma > 0 && (c == ']' || c == '}')) text[comma] = ' ';
      comma = c == ',' && previous != '[' && previous != '{' && previous != ',' ? i : 0;
      previous = c;
    }
  }
}

/// The cause and cure of a syntax error, from the parser's own account and the character that it stopped at.
std::string explain(std::string_view account, std::string_view here) {
  const auto says = [&](std::string_view words) { return account.find(words) != std::string_view::npos; };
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

/// Builds the document from the parser's events, which lets it refuse repeated keys and excess as they come.
class Builder : public Json::json_sax_t, private std::streambuf {
 public:
  explicit Builder(std::string& text) : text_(text) { setg(text.data(), text.data(), text.data() + text.size()); }

  Json build() {
    std::istream stream(this);
    Json::sax_parse(stream, static_cast<Json::json_sax_t*>(this));
    return std::move(root_);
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
    Frame& frame = frames_.back();
    frame.keys.push_back(name);
    if (!frame.seen.insert(name).second) fail("this key appears twice. Keep one of the two.", path());
    if (frame.keys.size() > limits::entries)
      fail("an object has at most " + count_text(limits::entries) + " keys.", path());
    return true;
  }

  bool end_object() override {
    Frame& frame = frames_.back();
    Json::object_t members;
    members.reserve(frame.keys.size());  // growing would copy each member with all that it holds
    for (std::size_t i = 0; i < frame.keys.size(); ++i) members.emplace_back(frame.keys[i], std::move(frame.values[i]));
    return close(std::move(members));
  }

  bool end_array() override { return close(std::move(frames_.back().values)); }

  bool parse_error(std::size_t read, const std::string& /*token*/, const Json::exception& error) override {
    const std::size_t offset = min(max(read, std::size_t{1}) - 1, text_.size());
    const std::size_t last = text_.find_last_not_of(spaces, offset);
    const std::size_t line_start = text_.find_last_of("\r\n", last) + 1;
    std::size_t start = text_.find_first_not_of(spaces, max(line_start, last - min(last, std::size_t{40})));
    while (start > 0 && !first_character(text_.substr(start)).valid) --start;
    const std::string_view excerpt = text_.substr(start, min(text_.find_first_of("\r\n", last), last + 20) - start);
    throw InputError("broken JSON at `" + printable(excerpt) + "`: " + explain(error.what(), text_.substr(offset)), "",
                     line_at(text_, last));
  }

 private:
  /// A list or an object that is still open.
  struct Frame {
    bool is_object = false;
    Json::array_t values;
    std::vector<std::string> keys;
    std::set<std::string> seen;
  };

  bool add(Json value) {
    if (frames_.empty()) {
      root_ = std::move(value);
      return true;
    }
    if (frames_.back().values.size() == limits::elements) {
      fail("a list has at most " + count_text(limits::elements) + " entries.", path());
    }
    frames_.back().values.push_back(std::move(value));
    return true;
  }

  bool open(bool is_object) {
    if (frames_.size() == limits::nesting) {
      fail("lists and objects are nested deeper than the limit of " + count_text(limits::nesting) + ".", "");
    }
    frames_.push_back({is_object});
    return true;
  }

  bool close(Json value) {
    frames_.pop_back();
    return add(std::move(value));
  }

  [[nodiscard]] std::string path() const {
    std::string path;
    for (const Frame& frame : frames_) {
      path = frame.is_object ? path_to(path, frame.keys.back()) : path_to(path, static_cast<int>(frame.values.size()));
    }
    return path;
  }

  [[noreturn]] void fail(const std::string& message, const std::string& path) const {
    throw InputError(message, path, line_at(text_, gptr() - eback() - 1));
  }

  std::string_view text_;
  std::vector<Frame> frames_;
  Json root_;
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
  return Builder(text).build();
}

}  // namespace pliant::core
