#include "fit_outputs.hpp"

#include <algorithm>
#include <iostream>

#include "files/file.hpp"
#include "render/formats.hpp"
#include "saving.hpp"
#include "scene/wording.hpp"
#include "terminal.hpp"

namespace pliant::cli {

FitOutputs::FitOutputs(const Options& options) : options_(options) {
  const core::Words known = {".json", ".png", ".svg", ".pdf"};
  for (const std::string& name : options.fit.outputs) {
    if (std::ranges::count(known, core::extension_of(name)) == 0) {
      throw InputError("--out " + name + ": the name chooses the format, so end it in " + core::list_text(known) + ".");
    }
    if (!options.overwrite && is_nonempty_file(name)) {
      throw InputError("--out " + name + ": the file exists. Add --overwrite to replace it.");
    }
    files_.push_back(output_file("--out", name));
  }
}

void FitOutputs::write(const std::string& json, const std::function<render::Drawing()>& draw) const {
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const std::string& name = options_.fit.outputs[i];
    const std::string extension = core::extension_of(name);
    files_[i].write(extension == ".json"  ? json
                    : extension == ".png" ? render::to_png(draw(), /*zoom=*/2)
                    : extension == ".svg" ? render::to_svg(draw())
                                          : render::to_pdf(draw()));
    if (!options_.json) std::cout << "Wrote " << printable(name) << ".\n";
  }
}

}  // namespace pliant::cli
