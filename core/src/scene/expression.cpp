#include "scene/expression.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "pliant/error.hpp"
#include "scene/limits.hpp"
#include "scene/typography.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

struct Function {
  std::string_view name;
  Op op;
  std::string_view arguments = "x";
};

constexpr Function functions[] = {
    {"sin", Op::sin},
    {"cos", Op::cos},
    {"tan", Op::tan},
    {"exp", Op::exp},
    {"log", Op::log},
    {"sqrt", Op::sqrt},
    {"abs", Op::abs},
    {"floor", Op::floor},
    {"min", Op::min, "a, b, …"},
    {"max", Op::max, "a, b, …"},
    {"mod", Op::mod, "a, b"},
    {"clamp", Op::clamp, "value, low, high"},
    {"ramp", Op::ramp, "t, start, end"},
    {"ease", Op::ease, "t, start, end"},
};

struct Unit {
  std::string_view name;
  int power_of_ten = 0;
  double factor = 1;
};

constexpr Unit units[] = {{"um", -6}, {"mm", -3}, {"cm", -2}, {"m"},   {"ms", -3},           {"s"},     {"Pa"},
                          {"kPa", 3}, {"MPa", 6}, {"GPa", 9}, {"rad"}, {"deg", 0, pi / 180}, {"mT", -3}};

template <class Entry, std::size_t count>
const Entry* find_named(const Entry (&table)[count], std::string_view name) {
  const Entry* found = std::find_if(table, table + count, [&](const Entry& entry) { return entry.name == name; });
  return found == table + count ? nullptr : found;
}

template <class Entry, std::size_t count>
Words names_of(const Entry (&table)[count]) {
  Words words;
  for (const Entry& entry : table) words.push_back(entry.name);
  return words;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }
bool is_in_probe_name(char c) { return is_letter_or_digit(c) || c == '.'; }
bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

/// Replaces what comes along with text pasted from a paper or a data sheet.
std::string in_ascii(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> spellings[] = {
      {"\u00b5", "u"}, {"\u03bc", "u"}, {"°", "deg"}};
  std::string plain = normalise_typography(std::string(text));
  for (const auto& [typeset, ascii] : spellings) {
    for (auto at = plain.find(typeset); at != std::string::npos; at = plain.find(typeset, at)) {
      plain.replace(at, typeset.size(), ascii);
    }
  }
  return plain;
}

/// A recursive-descent parser that folds constants. Given `means`, it also accepts `mean(…)`.
class Parser {
 public:
  Parser(std::string_view text, const Names& names, const std::string& path, std::vector<Program>* means)
      : text_(text), rest_(text), names_(names), path_(path), means_(means) {}

  Program parse() {
    sum();
    if (peek() == ',')
      fail("has a stray comma. Write decimals with a point, as in 0.5, and a vector as a list, [x, y].");
    if (peek() == ')') fail("has a ) with no ( before it.");
    if (find_named(units, rest_) != nullptr) {
      fail("has a unit that follows no number. Multiply by it, as in \"P * 1 " + std::string(rest_) + "\".");
    }
    if (!rest_.empty()) fail("needs an operator, one of + - * / ^, before " + in_quotes(rest_) + ".");
    return std::move(code_);
  }

 private:
  void sum() {
    product();
    while (peek() == '+' || peek() == '-') {
      const Op op = take() == '+' ? Op::add : Op::subtract;
      product();
      emit({op});
    }
  }

  void product() {
    signed_power();
    while (peek() == '*' || peek() == '/') {
      if (rest_.starts_with("**")) fail("uses **. A power is written with ^, as in x^2.");
      const Op op = take() == '*' ? Op::multiply : Op::divide;
      signed_power();
      emit({op});
    }
  }

  void signed_power() {
    if (++depth_ > limits::nesting) fail_as_too_deep();
    if (peek() == '-' || peek() == '+') {
      const bool negative = take() == '-';
      signed_power();
      if (negative) emit({Op::negate});
    } else {
      operand();
      if (accept('^')) {
        signed_power();
        emit({Op::power});
      }
    }
    --depth_;
  }

  void operand() {
    if (accept('(')) {
      sum();
      close_bracket();
    } else if (is_letter(peek())) {
      const std::string_view name = take_while(is_in_probe_name);
      accept('(') ? call(name) : variable(name);
    } else if (is_digit(peek()) || (peek() == '.' && is_digit(ahead(1)))) {
      number();
    } else {
      fail("needs a number, a name or ( " + (rest_.empty() ? "at its end." : "at " + in_quotes(rest_) + "."));
    }
  }

  void call(std::string_view name) {
    if (name == "mean" && means_ != nullptr) return mean();
    const Function* function = find_named(functions, name);
    if (function == nullptr) {
      Words known = names_of(functions);
      if (means_ != nullptr) known.emplace_back("mean");
      fail("calls " + in_quotes(name) + ", which is not a function." + suggestion(name, known) + " There are " +
           list_text(known, "and") + ".");
    }
    const bool takes_many = function->op == Op::min || function->op == Op::max;
    int count = 0;
    do {
      if (takes_many && count == 2) {
        emit({function->op});
        count = 1;
      }
      sum();
      ++count;
    } while (accept(','));
    close_bracket();
    if (count != operand_count(function->op)) {
      fail("has the wrong number of arguments for " + std::string(name) + "(" + std::string(function->arguments) +
           ").");
    }
    emit({function->op});
  }

  void mean() {
    if (std::exchange(is_in_mean_, true)) fail("has a mean within a mean. Write a variance as mean(x^2) - mean(x)^2.");
    Program outer = std::exchange(code_, {});
    sum();
    close_bracket();
    is_in_mean_ = false;
    --height_;
    means_->push_back(std::exchange(code_, std::move(outer)));
    emit({Op::channel, static_cast<int>(names_.size() + means_->size()) - 1});
  }

  void variable(std::string_view name) {
    if (name == "t") return emit({Op::time});
    if (name == "pi") return emit({Op::constant, 0, pi});
    if (const auto found = names_.find(name); found != names_.end()) return emit({Op::channel, found->second});

    const std::string whole(name.substr(0, name.find('.')));
    if (names_.count(whole + ".x") > 0) {
      fail("uses " + in_quotes(name) + ", but needs one part of that vector: " + whole + ".x or " + whole + ".y.");
    }
    const std::string cause = "uses " + in_quotes(name) + ", which is not " + (means_ != nullptr ? "a probe, " : "") +
                              "a parameter or a signal.";
    if (find_named(units, name) != nullptr)
      fail(cause + " A unit goes right after a number, and only one: write 10 mm/s as \"10 mm / 1 s\".");
    if (find_named(functions, name) != nullptr) fail(cause + " A function needs brackets: \"sin(t)\".");
    Words known{"t", "pi"};
    for (const auto& entry : names_) known.push_back(entry.first);
    const std::string hint = suggestion(name, known);
    if (means_ != nullptr) fail(cause + hint + " The names are " + list_text(known, "and") + ".");
    fail(cause + (hint.empty() ? " Add it to \"parameters\"." : hint));
  }

  /// The unit goes into the exponent, so that "2.1 mm" is rounded once and equals 0.0021.
  void number() {
    std::string digits(take_while(is_digit));
    int exponent = 0;
    if (ahead(0) == '.') {
      take();
      const std::string_view fraction = take_while(is_digit);
      digits += fraction;
      exponent -= static_cast<int>(fraction.size());
    }
    const bool has_sign = ahead(1) == '+' || ahead(1) == '-';
    if ((ahead(0) == 'e' || ahead(0) == 'E') && is_digit(ahead(has_sign ? 2 : 1))) {
      take();
      const int sign = has_sign && take() == '-' ? -1 : 1;
      int magnitude = 0;
      for (const char digit : take_while(is_digit)) magnitude = min(10 * magnitude + (digit - '0'), 1'000'000);
      exponent += sign * magnitude;
    }
    const Unit unit = is_letter(peek()) ? take_unit() : Unit{};
    // With no decimal point in it, the text reads the same in every locale.
    digits += "e" + std::to_string(exponent + unit.power_of_ten);
    emit({Op::constant, 0, std::strtod(digits.c_str(), nullptr) * unit.factor});
  }

  Unit take_unit() {
    const std::string_view name = take_while(is_letter_or_digit);
    if (const Unit* unit = find_named(units, name)) return *unit;
    if (name == "t" || name == "pi" || names_.count(name) > 0 || find_named(functions, name) != nullptr) {
      fail("needs a * between the number and " + in_quotes(name) + ".");
    }
    const Words known = names_of(units);
    fail("has the unknown unit " + in_quotes(name) + "." + suggestion(name, known) +
         " Give a plain number in SI units, or use " + list_text(known) + ".");
  }

  void emit(const Instruction& instruction) {
    const int operands = operand_count(instruction.op);
    height_ += 1 - operands;
    if (height_ > stack_capacity) fail_as_too_deep();
    const auto is_constant = [](const Instruction& other) { return other.op == Op::constant; };
    const bool folds = operands > 0 && std::all_of(code_.end() - operands, code_.end(), is_constant);
    code_.push_back(instruction);
    if (!folds) return;
    const std::size_t first = code_.size() - operands - 1;
    const double no_channels = 0;
    code_[first].constant = run_program(&code_[first], operands + 1, &no_channels, 0.0);
    code_.resize(first + 1);
  }

  void close_bracket() {
    if (!accept(')'))
      fail("needs a ) " + (rest_.empty() ? "at its end." : "or an operator before " + in_quotes(rest_) + "."));
  }

  [[nodiscard]] char ahead(std::size_t count) const { return count < rest_.size() ? rest_[count] : '\0'; }
  char peek() {
    take_while(is_space);
    return ahead(0);
  }
  char take() {
    const char next = rest_[0];
    rest_.remove_prefix(1);
    return next;
  }
  bool accept(char wanted) { return peek() == wanted && take() == wanted; }
  std::string_view take_while(bool (*test)(char)) {
    const std::string_view taken = rest_.substr(0, std::find_if_not(rest_.begin(), rest_.end(), test) - rest_.begin());
    rest_.remove_prefix(taken.size());
    return taken;
  }

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(in_quotes(text_) + " " + cause, path_); }
  [[noreturn]] void fail_as_too_deep() const { fail("is nested too deeply. Move parts of it into \"signals\"."); }

  std::string_view text_;
  std::string_view rest_;
  const Names& names_;
  const std::string& path_;
  std::vector<Program>* means_;
  bool is_in_mean_ = false;
  Program code_;
  int depth_ = 0;   // of the recursion
  int height_ = 0;  // of the program's stack
};

Program compile(std::string_view text, const Names& names, const std::string& path, std::vector<Program>* means) {
  if (text.size() > limits::expression_length) {
    throw InputError("this expression is longer than the limit of " + count_text(limits::expression_length) +
                         " characters. Move parts of it into \"signals\", or use keyframes.",
                     path);
  }
  return Parser(in_ascii(text), names, path, means).parse();
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && is_letter(text[0]) && std::all_of(text.begin(), text.end(), is_letter_or_digit);
}

Program compile_expression(std::string_view text, const Names& names, const std::string& path) {
  return compile(text, names, path, nullptr);
}

ScoreProgram compile_score(std::string_view text, const Names& names) {
  ScoreProgram score;
  score.result = compile(text, names, "", &score.means);
  return score;
}

std::vector<int> channels_in(const Program& program) {
  std::vector<int> channels;
  for (const Instruction& instruction : program) {
    if (instruction.op == Op::channel) channels.push_back(instruction.channel);
  }
  return channels;
}

}  // namespace pliant::core
