#include "fitting/named_columns.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::fitting {
namespace {

using core::in_quotes;
using tables::Parameter;
using Column = tables::Table::Column;

bool is_name_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.';
}

template <class Item>
const Item* item_named(const std::vector<Item>& items, std::string_view name) {
  const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.name == name; });
  return found == items.end() ? nullptr : &*found;
}

const Parameter& target_named(const std::vector<Parameter>& names, std::string_view name) {
  if (const Parameter* found = item_named(names, name)) return *found;
  core::Words known;
  for (const Parameter& each : names) known.push_back(each.name);
  throw InputError(in_quotes(name) + " is not t, a probe or a parameter." + core::suggestion(name, known) +
                   " The scene has " + core::list_text(known, "and") + ".");
}

/// NAME=EXPRESSION
struct Map {
  Map(const std::string& written, const std::vector<Parameter>& names) {
    const std::size_t equals = written.find('=');
    if (equals == written.npos) throw InputError(in_quotes(written) + " is no map. Write one as in tip.y=-height.");
    target = target_named(names, tables::trim(std::string_view(written).substr(0, equals)));
    for (std::string_view rest = std::string_view(written).substr(equals + 1); !rest.empty();) take_word(rest);
  }

  Parameter target;
  std::string expression;                       ///< with a word in place of each quoted heading
  std::map<std::string, std::string> headings;  ///< by word. Some words may be units or functions instead.

 private:
  void take_word(std::string_view& rest) {
    std::string word(rest.begin(), std::find_if_not(rest.begin(), rest.end(), is_name_letter));
    std::string heading = word;
    std::size_t length = std::max<std::size_t>(word.size(), 1);
    if (rest[0] == '\'' || rest[0] == '"') {
      length = rest.find(rest[0], 1) + 1;
      if (length == 0) throw InputError("the quote in the map for " + in_quotes(target.name) + " is not closed.");
      heading = rest.substr(1, length - 2);
      heading = tables::trim(heading.substr(0, heading.find_first_of("([", 1)));  // The reader takes the unit.
      word = "_" + heading;
      std::replace_if(word.begin(), word.end(), std::not_fn(is_name_letter), '_');
      while (headings.count(word) > 0 && headings[word] != heading) word += '_';
    }
    expression += word.empty() ? rest.substr(0, 1) : word;
    rest.remove_prefix(length);
    const bool is_name = core::is_identifier(word.substr(0, 1)) && !tables::trim(rest).starts_with('(');
    if (is_name && word != "pi") headings[word] = heading;
  }
};

/// The headings that a name may have. The reader overlooks case, spaces and underscores.
Texts spellings_of(const std::string& name, const std::vector<Parameter>& names) {
  std::string other = name == "t" ? "time" : name;
  std::replace(other.begin(), other.end(), '.', '_');
  return item_named(names, other) != nullptr ? Texts{name} : Texts{name, other};
}

/// A column that is called by its whole heading, such as "height_mm", is still in that unit.
void take_unit_from_name(Column& column) {
  const std::size_t joint = column.name.find_last_of("_ /,:");
  if (!column.unit.empty() || joint == column.name.npos) return;
  const std::string unit = column.name.substr(joint + 1);
  if (!tables::is_unit(unit) || unit == "in" || unit == "min") return;
  column.unit = unit;
  const double size = core::read_unit(unit).in_si("1");
  for (double& value : column.values) value *= size;
}

class ColumnFinder {
 public:
  ColumnFinder(const Data& data, const std::vector<Parameter>& names, Texts& warnings) : names_(names) {
    for (const std::string& written : data.maps) {
      Map map(written, names);
      maps_.insert_or_assign(std::string(map.target.name), std::move(map));
    }
    for (const std::string& name : data.ignored) target_named(names, name);
    for (const Parameter& each : names) {
      const bool is_ignored = std::count(data.ignored.begin(), data.ignored.end(), each.name) > 0;
      if (is_ignored) maps_.erase(each.name);
      if (is_ignored || maps_.count(each.name) > 0) continue;
      want(each);
      direct_.push_back(each.name);
    }
    for (const auto& entry : maps_) {
      for (const auto& source : entry.second.headings) want({source.second});
    }
    table_ = tables::read_measurements(
        data.bytes, wanted_, "no column is headed by t, a probe or a parameter, or is mapped to one.", warnings);
    for (Column& column : table_.columns) {
      if (item_named(names, column.name) == nullptr) take_unit_from_name(column);
    }
  }

  [[nodiscard]] NamedColumns found() const {
    NamedColumns result{{}, table_.rows, table_.others};
    for (const std::string& name : direct_) {
      if (const Column* column = column_for(name)) result.columns.push_back({name, column->values, column->unit});
    }
    for (const auto& entry : maps_) result.columns.push_back(evaluate(entry.second));
    return result;
  }

 private:
  void want(Parameter column) {
    for (const std::string& spelling : spellings_of(column.name, names_)) {
      column.name = spelling;
      if (item_named(wanted_, spelling) == nullptr) wanted_.push_back(column);
    }
  }

  [[nodiscard]] const Column* column_for(const std::string& name) const {
    for (const std::string& spelling : spellings_of(name, names_)) {
      if (const Column* column = item_named(table_.columns, spelling)) return column;
    }
    return nullptr;
  }

  [[noreturn]] void fail_without(const std::string& heading, const Map& map) const {
    core::Words known(table_.others.begin(), table_.others.end());
    for (const Column& column : table_.columns) known.push_back(column.name);
    throw InputError("the map for " + in_quotes(map.target.name) + " uses " + in_quotes(heading) +
                     ", which is no column." + core::suggestion(heading, known) + " The table has " +
                     core::list_text(known, "and") + ".");
  }

  [[nodiscard]] Column evaluate(const Map& map) const {
    core::Names channels;
    std::vector<const Column*> sources;
    std::vector<core::Inferred> dimensions;
    for (const auto& [word, heading] : map.headings) {
      const Column* column = column_for(heading);
      if (column == nullptr && !tables::is_unit(word)) fail_without(heading, map);
      if (column == nullptr) continue;
      channels[word] = static_cast<int>(sources.size());
      sources.push_back(column);
      dimensions.push_back(column->unit.empty() ? core::Inferred::unknown()
                                                : core::Inferred{core::read_unit(column->unit).dimension});
    }
    const std::string place = "the map for " + in_quotes(map.target.name);
    const core::Expression formula = core::compile_expression(map.expression, channels, dimensions, place);
    const std::string fault = map.target.unit.empty() ? "" : formula.unit_fault(map.target.unit);
    if (!fault.empty()) throw InputError(in_quotes(map.expression) + " " + fault, place);

    Column result{map.target.name, {}, map.target.unit.empty() ? formula.unit : map.target.unit};
    Vector row(sources.size());
    for (std::size_t i = 0; i < table_.rows.size(); ++i) {
      for (std::size_t k = 0; k < row.size(); ++k) row[k] = sources[k]->values[i];
      const double time = channels.count("t") > 0 ? row[channels["t"]] : 0;
      const double value =
          core::run_program(formula.code.data(), static_cast<int>(formula.code.size()), row.data(), time);
      result.values.push_back(is_gap(value) || std::any_of(row.begin(), row.end(), is_gap) ? core::not_a_number()
                                                                                           : value);
    }
    return result;
  }

  const std::vector<Parameter>& names_;
  std::map<std::string, Map> maps_;
  Texts direct_;  ///< the names that only a heading can give
  std::vector<Parameter> wanted_;
  tables::Measurements table_;
};

}  // namespace

const Vector* NamedColumns::find(std::string_view name) const {
  const Column* column = item_named(columns, name);
  return column == nullptr ? nullptr : &column->values;
}

NamedColumns read_named_columns(const Data& data, const std::vector<Parameter>& names, Texts& warnings) {
  return ColumnFinder(data, names, warnings).found();
}

}  // namespace pliant::fitting
