#include <iostream>

#include "commands.hpp"
#include "gallery/open.hpp"
#include "json.hpp"
#include "terminal.hpp"

namespace pliant::cli {

Status examples(const Options& options) {
  if (!options.scene.empty()) {
    std::cout << example_named(options.scene).text;
  } else if (options.json) {
    std::cout << to_json(gallery());
  } else {
    Table rows;
    for (const Example& example : gallery()) rows.push_back({std::string(example.name), title_of(example)});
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
