#include "arguments.hpp"
#include "render/figure.hpp"

namespace pliant::cli {
namespace {

constexpr auto import_help = R"(Examples:
  pliant import finger.png --width 80mm -o finger.json
  pliant import gripper.msh --scale 1mm -o gripper.json

A mask is .png, .npy, .csv or .txt. A mesh is .msh (Gmsh), .obj, or .node with .ele (Triangle).
The scene names the file, and so follows it when it changes.)";

constexpr auto pack_help = R"(Examples:
  pliant pack finger.json -o to_share.json
  pliant pack pneunet --mesh > as_triangles.json)";

constexpr auto outline_help = R"(Examples:
  pliant outline pneunet -o cut.svg
  pliant outline soft_arm --body arm --depth 15mm -o print.stl)";

constexpr auto render_help = R"(Examples:
  pliant render pneunet -o pneunet.gif
  pliant render pneunet --time 0 --time 0.25 --time 0.54 --plot curl --width 170mm -o figure.pdf
  pliant render tendon_beam --sweep T=20:80:4 --field signed_strain --limits=-5%:5% -o sweep.svg
  pliant render crawler --hide scene -o probes.png)";

constexpr auto modes_help = R"(Examples:
  pliant modes ringing_beam -n 3 -o modes.png
  pliant modes pneunet_coarse --set P=10kPa -o swinging.gif
  pliant modes column -n 2 --buckling --json

The scene runs to its end, and the modes are about that state. A load factor multiplies all of its loads.)";

void add_scene_output(CLI::App& command, Options& options) {
  add_value(command, "-o,--out", "FILE.json", options.out, "The scene to write (default: the standard output)");
  command.add_flag("--overwrite", options.overwrite, "Replace it if it exists");
}

void add_colour_options(CLI::App& command, FileOptions& files) {
  command.option_defaults()->group("Colours");
  CLI::Option* field = add_value(command, "--field", "NAME", files.field,
                                 "stress (default), strain, signed_stress, signed_strain, contact_pressure, fill, "
                                 "E_scale or material");
  add_value(command, "--values", "FILE", files.values, "A number for each element, from .npy, .csv or .txt")
      ->excludes(field);
  add_value(command, "--label", "TEXT", files.label, "What the colour bar says");
  add_value(command, "--map", "NAME", files.map, "viridis, coolwarm, magma, grey or jet");
  add_value(command, "--limits", "LOW:HIGH", files.limits, "The ends of the scale, as in 0:200kPa");
  command.add_flag("--dark", files.dark, "On the playground's dark background");
}

void add_content_options(CLI::App& command, FileOptions& files) {
  command.option_defaults()->group("Contents");
  add_values(command, "--time", "TIME", files.times, "The moment to show (repeatable: a panel each; default: the end)");
  add_values(command, "--plot", "Y[:X]", files.plots,
             "Plot a probe, a signal or a state, a part such as tip.y, or all; against time, or X (repeatable)");
  add_value(command, "--title", "TEXT", files.title, "In place of the scene's");
  add_values(command, "--caption", "TEXT", files.captions, "Over a design's panel (one for each design)");
  command.add_flag("--mesh", files.mesh, "Show the elements");
  command.add_flag("--rest", files.rest, "Show the rest shape behind");
  command.add_flag("--forces", files.forces, "Show contact forces");
  add_values(command, "--hide", "PART,...", files.hidden,
             "title, time, legend, actuators, or scene to leave only plots")
      ->delimiter(',')
      ->check(CLI::IsMember({"title", "time", "legend", "actuators", "scene"}));
}

void add_page_options(CLI::App& command, FileOptions& files) {
  add_value(command, "--width", "SIZE", files.width, "In pixels, as in 800, or on paper, as in 85mm");
  add_value(command, "--height", "SIZE", files.height, "Likewise (default: what the panels need)");
  add_value(command, "--dpi", "N", files.dpi, "Of a PNG or a GIF, whose text is 9 points high")
      ->check(CLI::Range(24, 1200));
  add_value(command, "--columns", "N", files.columns, "Of panels")->check(CLI::Range(1, render::max_panels));
}

void add_size_options(CLI::App& command, FileOptions& files) {
  command.option_defaults()->group("Size");
  add_value(command, "--bounds", "X0:Y0:X1:Y1", files.bounds,
            "The part of the plane to show (default: all that moves)");
  add_page_options(command, files);
  add_value(command, "--frames", "N", files.frames, "The most in a GIF (default: 60)")->check(CLI::Range(2, 2000));
  add_value(command, "--fps", "N", files.fps, "A GIF's frames a second (default: 20)")->check(CLI::Range(1, 50));
  add_value(command, "--colours,--colors", "N", files.colours,
            "The most in a GIF; fewer make it smaller (default: 255)")
      ->check(CLI::Range(4, 255));
}

}  // namespace

void add_recording_options(CLI::App& run, Options& options) {
  FileOptions& files = options.files;
  add_value(run, "--csv", "FILE", files.csv, "Save every probe at every step");
  CLI::Option* vtk = add_value(run, "--vtk", "DIR", files.vtk, "Save the motion for ParaView, which opens DIR/run.pvd");
  add_value(run, "--every", "N", files.every, "Steps between the states of --vtk (default: about 100 states in all)")
      ->needs(vtk)
      ->check(CLI::Range(1, 1'000'000'000));
}

void add_import_options(CLI::App& command, Options& options) {
  FileOptions& files = options.files;
  command.footer(import_help)->option_defaults()->take_last();
  command.add_option("FILE", options.scene, "A mask or a mesh")
      ->type_name("")
      ->required()
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  add_scene_output(command, options);
  CLI::Option* width = add_value(command, "--width", "LENGTH", files.width,
                                 "Of the body, without margins (default: 100mm for a mask's longer side)");
  add_value(command, "--scale", "LENGTH", files.scale, "One unit of the mesh, or one pixel of the mask, as in 1mm")
      ->excludes(width);
  add_value(command, "--columns", "N", files.columns, "Resample a mask (default: few enough to run quickly)")
      ->check(CLI::Range(1, 2'000'000));
  add_value(command, "--threshold", "SHARE", files.threshold, "How dark or opaque material is (default: 0.5)");
  command.add_flag("--invert", files.invert, "The design is light on dark");
  command.add_flag("--fill-outlines", files.fill_outlines, "The design is a line drawing");
}

void add_pack_options(CLI::App& command, Options& options) {
  command.footer(pack_help);
  add_scene_output(command, options);
  command.add_flag("--mesh", options.files.mesh, "Turn pixels into meshes that run to the same bits");
}

void add_outline_options(CLI::App& command, Options& options) {
  command.footer(outline_help);
  add_value(command, "-o,--out", "FILE", options.out, "An .svg to cut, or an .stl to print")->required();
  add_value(command, "--depth", "LENGTH", options.files.depth,
            "Of the .stl (default: the scene's depth, or else 10mm)");
  add_values(command, "--body", "NAME", options.files.bodies, "Only this body (repeatable)");
}

void add_modes_options(CLI::App& command, Options& options) {
  FileOptions& files = options.files;
  command.footer(modes_help);
  add_value(command, "-n,--count", "N", options.modes.count, "How many, from the lowest (default: 6)");
  command.add_flag("--buckling", options.modes.buckling, "Find load factors in place of frequencies");
  command.add_flag("--shapes", options.modes.shapes, "Put each node's motion into the JSON")
      ->needs("--json")
      ->option_text(" ");
  command.option_defaults()->group("Figure");
  add_value(command, "-o,--out", "FILE", options.out, "Draw the shapes: a .png, .svg, .pdf or animated .gif");
  add_value(command, "--title", "TEXT", files.title, "In place of the scene's");
  command.add_flag("--mesh", files.mesh, "Show the elements");
  command.add_flag("--dark", files.dark, "On the playground's dark background");
  add_page_options(command, files);
}

void add_render_options(CLI::App& command, Options& options) {
  command.footer(render_help);
  command.add_option("SCENE", options.scenes, "Scene files, folders of them, or examples")
      ->type_name("")
      ->required()
      ->take_all();
  add_value(command, "-o,--out", "FILE", options.out, "A .png, .svg, .pdf or animated .gif")->required();
  add_values(command, "--sweep", "NAME=FROM:TO:COUNT", options.sweeps, "A panel for each value (repeatable: a grid)");
  add_value(command, "--table", "FILE.csv", options.table, "A panel for each row of parameters");
  add_colour_options(command, options.files);
  add_content_options(command, options.files);
  add_size_options(command, options.files);
}

}  // namespace pliant::cli
