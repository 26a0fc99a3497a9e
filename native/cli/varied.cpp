#include "varied.hpp"

#include <sstream>

#include "files/csv.hpp"
#include "load.hpp"
#include "search/space.hpp"
#include "study/sweep.hpp"

namespace pliant::cli {

std::vector<std::string> varied_words(const std::vector<std::string>& arguments) {
  std::vector<std::string> all;
  for (const std::string& list : arguments) {
    std::istringstream words(list);
    // A range may have commas of its own.
    const char separator = list.find('=') == list.npos ? ',' : '\0';
    for (std::string word; std::getline(words, word, separator);) {
      if (!tables::trim(word).empty()) all.emplace_back(tables::trim(word));
    }
  }
  return all;
}

Layout::Parameter read_varied(const std::string& context, std::string_view word, const Scene& scene,
                              const Layout& layout) {
  return read_with_warnings(context, [&](std::vector<std::string>& warnings) {
    const std::size_t equals = word.find('=');
    const Layout::Parameter& own = search::parameter_named(layout, std::string(tables::trim(word.substr(0, equals))));
    Layout::Parameter parameter = own;
    if (equals == word.npos) return parameter;
    std::string_view range = word.substr(equals + 1);
    const core::Cells ends = core::take_record(range, ':').cells;
    if (ends.size() != 2) throw InputError("write NAME or NAME=MIN:MAX, as in P=0:18kPa.");
    const double min = study::read_value(tables::trim(ends[0]), parameter, warnings);
    parameter.max = study::read_value(tables::trim(ends[1]), parameter, warnings);
    parameter.min = min;
    tables::check_unit_in_use(scene, own, parameter.unit);
    return parameter;
  });
}

}  // namespace pliant::cli
