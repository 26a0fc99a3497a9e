#include "scene/value.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "pliant/error.hpp"
#include "scene/document.hpp"

namespace pliant::core {
namespace {

std::string describe(const Json& json) {
  if (json.is_object()) return "an object";
  if (json.is_array()) return "a list of " + count_text(static_cast<double>(json.size()));
  if (json.is_string()) return "the text " + in_quotes(json.get_ref<const std::string&>());
  if (json.is_number()) return "the number " + number_text(json.get<double>());
  return json.is_null() ? "null" : json.get<bool>() ? "true" : "false";
}

std::string name_of(const Names& names, int channel) {
  return std::find_if(names.begin(), names.end(), [&](const auto& name) { return name.second == channel; })->first;
}

bool is_positive(const Key& key) { return key.least && key.least->is_open && key.least->value == 0; }

bool is_within_range(const Key& key, double value) {
  const auto is_inside = [&](const std::optional<Key::Bound>& bound, double sign) {
    return !bound || sign * value > sign * bound->value || (value == bound->value && !bound->is_open);
  };
  return is_finite(value) && is_inside(key.least, 1) && is_inside(key.most, -1);
}

bool is_within_limits(const Key& key, double value) {
  return is_within_range(key, value) && abs(value) <= limits::largest &&
         (!is_positive(key) || value >= limits::smallest);
}

/// Such as "must be from 0 to 1, but is 2".
std::string range_fault(const Key& key, double value) {
  if (!is_finite(value) || !key.most)
    return domain_fault(is_positive(key) ? Domain::positive : Domain::not_negative, value);
  const std::string low = number_text(key.least->value);
  const std::string high = number_text(key.most->value);
  return "must be " +
         (key.least->is_open ? "above " + low + (key.most->is_open ? " and below " : " and at most ")
                             : "from " + low + " to ") +
         high + ", but is " + number_text(value);
}

/// That of a key which the format does not have.
const Key& no_key() {
  static const Key key;
  return key;
}

void check_companions(const Value& object, const Value& member) {
  const Key& key = member.key();
  const std::string help = key.help.empty() ? "" : " " + std::string(key.help);
  for (const std::string_view other : key.excluded) {
    if (object[other]) member.fail("does not go with " + in_quotes(other) + ". Keep only one of them.");
  }
  const auto& [choice, words] = key.condition;
  if (!choice.empty() && std::find(words.begin(), words.end(), object[choice].word()) == words.end()) {
    member.fail("needs a " + in_quotes(choice) + " of " + list_text(words) + "." + help);
  }
  for (const std::string_view other : key.needed) {
    if (!object[other]) member.fail("needs " + in_quotes(other) + " beside it." + help);
  }
}

/// Whether a program has a floor, or a ramp of no length.
bool has_jumps(const Program& code) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool is_ramp = code[i].op == Op::ramp || code[i].op == Op::ease;
    if (code[i].op == Op::floor || (is_ramp && code[i - 1].op == Op::channel && code[i - 1] == code[i - 2]))
      return true;
  }
  return false;
}

}  // namespace

std::string path_to(const std::string& parent, std::string_view key) {
  return (parent.empty() ? "" : parent + ".") + printable(key);
}

std::string path_to(const std::string& parent, int index) { return parent + "[" + std::to_string(index) + "]"; }

std::string domain_fault(Domain domain, double value) {
  if (is_in(domain, value)) return "";
  const char* rule = !is_finite(value)            ? "must be finite"
                     : domain == Domain::positive ? "must be greater than 0"
                                                  : "must not be negative";
  return rule + (", but is " + number_text(value));
}

Value::Value(const Scene& scene, Scope& scope) : json_(&scene.document().root), scope_(&scope), key_(&scene_format()) {
  scope.has_depth = json_->contains("depth") || (json_->contains("plane") && json_->at("plane") == "axisymmetric");
}

Value::Value(const Json* json, std::string path, const Key* key, const Value& parent)
    : json_(json),
      path_(std::move(path)),
      scope_(parent.scope_),
      key_(key != nullptr ? key : &no_key()),
      unit_(parent.unit_) {
  if (key_->unit && key_ != parent.key_) {
    unit_ = scope_->has_depth && !key_->unit_with_depth.empty() ? key_->unit_with_depth : key_->unit;
  }
  if (key_->tag.empty() || !is_object()) return;
  const auto tag = json->find(std::string(key_->tag));
  if (tag == json->end() || !tag->is_string()) return;
  for (const Key& form : key->forms) {
    if (form.name == tag->get_ref<const std::string&>()) key_ = &form;
  }
}

Value Value::measured_in(std::optional<std::string_view> unit) const {
  Value value = *this;
  value.unit_ = unit;
  return value;
}

void Value::fail(const std::string& message) const { throw InputError(message, path_); }

void Value::fail_at(const Vec2& point, const std::string& message) const {
  throw InputError(message, path_, 0, std::array{point.x, point.y});
}

void Value::fail_expected(std::string_view wanted) const {
  if (json_ == nullptr) fail("is missing. Add " + std::string(wanted) + ".");
  fail((path_.empty() ? "a scene must be " : "must be ") + std::string(wanted) + ", but is " + describe(*json_) + ".");
}

bool Value::is_object() const { return json_ != nullptr && json_->is_object(); }
bool Value::is_list() const { return json_ != nullptr && json_->is_array(); }
bool Value::is_text() const { return json_ != nullptr && json_->is_string(); }

Value Value::operator[](std::string_view key) const {
  if (json_ == nullptr) return {nullptr, path_to(path_, key), key_->member(key), *this};
  if (!is_object()) fail_expected("an object, {…}");
  const auto found = json_->find(std::string(key));
  return {found == json_->end() ? nullptr : &*found, path_to(path_, key), key_->member(key), *this};
}

Words Value::keys() const {
  Words keys;
  if (json_ == nullptr) return keys;
  if (!is_object()) fail_expected("an object, {…}");
  for (const auto& [key, value] : json_->get_ref<const Json::object_t&>()) {
    if (!key.starts_with("x-") && key != "$schema") keys.push_back(key);
  }
  return keys;
}

std::string_view Value::alternative() const {
  const Words& alternatives = key_->alternatives;
  Words present;
  for (const std::string_view key : alternatives) {
    if ((*this)[key]) present.push_back(key);
  }
  if (present.empty()) fail("needs " + list_text(alternatives) + ".");
  if (present.size() > 1) fail("has " + list_text(present, "and") + ". Keep only one of them.");
  return present[0];
}

Value Value::operator[](int index) const {
  Value entry(index < size() ? &(*json_)[index] : nullptr, path_to(path_, index), key_, *this);
  if (key_->role == "keyframes" && index == 0 && !entry.is_list()) entry.unit_ = "s";
  return entry;
}

int Value::size(int limit) const {
  if (!is_list()) fail_expected("a list, […]");
  const auto count = static_cast<double>(json_->size());
  if (count > limit) fail("has " + count_text(count) + " entries, and the limit is " + count_text(limit) + ".");
  return static_cast<int>(count);
}

std::vector<Value> Value::entries() const {
  std::vector<Value> entries;
  const int count = json_ == nullptr ? 0 : size(limits::entries);
  entries.reserve(count);
  for (int i = 0; i < count; ++i) entries.push_back((*this)[i]);
  return entries;
}

void Value::expect_list(int count, std::string_view form) const {
  if (!is_list() || size() != count) fail_expected("a list of " + std::to_string(count) + ", " + std::string(form));
}

std::string_view Value::text() const {
  if (json_ == nullptr || !json_->is_string()) fail_expected("text in double quotes");
  return json_->get_ref<const std::string&>();
}

int Value::choice(const Words& words) const {
  if (json_ == nullptr || !json_->is_string()) fail_expected(list_text(words));
  const auto found = std::find(words.begin(), words.end(), text());
  if (found == words.end()) {
    fail("must be " + list_text(words) + ", but is " + in_quotes(text()) + "." + suggestion(text(), words));
  }
  return static_cast<int>(found - words.begin());
}

int Value::choice() const { return json_ == nullptr && key_->fallback ? 0 : choice(key_->words); }

bool Value::flag() const {
  if (json_ == nullptr) return key_->fallback == 1;
  if (!json_->is_boolean()) fail_expected("true or false, without quotes");
  return json_->get<bool>();
}

Expression Value::expression() const {
  if (json_ == nullptr && key_->fallback) return {{{Op::constant, 0, *key_->fallback}}};
  if (json_ != nullptr && json_->is_number()) return {{{Op::constant, 0, json_->get<double>()}}};
  if (json_ == nullptr || !json_->is_string()) fail_expected("a number or an expression");
  Expression compiled = compile_expression(text(), scope_->names, scope_->dimensions, path_);
  const std::string fault = unit_ ? compiled.unit_fault(*unit_) : "";
  if (fault.empty()) return compiled;
  const std::string_view other = scope_->has_depth ? key_->unit.value_or("") : key_->unit_with_depth;
  const bool is_about_depth = !key_->unit_with_depth.empty() && compiled.unit_fault(other).empty();
  throw UnitError(in_quotes(text()) + " " + fault +
                      (!is_about_depth     ? ""
                       : scope_->has_depth ? R"( The scene has a "depth" or is axisymmetric, so nothing is per metre.)"
                                           : R"( Without a "depth" in the scene, it is per metre of depth.)"),
                  path_);
}

Program Value::program(int channel_count) const {
  Program code = expression().code;
  for (const Instruction& instruction : code) {
    if (instruction.op != Op::channel || instruction.channel < channel_count) continue;
    fail(in_quotes(text()) + " uses " + in_quotes(name_of(scope_->names, instruction.channel)) +
         ", which is not known yet. A parameter or a named signal can use only those above it.");
  }
  if (has_jumps(code)) note_use(code, &ParameterUse::stepwise_in);
  return code;
}

void Value::note_use(const Program& code, std::string ParameterUse::*kind) const {
  std::vector<ParameterUse>& uses = scope_->uses;
  std::vector<int> pending = channels_in(code);
  while (!pending.empty()) {
    const int channel = pending.back();
    pending.pop_back();
    if (channel >= static_cast<int>(uses.size()) || !(uses[channel].*kind).empty()) continue;
    uses[channel].*kind = path_;
    pending.insert(pending.end(), uses[channel].sources.begin(), uses[channel].sources.end());
  }
}

Real Value::evaluate() const {
  if (json_ != nullptr && json_->is_number()) return json_->get<double>();
  const Program code = program(static_cast<int>(scope_->names.size()));
  for (const Instruction& instruction : code) {
    const bool reads = instruction.op == Op::channel;
    if (instruction.op == Op::time || (reads && instruction.channel >= static_cast<int>(scope_->uses.size()))) {
      fail("cannot change with time, so it cannot use " +
           in_quotes(reads ? name_of(scope_->names, instruction.channel) : "t") + ". Use numbers and parameters.");
    }
    if (!reads) continue;
    if (instruction.channel >= static_cast<int>(scope_->parameters.size())) {
      fail("uses " + in_quotes(name_of(scope_->names, instruction.channel)) +
           ", which is not known yet. A parameter can use only those above it.");
    }
    scope_->uses[instruction.channel].built_in = true;
  }
  return run_program(code.data(), static_cast<int>(code.size()), scope_->parameters.data(), Real(0));
}

Real Value::real() const {
  if (json_ == nullptr && key_->fallback) return *key_->fallback;
  const Real result = evaluate();
  const double value = plain(result);
  if (is_within_limits(*key_, value)) return result;
  const std::string source = json_->is_string() ? " (from " + in_quotes(text()) + ")." : ".";
  if (!is_within_range(*key_, value))
    fail(range_fault(*key_, value) + source + (key_->most ? " " + std::string(key_->help) : ""));
  fail("is " + number_text(value) + source + " Numbers are limited to " + number_text(limits::largest) +
       ", and those that must be positive to at least " + number_text(limits::smallest) + ". Are the units SI?");
}

double Value::number() const {
  const Real value = real();
  if (!is_constant(value)) note_use(program(static_cast<int>(scope_->uses.size())), &ParameterUse::stepwise_in);
  return plain(value);
}

int Value::whole_number() const {
  const double least = key_->least->value;
  const double most = key_->most->value;
  const double value = plain(evaluate());
  note_use(program(static_cast<int>(scope_->uses.size())), &ParameterUse::whole_in);
  const double whole = floor(value + 0.5);
  if (!(abs(value - whole) <= 1e-12 * abs(value) && whole >= least && whole <= most)) {
    fail("must be a whole number from " + count_text(least) + " to " + count_text(most) + ", but is " +
         (value == whole ? count_text(value) : number_text(value)) + ".");
  }
  return static_cast<int>(whole);
}

Real Value::real_at(int index) const {
  if (index < size() && (*json_)[index].is_number()) {
    const auto value = (*json_)[index].get<double>();
    if (is_within_limits(*key_, value)) return value;
  }
  return (*this)[index].real();
}

int Value::index_at(int index, int count, std::string_view thing) const {
  const bool is_plain = index < size() && (*json_)[index].is_number();
  const double value = is_plain ? (*json_)[index].get<double>() : (*this)[index].number();
  if (value != floor(value) || value < 0 || value >= count) {
    (*this)[index].fail("there is no " + std::string(thing) + " " + number_text(value) +
                        ". They are counted from 0 to " + std::to_string(count - 1) + ".");
  }
  return static_cast<int>(value);
}

Real Value::angle() const {
  const Real angle = real();
  if (!is_finite(sin(plain(angle)))) fail("is too large for an angle. Angles are in radians, or like \"30 deg\".");
  return angle;
}

RealVec2 Value::real_point(std::string_view form) const {
  if (json_ == nullptr && key_->fallback) return {*key_->fallback, *key_->fallback};
  expect_list(2, form);
  return {real_at(0), real_at(1)};
}

Vec2 Value::point() const {
  expect_list(2, "[x, y]");
  return {(*this)[0].number(), (*this)[1].number()};
}

std::array<Vec2, 2> Value::box() const {
  expect_list(2, "[[x0, y0], [x1, y1]]");
  const Vec2 a = (*this)[0].point();
  const Vec2 b = (*this)[1].point();
  return {{{min(a.x, b.x), min(a.y, b.y)}, {max(a.x, b.x), max(a.y, b.y)}}};
}

void check_keys(const Value& value) {
  const Key& key = value.key();
  if (!value.is_object() || key.members.empty()) return;  // its reader says what it should be
  if (!key.tag.empty() && value[key.tag]) std::ignore = value[key.tag].choice();
  const Words names = value.keys();
  for (const std::string_view name : names) {
    if (key.member(name) != nullptr) continue;
    Words known;
    for (const Key& member : key.members) known.push_back(member.name);
    const std::string hint = suggestion(name, known);
    value[name].fail("unknown key." + (hint.empty() ? " Start keys of your own with x-." : hint) +
                     " The keys here are " + list_text(known, "and") + ".");
  }
  if (!key.tag.empty()) std::ignore = value[key.tag].choice();  // a misspelt tag is better reported as an unknown key
  for (const std::string_view name : names) check_companions(value, value[name]);
  if (!key.alternatives.empty()) std::ignore = value.alternative();
  for (const std::string_view name : names) {
    const Value member = value[name];
    if (member.key().lengths.empty()) {
      check_keys(member);
    } else if (member.key().type == Key::Type::object || (member.key().type == Key::Type::signal && member.is_list())) {
      for (const Value& entry : member.entries()) check_keys(entry);
    }
  }
}

}  // namespace pliant::core
