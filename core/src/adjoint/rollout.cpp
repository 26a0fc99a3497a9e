#include <algorithm>
#include <string>
#include <utility>

#include "adjoint/checkpoints.hpp"
#include "adjoint/losses.hpp"
#include "pliant/gradient.hpp"

namespace pliant {

using namespace core;

namespace {

/// Why a parameter has no derivative; empty if it has one.
std::string refusal(const std::string& name, const ParameterUse& use, double derivative) {
  const std::string start = "parameter " + in_quotes(name) + " has no derivative: ";
  if (!use.whole_in.empty()) return start + "it gives a whole number in " + use.whole_in + ".";
  if (derivative == 0 && !use.stepwise_in.empty()) return start + "it acts only by jumps, in " + use.stepwise_in + ".";
  return is_finite(derivative) ? "" : start + "the slope is infinite here, as that of sqrt(x) is at 0.";
}

/// Whether any signal reads this one of the model's.
bool is_sensed(const Model& model, const Signal& signal) {
  const Signals& signals = model.signals;
  const int channel = signals.channel_of(static_cast<int>(&signal - signals.definitions.begin()));
  return std::find(signals.code.begin(), signals.code.end(), Instruction{Op::channel, channel}) != signals.code.end();
}

Values adjoints_of(const std::vector<Real>& variables, const Adjoints& adjoints) {
  Values values(variables.size());
  for (int i = 0; i < values.size(); ++i) values[i] = adjoints.of(variables[i]);
  return values;
}

/// Notes the derivatives by the commands of the step that `adjoint` has just gone back through.
void note_commands(const Simulation::Impl& run, const StepRecord& record, AdjointStep& adjoint, Gradient& gradient) {
  const Model& model = run.model();
  const Directory& directory = run.scene().directory;
  const auto row_of = [&](const std::string& name, const std::string& key, int size) {
    Gradient::Series& series = gradient.commands[name][key];
    if (series.size() == 0) series.setZero(run.state().counters.steps, size);
    return &series(record.after.step - 1, 0);
  };
  const auto note_channels = [&](const std::string& name, const std::string& key, const Directory::Command& command) {
    if (!record.commands.has_value[command.channel]) return;
    double* row = row_of(name, key, command.size);
    for (int i = 0; i < command.size; ++i) row[i] += adjoint.adjoints().of(adjoint.channels()[command.channel + i]);
  };
  const auto note_nodes = [&](const Layout::Actuator& actuator, const std::string& key, const auto& adjoint_of) {
    double* row = row_of(actuator.name, key, 2 * count_of(actuator.nodes));
    for (const int node : actuator.nodes) {
      const Vec2 slope = adjoint_of(model.bodies[actuator.body].nodes.first + node);
      *row++ += slope.x;
      *row++ += slope.y;
    }
  };

  for (std::size_t a = 0; a < directory.actuators.size(); ++a) {
    const Directory::Actuator& listed = directory.actuators[a];
    const Layout::Actuator& actuator = run.summary().actuators[a];
    for (std::size_t c = 0; c < listed.commands.size(); ++c) {
      note_channels(actuator.name, actuator.commands[c], listed.commands[c]);
    }
    if (listed.drive >= 0 && record.commands.has_targets[listed.drive]) {
      const Range entries = model.drives[listed.drive].points;
      Vectors slopes(model.point_count());
      for (int i = entries.first; i < entries.end(); ++i)
        slopes[model.node_driven_by(i)] = adjoint.target_adjoint(model.driven[i]);
      lump_midsides(model, model.bodies[actuator.body], slopes);
      note_nodes(actuator, "targets", [&](int point) { return slopes[point]; });
    }
    if (listed.forces >= 0 && record.commands.has_forces[listed.forces]) {
      note_nodes(actuator, "forces", [&](int point) { return adjoint.load_adjoint(point) / model.depth; });
    }
  }
  for (int c = 0; c < model.colliders.size(); ++c) {
    note_channels(run.summary().colliders[c].name, "position",
                  {model.drives[directory.collider_drives[c]].translation, 2});
  }
}

}  // namespace

struct Rollout::Impl {
  Impl(const Scene& scene, std::size_t memory) : run(start(scene)), simulation(run), checkpoints(*run, memory) {}

  std::shared_ptr<Simulation::Impl> start(const Scene& scene) {
    const Tape::Recording recording(tape);
    return std::make_shared<Simulation::Impl>(compile(scene, taped), nullptr);
  }

  void expect_undisturbed() const {
    if (checkpoints.matches(*run)) return;
    throw InputError("this rollout's simulation has been stepped, placed or reset directly. Start a new rollout.");
  }

  void step() {
    expect_undisturbed();
    if (const char* reason = run->state().commands.why_no_derivative()) throw InputError(reason);
    checkpoints.step(*run);
    const Flags& stalled = run->state().stalled;
    for (int drive = 0; drive < stalled.size() && obstacle.empty(); ++drive) {
      if (!stalled[drive]) continue;
      obstacle = run->name_of_drive(drive) +
                 " is blocked short of its target at t = " + number_text(simulation.time()) +
                 " s, and where it then stops has no derivative. Move it less far, or drive it by a force or a spring.";
    }
  }

  Gradient gradient(const Loss& loss, const Progress& progress) {
    if (!obstacle.empty()) throw SolveError(obstacle);
    for (const Signal& signal : run->model().signals.definitions) {
      if (signal.kind == Signal::probe_x && is_sensed(run->model(), signal)) expect_derivative(*run, signal.probe);
    }
    Gradient result{loss.value};
    const Tape::Recording recording(tape);
    AdjointStep adjoint(run->model(), taped, tape);
    checkpoints.go_back(*run, [&](const StepRecord& record) {
      const Waypoint& waypoint = record.after;
      if (progress && waypoint.step > 0 && waypoint.ends_step) progress(waypoint.step);
      adjoint.retrace(record);
      if (waypoint.ends_step) loss.seed(adjoint, waypoint.step);
      adjoint.go_back();
      if (waypoint.step > 0) note_commands(*run, record, adjoint, result);
    });
    adjoint.finish();
    note_variables(adjoint.adjoints(), result);
    return result;
  }

  void note_variables(const Adjoints& adjoints, Gradient& result) const {
    const Layout& layout = run->summary();
    for (std::size_t i = 0; i < layout.parameters.size(); ++i) {
      const std::string& name = layout.parameters[i].name;
      const double derivative = adjoints.of(taped.scope.parameters[i]);
      if (std::string why = refusal(name, taped.scope.uses[i], derivative); !why.empty()) {
        result.refused[name] = std::move(why);
      } else {
        result.parameters[name] = derivative;
      }
    }
    for (std::size_t b = 0; b < layout.bodies.size(); ++b) {
      if (layout.bodies[b].kind != "soft") continue;
      result.fill[layout.bodies[b].name] = adjoints_of(taped.maps[b].fills, adjoints);
      result.e_scale[layout.bodies[b].name] = adjoints_of(taped.maps[b].scales, adjoints);
    }
  }

  Tape tape;
  TapedModel taped;
  std::shared_ptr<Simulation::Impl> run;
  Simulation simulation;
  Checkpoints checkpoints;
  std::string obstacle;  ///< why the run has no derivative, if it has none
};

Rollout::Rollout(const Scene& scene, std::size_t memory) : impl_(std::make_unique<Impl>(scene, memory)) {}
Rollout::Rollout(Rollout&&) noexcept = default;
Rollout& Rollout::operator=(Rollout&&) noexcept = default;
Rollout::~Rollout() = default;

Simulation& Rollout::simulation() { return impl_->simulation; }

void Rollout::step() { impl_->step(); }

void Rollout::run() {
  while (impl_->checkpoints.steps() < impl_->run->summary().steps) step();
}

Gradient Rollout::gradient(std::string_view objective, const Progress& progress) {
  impl_->expect_undisturbed();
  return impl_->gradient(loss_of(*impl_->run, impl_->checkpoints, objective), progress);
}

Gradient Rollout::gradient(const Seeds& seeds, const Progress& progress) {
  impl_->expect_undisturbed();
  return impl_->gradient(loss_of(*impl_->run, seeds), progress);
}

}  // namespace pliant
