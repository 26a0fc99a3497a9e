#include "server/work.hpp"

#include <set>
#include <utility>

#include "model/body_mesh.hpp"
#include "pliant/error.hpp"
#include "scene/document.hpp"
#include "scene/wording.hpp"

namespace pliant::server {
namespace {

/// The size of one sampled design.
struct Sample {
  double elements = 0;
  int steps = 0;
  std::string title;
  std::vector<std::string> warnings;

  [[nodiscard]] double work() const { return elements * steps; }
};

/// Throws InputError.
using Measure = Sample (*)(const Scene&);

Sample as_stated(const Scene& scene) {
  core::TapedModel taped;
  const core::Value root(scene, taped.scope);
  core::check_keys(root);
  core::read_parameters(root, taped.scope);
  core::ModelBuilder builder(root, taped);
  core::read_settings(builder);
  double elements = 0;
  for (const core::Value& body : root["bodies"].entries()) elements += core::count_elements(body);
  // A scene over the format's own limit is invalid, which is the better message.
  return {elements > core::limits::elements ? 0 : elements, builder.layout.steps};
}

Sample as_built(const Scene& scene) {
  Layout layout = core::compile(scene).layout;
  double elements = 0;
  for (const Layout::Body& body : layout.bodies) elements += static_cast<double>(body.triangles.size());
  return {elements, layout.steps, std::move(layout.title), std::move(layout.warnings)};
}

/// The larger of two designs, or the scene as it is if both are invalid.
Sample larger_of(const study::Plan& plan, int first, int last, Measure measure) {
  Sample larger;
  const auto consider = [&](const auto& make_scene) {
    try {
      if (Sample sample = measure(make_scene()); sample.work() > larger.work()) larger = std::move(sample);
    } catch (const InputError&) {
      // Such a design is invalid, and its result will say why.
    }
  };
  for (const int design : std::set{first, last}) consider([&] { return plan.scene_of(design); });
  if (larger.work() == 0) consider([&] { return plan.source_of(first).scene; });
  return larger;
}

Job add_up(const study::Plan& plan, Measure measure, double max_work, std::vector<std::string>& warnings) {
  Job job{.varied = core::Json(plan.varied()).dump(), .size = {plan.size()}};
  const int each = plan.size() / static_cast<int>(plan.sources().size());
  for (int first = 0; first < plan.size(); first += each) {
    const Sample sample = larger_of(plan, first, first + each - 1, measure);
    if (job.title.empty()) job.title = core::printable(sample.title);
    for (const std::string& warning : sample.warnings) warnings.push_back(plan.source_of(first).name + ": " + warning);
    job.size.elements += sample.elements * each / plan.size();
    job.size.work += sample.work() * each;
    if (job.size.work > max_work) {
      throw InputError("this job's work, elements × steps × designs, is at least " + core::number_text(job.size.work) +
                       ", and this server's limit is " + core::number_text(max_work) +
                       ". Take fewer designs, a shorter duration or a coarser mesh.");
    }
  }
  return job;
}

}  // namespace

void check_stated_work(const study::Plan& plan, double max_work) {
  std::vector<std::string> none;
  add_up(plan, as_stated, max_work, none);
}

Job describe(const study::Plan& plan, double max_work, std::vector<std::string>& warnings) {
  return add_up(plan, as_built, max_work, warnings);
}

}  // namespace pliant::server
