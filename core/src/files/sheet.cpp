#include "files/sheet.hpp"

#include <algorithm>

#include "files/cursor.hpp"

namespace pliant::core {

std::optional<Sheet::Row> Sheet::next() {
  while (!rest.empty()) {
    const std::string_view from_here = rest;
    Row row{take_record(rest, separator), ++rows_read};
    row.text = from_here.substr(0, from_here.size() - rest.size());
    row.text = row.text.substr(0, row.text.find_last_not_of("\r\n") + 1);
    const bool is_empty = row.cells.size() == 1 && trimmed(row.text).empty();
    // In a drawing, dashes are empty cells.
    const bool is_rule = separator != ' ' && row.text.find_first_not_of("-:+ \t;|,") == row.text.npos &&
                         row.text.find("---") != row.text.npos;
    if (!is_empty && !is_rule && !row.text.starts_with("sep=") && !row.text.starts_with("```")) return row;
  }
  return {};
}

Sheet open_sheet(std::string_view text, const std::function<int(Sheet)>& fit) {
  Sheet best{text};
  int best_fit = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    const int own = fit({text, separator});
    if (own > best_fit) best.separator = separator;
    best_fit = std::max(best_fit, own);
  }
  return best;
}

}  // namespace pliant::core
