#include "cuda/check/scenes.hpp"

#include <algorithm>

namespace pliant::cuda {
namespace {

/// JSON with single quotes, which C++ strings take more kindly.
Scene scene_of(std::string members) {
  std::replace(members.begin(), members.end(), '\'', '"');
  return Scene::parse(R"({"pliant": 2, )" + members + "}");
}

Scene with(Scene scene, std::string_view path, std::string_view text) {
  scene.set(path, text);
  return scene;
}

/// Lanes on threads are slow, so most scenes take each step whole.
Scene in_whole_steps(const std::string& members) { return with(scene_of(members), "integrator", "euler"); }

Scene by_pncg(const std::string& members) {
  return with(with(in_whole_steps(members), "solver.method", "pncg"), "contact.law", "diff2dfem");
}

const char* const impact = R"(
  'duration': '8 ms', 'gravity': [0, -9.81], 'damping': 2, 'materials': {'gel': {'E': '20 kPa'}},
  'contact': {'body_friction': 0.8},
  'bodies': [{'name': 'base', 'material': 'gel',
              'pixels': {'grid': [6, 2], 'size': [0.006, 0.002], 'center': [0.003, 0.001]}},
             {'name': 'top', 'material': 'gel', 'velocity': [0.3, -0.8], 'omega': 20,
              'pixels': {'grid': [3, 2], 'size': [0.003, 0.002], 'center': [0.003, 0.006]}}],
  'colliders': [{'name': 'floor', 'shape': 'ground', 'height': -0.0001}],
  'probes': [{'name': 'rub', 'type': 'contact_force', 'body': 'top', 'part': 'friction'},
             {'name': 'place', 'type': 'position', 'body': 'top'},
             {'name': 'shift', 'type': 'displacement', 'body': 'top'},
             {'name': 'speed', 'type': 'velocity', 'body': 'top'},
             {'name': 'turn', 'type': 'angle', 'body': 'top'},
             {'name': 'patch', 'type': 'contact_length', 'body': 'base'},
             {'name': 'load', 'type': 'collider_force'},
             {'name': 'stress', 'type': 'max_stress', 'body': 'base'},
             {'name': 'strain', 'type': 'max_strain', 'body': 'base'},
             {'name': 'gap', 'type': 'min_gap'},
             {'name': 'energy', 'type': 'energy'}])";

// A rod strikes rough ground end first. Friction then decides the normal force, and the solver makes it lag.
const char* const jam = R"(
  'duration': '2 ms', 'colliders': [{'name': 'floor', 'shape': 'ground', 'height': -0.0035, 'mu': 1}],
  'bodies': [{'name': 'rod', 'velocity': [-0.5, -1], 'pose': {'angle': 0.6},
              'pixels': {'grid': [6, 1], 'size': [0.006, 0.001], 'center': [0, 0]}}])";

const char* const rigid = R"(
  'dt': '10 ms', 'duration': '30 ms', 'gravity': [0, -9.81],
  'bodies': [{'name': 'bone', 'omega': 20, 'regions': [{'elements': {'box': [[0.001, -1], [1, 1]]}, 'rigid': true}],
              'pixels': {'grid': [6, 2], 'size': [0.006, 0.002], 'center': [0, 0]}},
             {'name': 'needle', 'kind': 'rigid', 'omega': 40,
              'pixels': {'grid': [4, 1], 'size': [0.004, 0.001], 'center': [0.02, 0]}}],
  'actuators': [{'name': 'pivot', 'type': 'pin', 'body': 'needle', 'at': [0.02, 0.0005]},
                {'name': 'pole', 'type': 'magnet', 'body': 'needle', 'magnetization': [1e4, 0], 'field': [0, 0.01]},
                {'name': 'strut', 'type': 'spring', 'body': 'bone', 'at': [-0.003, 0], 'to': {'at': [0, 0.01]},
                 'stiffness': 20}],
  'probes': [{'name': 'turn', 'type': 'angle', 'body': 'needle'},
             {'name': 'support', 'type': 'reaction', 'actuator': 'pivot'},
             {'name': 'reach', 'type': 'length', 'actuator': 'strut'},
             {'name': 'pull', 'type': 'tension', 'actuator': 'strut'},
             {'name': 'done', 'type': 'work'},
             {'name': 'twist', 'type': 'torque', 'actuator': 'pole'},
             {'name': 'power', 'type': 'expression', 'expression': 'done / t'}])";

// The wall stalls the hold, while colliders and a kinematic body close in.
const char* const drives = R"(
  'duration': '8 ms',
  'bodies': [{'name': 'arm', 'pixels': {'grid': [8, 2], 'size': [0.008, 0.002], 'center': [0.004, 0.001]}},
             {'name': 'ram', 'kind': 'kinematic',
              'mesh': {'vertices': [[0.0081, 0.001], [0.01, 0], [0.01, 0.002]], 'triangles': [[0, 1, 2]]}}],
  'colliders': [{'name': 'wall', 'shape': 'plane', 'normal': [1, 0], 'origin': [-0.002, 0]},
                {'name': 'peg', 'shape': 'disc', 'radius': 0.001, 'center': [0.005, '0.0035 - 0.06 * t']},
                {'name': 'egg', 'shape': 'ellipse', 'rx': 0.002, 'ry': 0.001, 'center': [0.002, -0.0011]},
                {'name': 'brick', 'shape': 'box', 'rx': 0.001, 'ry': 0.001, 'center': [0.006, -0.0011]},
                {'name': 'wedge', 'shape': 'triangle', 'radius': 0.002, 'corner_radius': 0.0003,
                 'center': [0.001, 0.0036]}],
  'actuators': [{'name': 'grip', 'type': 'hold', 'body': 'arm', 'nodes': {'side': 'left'},
                 'translation': ['-0.5 * t', 0], 'angle': '0.02 * ramp(t, 0, 2 ms)'},
                {'name': 'shove', 'type': 'hold', 'body': 'ram', 'translation': ['-0.26 * t', 0]}],
  'probes': [{'name': 'behind', 'type': 'lag', 'actuator': 'grip'},
             {'name': 'effort', 'type': 'reaction', 'actuator': 'grip'}])";

const char* const actuators = R"(
  'duration': '6 ms', 'parameters': {'effort': 2e6},
  'signals': {'wave': 'sin(300 * t) + cos(t) * exp(-t) + log(2 + t) ^ 1.5 + tan(t) + sqrt(abs(mod(t, 0.003)))'},
  'bodies': [{'name': 'b', 'pixels': {'rows': ['########', '##....##', '########', '########'],
                                      'size': [0.008, 0.004], 'center': [0.004, 0.002]}}],
  'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},
                {'name': 'motor', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.008, 0]], 'eyelets': 5,
                 'stiffness': 1e6, 'reel': '0.1 * t'},
                {'name': 'cord', 'type': 'tendon', 'body': 'b', 'through': [[0, 0.004], [0.008, 0.004]],
                 'tension': {'keyframes': [[0, 0], [0.005, 20]], 'ease': 'smooth'}},
                {'name': 'air', 'type': 'pressure', 'body': 'b', 'pressure': 'effort * t'},
                {'name': 'sea', 'type': 'pressure', 'body': 'b', 'pressure': 500, 'ambient': true},
                {'name': 'muscle', 'type': 'active', 'body': 'b', 'stretch': '1 + 5 * t', 'fiber': 0.3},
                {'name': 'push', 'type': 'force', 'body': 'b', 'nodes': {'side': 'right'}, 'force': [1, 'wave']}],
  'probes': [{'name': 'pull', 'type': 'tension', 'actuator': 'motor'},
             {'name': 'reach', 'type': 'length', 'actuator': 'motor'},
             {'name': 'room', 'type': 'chamber_area', 'actuator': 'air'}])";

// Two rollers share a corner, a hold lets go and takes hold again, and two cables with friction turn back.
const char* const cables = R"(
  'duration': '8 ms', 'integrator': 'bdf2',
  'bodies': [{'name': 'b', 'pixels': {'grid': [4, 2], 'size': [0.004, 0.002], 'center': [0.002, 0]}}],
  'actuators': [{'name': 'wall', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}, 'along': [1, 0]},
                {'name': 'floor', 'type': 'hold', 'body': 'b', 'nodes': {'indices': [0]}, 'along': [0, 1]},
                {'name': 'finger', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'right'}, 'active': 'abs(t - 0.004) / 0.002'},
                {'name': 'cable', 'type': 'tendon', 'body': 'b', 'through': [[0, 0.001], [0.002, 0.0005], [0.004, 0.001]],
                 'mu': 0.3, 'tension': '40 * sin(350 * t)'},
                {'name': 'motor', 'type': 'tendon', 'body': 'b', 'through': [[0, -0.001], [0.002, 0], [0.004, -0.001]],
                 'mu': 0.3, 'stiffness': 1e6, 'reel': '1e-4 * sin(350 * t)'}],
  'probes': [{'name': 'far', 'type': 'end_tension', 'actuator': 'motor'}, {'name': 'work', 'type': 'work'},
             {'name': 'force', 'type': 'reaction', 'actuator': 'wall'}])";

// A can with cords fills through a valve.
const char* const round_can = R"(
  'duration': '4 ms', 'integrator': 'bdf2', 'plane': 'axisymmetric',
  'materials': {'m': {'model': 'gent', 'shear_modulus': 1e5, 'Jm': 20, 'nu': 0.45, 'viscosity': 5, 'fibers': [{'angle': 1, 'E': 1e6}]}},
  'bodies': [{'name': 'b', 'material': 'm', 'pixels': {'rows': ['##', '.#', '##'], 'size': [0.004, 0.006], 'center': [0.002, 0]}}],
  'actuators': [{'name': 'air', 'type': 'pressure', 'body': 'b', 'gas': {'supply': 1e4, 'resistance': 1e10}}],
  'probes': [{'name': 'room', 'type': 'chamber_volume', 'actuator': 'air'}])";

// A sheet with scales slides along the bed of shallow water.
const char* const water = R"(
  'duration': '4 ms', 'integrator': 'bdf2', 'plane': 'stress', 'gravity': [0, -9.81], 'fluid': {'level': 0.0015},
  'materials': {'m': {'model': 'ogden', 'moduli': [1e5], 'exponents': [3], 'density': 2000}},
  'bodies': [{'name': 'b', 'material': 'm', 'velocity': [0.05, 0], 'directional_friction': {'along': [1, 0], 'forward': 0.3},
              'pixels': {'grid': [3, 2], 'size': [0.003, 0.002], 'center': [0, 0.001]}}],
  'colliders': [{'name': 'bed', 'shape': 'ground'}],
  'probes': [{'name': 'speed', 'type': 'velocity', 'body': 'b'}])";

// At so long a step a free body's inertia is lost in a factor of floats.
const char* const drift = R"(
  'dt': 1, 'duration': 2, 'gravity': [0, -0.001],
  'bodies': [{'name': 'b', 'pixels': {'grid': [3, 3], 'size': [0.003, 0.003], 'center': [0, 0]}}])";

// Its Hessian is indefinite.
const char* const buckling = R"(
  'dt': '50 ms', 'duration': '100 ms',
  'bodies': [{'name': 'b', 'pixels': {'grid': [12, 1], 'size': [0.012, 0.001], 'center': [0, 0]}}],
  'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},
                {'name': 'push', 'type': 'force', 'body': 'b', 'nodes': {'side': 'right'}, 'force': [-12, 0.01]}])";

// A perfect column, and a free block. A moving one gets an imperfection, and a static one creeps to rest.
const char* const column = R"(
  'dt': '2 ms', 'duration': '4 ms', 'solver': {'step_error': 0.001},
  'bodies': [{'name': 'b', 'pixels': {'grid': [1, 12], 'size': [0.001, 0.012], 'center': [0, 0]}},
             {'name': 'free', 'pixels': {'grid': [2, 1], 'size': [0.002, 0.001], 'center': [0.01, 0]}}],
  'actuators': [{'name': 'foot', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'bottom'}},
                {'name': 'head', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'top'}, 'translation': [0, '-0.15 * t']},
                {'name': 'muscle', 'type': 'active', 'body': 'free', 'stretch': '1 + 10 * t'}])";

const char* const lab = R"(
  'duration': '6 ms', 'integrator': 'bdf2', 'plane': 'stress', 'depth': 0.01, 'gravity': [0, -9.81],
  'states': {'sum': {'rate': 'tip.y'}},
  'materials': {'rubber': {'model': 'mooney_rivlin', 'C': [4e4, 1e4], 'viscosity': 20}},
  'bodies': [{'name': 'b', 'material': 'rubber', 'order': 2,
              'pixels': {'rows': ['###', '#.#', '###'], 'size': [0.003, 0.003], 'center': [0.0015, 0]}},
             {'name': 'c', 'kind': 'rigid', 'pixels': {'grid': [2, 1], 'size': [0.002, 0.001], 'center': [0.004, 0]}}],
  'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},
                {'name': 'syringe', 'type': 'pressure', 'body': 'b', 'area': '1e-6 * (1 + 20 * t)'},
                {'name': 'hinge', 'type': 'joint', 'body': 'c', 'to': {'body': 'b'}, 'at': [0.003, 0], 'angle': '10 * t + sum'}],
  'probes': [{'name': 'tip', 'type': 'displacement', 'body': 'c'}, {'name': 'p', 'type': 'pressure', 'actuator': 'syringe'},
             {'name': 'strain', 'type': 'max_strain', 'body': 'b'}])";

}  // namespace

std::vector<NamedScene> feature_scenes() {
  const auto in_few_substeps = [](const char* members) { return with(scene_of(members), "solver.step_error", "0.01"); };
  return {{"impact", in_whole_steps(impact)},
          {"impact, in sub-steps", in_few_substeps(impact)},
          {"impact, node contact", with(in_whole_steps(impact), "contact.bodies", "node")},
          {"jam", in_whole_steps(jam)},
          {"jam, steeper", with(in_whole_steps(jam), "bodies[0].pose.angle", "0.61")},
          {"rigid", in_whole_steps(rigid)},
          {"drives", in_whole_steps(drives)},
          {"actuators", in_whole_steps(actuators)},
          {"actuators, in sub-steps", with(scene_of(actuators), "solver.step_error", "0.0005")},
          {"actuators, newton", with(in_whole_steps(actuators), "solver.method", "newton")},
          {"actuators, pncg", with(in_whole_steps(actuators), "solver.method", "pncg")},
          {"actuators, single", with(in_whole_steps(actuators), "solver.precision", "single")},
          {"impact, pncg", with(by_pncg(impact), "solver.max_iterations", "100")},
          {"rigid, pncg", by_pncg(rigid)},
          {"drives, pncg", by_pncg(drives)},
          {"lab", scene_of(lab)},
          {"lab, static in plane strain", with(with(scene_of(lab), "integrator", "static"), "plane", "strain")},
          {"cables", scene_of(cables)},
          {"round", scene_of(round_can)},
          {"water", scene_of(water)},
          {"drift", in_whole_steps(drift)},
          {"buckling", in_whole_steps(buckling)},
          {"column", scene_of(column)},
          {"column, static", with(scene_of(column), "integrator", "static")}};
}

Scene feature(const std::string& name) {
  const std::vector<NamedScene> scenes = feature_scenes();
  return std::find_if(scenes.begin(), scenes.end(), [&](const NamedScene& s) { return s.name == name; })->scene;
}

}  // namespace pliant::cuda
