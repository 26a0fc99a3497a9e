#include <iostream>

#include "commands.hpp"
#include "gallery/gallery.hpp"
#include "terminal.hpp"

namespace pliant::cli {

Status examples(const Options& options) {
  if (!options.scene.empty()) {
    std::cout << example_named(options.scene).text;
    return Status::done;
  }
  Json list = Json::array();
  Table rows;
  for (const Example& example : gallery()) {
    const Json scene = Json::parse(example.text);  // much quicker than building it
    list.push_back(
        {{"name", example.name}, {"title", scene.value("title", "")}, {"description", scene.value("description", "")}});
    rows.push_back({std::string(example.name), scene.value("title", "")});
  }
  if (options.json) {
    print_json({{"examples", list}});
  } else {
    std::cout << "The built-in scenes:\n";
    print(rows);
    print({{"pliant run NAME", "simulates one"},
           {"pliant check NAME", "describes it and lists its parameters"},
           {"pliant batch ten_designs", "simulates the ten of that set at once"},
           {"pliant examples NAME > my.json", "saves a copy to edit"}});
  }
  return Status::done;
}

}  // namespace pliant::cli
