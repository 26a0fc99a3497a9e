// Fits to measurements, for JavaScript: a part of the optimiser's module. fit.d.ts gives its types.

#include "fitting/fit.hpp"

#include <emscripten/bind.h>

#include "guarded.hpp"

namespace pliant::wasm {
namespace {

using emscripten::vecFromJSArray;

template <class Item>
val js_list(const std::vector<Item>& items) {
  return val::array(items.begin(), items.end());
}

val curves_to_js(const std::vector<fitting::Curve>& curves) {
  val list = val::array();
  for (const fitting::Curve& curve : curves) {
    list.call<void>("push", object({{"file", val(curve.file)},
                                    {"settings", val(curve.settings)},
                                    {"name", val(curve.name)},
                                    {"unit", val(curve.unit)},
                                    {"against", val(curve.x_name)},
                                    {"againstUnit", val(curve.x_unit)},
                                    {"x", js_list(curve.x)},
                                    {"measured", js_list(curve.measured)},
                                    {"simulated", js_list(curve.simulated)},
                                    {"rms", val(curve.rms)}}));
  }
  return list;
}

val estimates_to_js(const std::vector<fitting::Estimate>& estimates) {
  val list = val::array();
  for (const fitting::Estimate& own : estimates) {
    list.call<void>("push", object({{"name", val(own.name)}, {"value", val(own.value)}, {"error", val(own.error)}}));
  }
  return list;
}

fitting::Task fit_task(const val& tables, fitting::Texts& warnings) {
  fitting::Task task{.warn = [&warnings](const std::string& warning) { warnings.push_back(warning); }};
  for (const val& table : vecFromJSArray<val>(tables)) {
    task.data.push_back(
        {table["name"].as<std::string>(), table["text"].as<std::string>(), vecFromJSArray<std::string>(table["maps"])});
  }
  return task;
}

val read_tables(const std::string& scene, const val& tables) {
  return guarded([&] {
    fitting::Texts warnings;
    const val curves = curves_to_js(fitting::measured_curves(Scene::parse(scene), fit_task(tables, warnings)));
    return object({{"curves", curves}, {"warnings", js_list(warnings)}});
  });
}

val fit_tables(const std::string& scene, const val& tables, const val& vary, const val& report) {
  return guarded([&] {
    fitting::Texts warnings;
    fitting::Task task = fit_task(tables, warnings);
    for (const std::string& name : vecFromJSArray<std::string>(vary)) task.varied.push_back({name});
    task.progress = [&](const std::vector<fitting::Estimate>& now) { report(estimates_to_js(now)); };
    const fitting::Result result = fitting::fit(Scene::parse(scene), task);
    return object({{"curves", curves_to_js(result.curves)},
                   {"warnings", js_list(warnings)},
                   {"estimates", estimates_to_js(result.estimates)},
                   {"verdict", js_list(result.verdict)}});
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(fit) {
  emscripten::function("readTables", &read_tables);
  emscripten::function("fit", &fit_tables);
}

}  // namespace pliant::wasm
