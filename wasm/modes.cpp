// Modes of vibration and of buckling, for JavaScript. They are a part of the optimiser's module.

#include <emscripten/bind.h>

#include <string>

#include "guarded.hpp"
#include "modes/count.hpp"
#include "modes/swing.hpp"

namespace pliant::wasm {
namespace {

val modes_of(const std::string& scene, int count, bool buckling) {
  return guarded([&] {
    Simulation simulation(Scene::parse(scene));
    core::checked_mode_count(simulation, count);
    simulation.run();
    const Modes found = (buckling ? buckling_modes : vibration_modes)(simulation, count);
    picture::Swing swing(simulation, found);
    val list = val::array();
    for (const Mode& mode : found.modes) {
      val extremes = val::array();
      for (const double phase : {1.0, -1.0}) extremes.call<void>("push", to_js(swing.at(mode, phase)));
      list.call<void>("push", object({{"frequency", val(mode.frequency)},
                                      {"growthRate", val(mode.growth_rate)},
                                      {"rigid", val(mode.rigid)},
                                      {"loadFactor", val(mode.load_factor)},
                                      {"extremes", extremes}}));
    }
    return object({{"modes", list},
                   {"warnings", val::array(found.warnings.begin(), found.warnings.end())},
                   {"layout", to_js(swing.layout())},
                   {"skins", skins_of(simulation)}});
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(modes) { emscripten::function("modes", &modes_of); }

}  // namespace pliant::wasm
