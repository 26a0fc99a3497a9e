#include "scene/expression.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <utility>

#include "pliant/error.hpp"
#include "scene/limits.hpp"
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

const Function* function_named(std::string_view name) {
  const auto has_it = [&](const Function& function) { return function.name == name; };
  const Function* found = std::find_if(std::begin(functions), std::end(functions), has_it);
  return found == std::end(functions) ? nullptr : found;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }
bool is_in_probe_name(char c) { return is_letter_or_digit(c) || c == '.'; }
bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

/// A recursive-descent parser that folds constants and infers dimensions. Given `means`, it also accepts `mean(…)`.
class Parser {
 public:
  Parser(std::string_view text, const Names& names, std::span<const Inferred> dimensions, const std::string& path,
         std::vector<Program>* means)
      : text_(text), rest_(text), names_(names), dimensions_(dimensions), path_(path), means_(means) {}

  Expression parse() {
    sum();
    if (peek() == ',')
      fail("has a stray comma. Write decimals with a point, as in 0.5, and a vector as a list, [x, y].");
    if (peek() == ')') fail("has a ) with no ( before it.");
    if (!rest_.empty() && find_unit(rest_)) {
      fail("has a unit that follows no number. Multiply by it, as in \"P * 1 " + std::string(rest_) + "\".");
    }
    if (!rest_.empty()) fail("needs an operator, one of + - * / ^, before " + in_quotes(rest_) + ".");
    const bool is_in_first_unit = !first_unit_.empty() && read_unit(first_unit_).dimension == stack_[0].dimension;
    return {std::move(code_), stack_[0], std::string(is_in_first_unit ? first_unit_ : ""), !first_unit_.empty()};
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
    for (Inferred factor = stack_.back(); peek() == '*' || peek() == '/';) {
      if (rest_.starts_with("**")) fail("uses **. A power is written with ^, as in x^2.");
      const Op op = take() == '*' ? Op::multiply : Op::divide;
      const bool is_fraction = op == Op::divide && is_bare(factor) && is_at_numeral();
      const std::string_view divisor = rest_;
      signed_power();
      factor = stack_.back();
      if (is_fraction && factor.dimension) refuse_fraction(divisor.substr(0, divisor.size() - rest_.size()));
      emit({op});
    }
  }

  /// A score's names are probes and the like, whose dimensions it is not told.
  [[nodiscard]] bool is_bare(const Inferred& value) const { return !value.dimension && !(means_ && value.any_gain); }

  /// "1/2 mm" may be half a millimetre, or one over two. Nobody means the former by "w / 1 mm".
  void refuse_fraction(std::string_view divisor) const {
    if (divisor[0] == '1' && !is_in_probe_name(divisor[1])) return;
    divisor = divisor.substr(0, divisor.find_last_not_of(' ') + 1);
    if (divisor.ends_with("rad") && !divisor.ends_with("mrad")) return;  // "pi/2 rad" is the same either way
    fail(
        "is ambiguous, as the unit may belong to the whole fraction or to its divisor. Write the fraction as a "
        "decimal, or divide by (" +
        std::string(divisor) + ").");
  }

  /// The unit in "1.5 * 10^6 Pa" is not the exponent's.
  void signed_power(bool is_exponent = false) {
    if (++depth_ > limits::nesting) fail_as_too_deep();
    if (peek() == '-' || peek() == '+') {
      const bool negative = take() == '-';
      signed_power(is_exponent);
      if (negative) emit({Op::negate});
    } else {
      operand(is_exponent);
      if (accept('^')) {
        signed_power(true);
        emit({Op::power});
        if (!is_exponent && (is_letter(peek()) || peek() == '%')) {
          quantity("1");
          emit({Op::multiply});
        }
      }
    }
    --depth_;
  }

  void operand(bool is_exponent) {
    if (accept('(')) {
      sum();
      close_bracket();
    } else if (is_letter(peek())) {
      const std::string_view name = take_while(is_in_probe_name);
      accept('(') ? call(name) : variable(name);
    } else if (is_at_numeral()) {
      double number = 0;
      const char* end = fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), number).ptr;
      const std::string_view numeral = rest_.substr(0, end - rest_.data());
      rest_.remove_prefix(numeral.size());
      is_exponent ? push({Op::constant, 0, number}) : quantity(numeral);
    } else {
      fail("needs a number, a name or ( " + (rest_.empty() ? "at its end." : "at " + in_quotes(rest_) + "."));
    }
  }

  void call(std::string_view name) {
    if (name == "mean" && means_ != nullptr) return mean();
    if (name == "si") return without_dimension();
    const Function* function = function_named(name);
    if (function == nullptr) {
      Words known;
      for (const Function& each : functions) known.push_back(each.name);
      known.emplace_back("si");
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

  void without_dimension() {
    const bool was_checked = std::exchange(is_checked_, false);
    sum();
    close_bracket();
    is_checked_ = was_checked;
    stack_.back() = Inferred::unknown();
  }

  void mean() {
    if (std::exchange(is_in_mean_, true)) fail("has a mean within a mean. Write a variance as mean(x^2) - mean(x)^2.");
    Program outer = std::exchange(code_, {});
    sum();
    close_bracket();
    is_in_mean_ = false;
    stack_.pop_back();
    means_->push_back(std::exchange(code_, std::move(outer)));
    push({Op::channel, static_cast<int>(names_.size() + means_->size()) - 1}, Inferred::unknown());
  }

  void variable(std::string_view name) {
    if (name == "t") return push({Op::time}, Inferred::time());
    if (name == "pi") return push({Op::constant, 0, pi});
    if (const auto found = names_.find(name); found != names_.end()) {
      const int channel = found->second;
      return push({Op::channel, channel},
                  channel < std::ssize(dimensions_) ? dimensions_[channel] : Inferred::unknown());
    }

    const std::string whole(name.substr(0, name.find('.')));
    if (names_.count(whole + ".x") > 0) {
      fail("uses " + in_quotes(name) + ", but needs one part of that vector: " + whole + ".x or " + whole + ".y.");
    }
    const std::string cause = "uses " + in_quotes(name) + ", which is not " + (means_ != nullptr ? "a probe, " : "") +
                              "a parameter or a signal.";
    if (function_named(name) != nullptr) fail(cause + " A function needs brackets: \"sin(t)\".");
    Words known{"t", "pi"};
    for (const auto& entry : names_) known.push_back(entry.first);
    const std::string hint = suggestion(name, known);
    if (means_ != nullptr) fail(cause + hint + " The names are " + list_text(known, "and") + ".");
    fail(cause + (hint.empty() ? " Add it to \"parameters\"." : hint) +
         (find_unit(name) ? " As a unit, it goes right after a number." : ""));
  }

  /// A numeral, with the unit that follows it.
  void quantity(std::string_view numeral) {
    const auto is_name = [&](std::string_view word) { return names_.count(word) > 0; };
    peek();
    const std::string_view start = rest_;
    const std::optional<Unit> unit = take_unit(rest_, is_name);
    if (first_unit_.empty() && !start.starts_with('/')) first_unit_ = start.substr(0, start.size() - rest_.size());
    if (is_letter(peek())) {
      const std::string_view word = take_while(is_letter_or_digit);
      if (!(word == "t" || word == "pi" || is_name(word) || function_named(word) != nullptr)) fail(unknown_unit(word));
      fail("needs a * between the number and " + in_quotes(word) + ".");
    }
    if (unit && peek() == '^') fail("has a power of a unit that is no whole number. Put brackets round its base.");
    push({Op::constant, 0, unit.value_or(Unit()).in_si(numeral)}, unit ? Inferred{unit->dimension} : Inferred{});
  }

  void push(const Instruction& operand, const Inferred& inferred = {}) {
    code_.push_back(operand);
    stack_.push_back(inferred);
    if (stack_.size() > stack_capacity) fail_as_too_deep();
  }

  void emit(const Instruction& instruction) {
    const int operands = operand_count(instruction.op);
    const auto is_constant = [](const Instruction& other) { return other.op == Op::constant; };
    std::string fault;
    const Inferred result =
        infer(instruction.op, std::span(stack_).last(operands),
              is_constant(code_.back()) ? std::optional(code_.back().constant) : std::nullopt, fault);
    if (is_checked_ && !fault.empty()) throw UnitError(in_quotes(text_) + " " + fault, path_);
    stack_.resize(stack_.size() - operands);
    const bool folds = std::all_of(code_.end() - operands, code_.end(), is_constant);
    push(instruction, result);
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
  bool is_at_numeral() { return is_digit(peek()) || (peek() == '.' && is_digit(ahead(1))); }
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
  std::span<const Inferred> dimensions_;
  const std::string& path_;
  std::vector<Program>* means_;
  bool is_in_mean_ = false;
  bool is_checked_ = means_ == nullptr;  // a score may add up anything
  Program code_;
  std::vector<Inferred> stack_;  // of the values that wait for an operator
  std::string_view first_unit_;
  int depth_ = 0;  // of the recursion
};

Expression compile(std::string_view text, const Names& names, std::span<const Inferred> dimensions,
                   const std::string& path, std::vector<Program>* means) {
  if (text.size() > limits::expression_length) {
    throw InputError("this expression is longer than the limit of " + count_text(limits::expression_length) +
                         " characters. Move parts of it into \"signals\", or use keyframes.",
                     path);
  }
  return Parser(in_ascii(text), names, dimensions, path, means).parse();
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && is_letter(text[0]) && std::all_of(text.begin(), text.end(), is_letter_or_digit);
}

std::string Expression::unit_fault(std::string_view wanted) const {
  const Dimension dimension = read_unit(wanted).dimension;
  if (inferred.fits(dimension)) return "";
  return "is " + describe(*inferred.dimension) + ", but this takes " + describe(dimension) + ".";
}

Expression compile_expression(std::string_view text, const Names& names, std::span<const Inferred> dimensions,
                              const std::string& path) {
  return compile(text, names, dimensions, path, nullptr);
}

double read_quantity(std::string_view text, std::optional<std::string_view> unit) {
  const Expression quantity = compile_expression(text, {}, {}, "");
  // Constant parts are worked out, so anything more than one number depends on t.
  const Instruction& first = quantity.code[0];
  if (quantity.code.size() != 1 || first.op != Op::constant || !is_finite(first.constant)) {
    throw InputError(in_quotes(text) + " is not a finite number.");
  }
  const std::string fault = unit ? quantity.unit_fault(*unit) : "";
  if (!fault.empty()) throw UnitError(in_quotes(text) + " " + fault);
  return first.constant;
}

ScoreProgram compile_score(std::string_view text, const Names& names) {
  ScoreProgram score;
  score.result = compile(text, names, {}, "", &score.means).code;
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
