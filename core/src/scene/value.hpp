#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "math/real.hpp"
#include "pliant/scene.hpp"
#include "scene/expression.hpp"
#include "scene/key.hpp"
#include "scene/limits.hpp"
#include "scene/signals.hpp"
#include "scene/wording.hpp"

namespace pliant::core {

/// What a scene does with a parameter, itself or through those that are defined by it.
struct ParameterUse {
  bool built_in = false;     ///< it went into a constant, so changing it needs a rebuild of the model
  std::string whole_in;      ///< a place where it gives a whole number
  std::string stepwise_in;   ///< a place where it acts only by jumps, as in a selection
  std::vector<int> sources;  ///< the parameters that define it
};

/// What expressions may refer to.
struct Scope {
  Names names;
  std::vector<Real> parameters;      ///< those read so far; their channels come first
  std::vector<ParameterUse> uses;    ///< per parameter
  std::vector<Inferred> dimensions;  ///< per channel that has a name
  bool has_depth = false;
};

std::string path_to(const std::string& parent, std::string_view key);
std::string path_to(const std::string& parent, int index);

/// What is wrong with a number, such as "must be greater than 0, but is -1"; empty if it is in the domain.
std::string domain_fault(Domain domain, double value);

/// A path into a scene's JSON, with the value there, if any, and its Key, which gives its unit, its range and its
/// default. Each accessor throws an InputError that names the path if the value is missing or does not suit it.
class Value {
 public:
  /// The whole scene, which must outlive this, as must the scope.
  Value(const Scene& scene, Scope& scope);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Of an entry of a tagged union, that of its form. A list's entries have the list's.
  [[nodiscard]] const Key& key() const { return *key_; }
  [[nodiscard]] const nlohmann::ordered_json& json() const { return *json_; }
  /// None if it may have any.
  [[nodiscard]] std::optional<std::string_view> unit() const { return unit_; }
  /// The same value, and all that is in it, as a quantity in another unit, or in any.
  [[nodiscard]] Value measured_in(std::optional<std::string_view> unit) const;

  [[noreturn]] void fail(const std::string& message) const;
  /// For a mistake that is also at a point of the plane.
  [[noreturn]] void fail_at(const Vec2& point, const std::string& message) const;

  explicit operator bool() const { return json_ != nullptr; }
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_text() const;

  // Objects. A missing one reads as empty. `$schema` and keys that start with `x-` are not seen.

  Value operator[](std::string_view key) const;
  [[nodiscard]] Words keys() const;
  /// The one that it has of its Key's alternatives.
  [[nodiscard]] std::string_view alternative() const;

  // Lists

  Value operator[](int index) const;
  [[nodiscard]] int size(int limit = limits::elements) const;
  /// None if the list is missing.
  [[nodiscard]] std::vector<Value> entries() const;
  /// Insists on a list of `count` values, which `form` shows, such as "[x, y]".
  void expect_list(int count, std::string_view form) const;

  // Plain values

  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string text_or(std::string_view fallback) const { return std::string(*this ? text() : fallback); }
  /// One of these words, as its index.
  [[nodiscard]] int choice(const Words& words) const;
  [[nodiscard]] int choice() const;
  /// The word of that choice.
  [[nodiscard]] std::string_view word() const { return key_->words[choice()]; }
  [[nodiscard]] bool flag() const;

  // Numbers, which may be expressions of the parameters. Those that the motion depends on smoothly are read as
  // differentiable Reals, and those that only select or count are read as doubles.

  [[nodiscard]] Real real() const;
  [[nodiscard]] Real real_or(Real fallback) const { return *this ? real() : fallback; }
  /// The same as (*this)[index].real(), and quick enough for the millions in a mesh.
  [[nodiscard]] Real real_at(int index) const;
  [[nodiscard]] Real angle() const;
  [[nodiscard]] RealVec2 real_point(std::string_view form = "[x, y]") const;

  [[nodiscard]] double number() const;
  [[nodiscard]] int whole_number() const;
  [[nodiscard]] Vec2 point() const;
  /// [[x0, y0], [x1, y1]], as its lower left and upper right corners.
  [[nodiscard]] std::array<Vec2, 2> box() const;
  /// The index of one of `count` things, such as a "vertex".
  [[nodiscard]] int index_at(int index, int count, std::string_view thing) const;

  /// A number or an expression that may also use `t` and the first `channel_count` channels.
  [[nodiscard]] Program program(int channel_count) const;
  /// The same with any name. A dimension that does not suit it is a UnitError.
  [[nodiscard]] Expression expression() const;

 private:
  Value(const nlohmann::ordered_json* json, std::string path, const Key* key, const Value& parent);
  [[noreturn]] void fail_expected(std::string_view wanted) const;
  [[nodiscard]] Real evaluate() const;
  /// Records this path as a use of each parameter that the program reads, unless one is recorded already.
  void note_use(const Program& code, std::string ParameterUse::*kind) const;

  const nlohmann::ordered_json* json_;
  std::string path_;
  Scope* scope_;
  const Key* key_;
  std::optional<std::string_view> unit_;
};

/// Refuses unknown keys, and keys that do not go together, in a value and in all that it holds.
void check_keys(const Value& value);

}  // namespace pliant::core
