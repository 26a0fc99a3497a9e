#include "recorder.hpp"

#include "failure.hpp"
#include "files/file.hpp"
#include "outputs.hpp"
#include "saving.hpp"
#include "terminal.hpp"

namespace pliant::cli {

Recorder::Recorder(const Options& options, const Simulation& simulation)
    : trace_(simulation.layout()), every_(options.files.every.value_or((simulation.layout().steps + 99) / 100)) {
  const FileOptions& files = options.files;
  if ((files.csv || files.vtk) && options.backend == "cuda") {
    throw InputError("--csv and --vtk read each step, which needs --backend cpu. Its results are the same.");
  }
  if (files.csv && core::extension_of(*files.csv) == ".json" && holds_anything(*files.csv)) {
    throw InputError("--csv " + *files.csv + ": this would replace a JSON file by a table. Name a .csv file.");
  }
  if (files.csv) csv_ = output_file("--csv", *files.csv);
  if (files.csv && trace_.columns.empty())
    tell("warning", "the scene has no probes, so --csv will hold only the times.");
  if (files.vtk) blaming("--vtk " + *files.vtk, [&] { vtk_.emplace(*files.vtk); });
  record_step(simulation);
}

void Recorder::record_step(const Simulation& simulation) {
  if (csv_) trace_.record(simulation);
  if (vtk_ && simulation.statistics().steps % every_ == 0) vtk_->record(simulation);
}

void Recorder::finish(const Simulation& simulation) {
  if (csv_) csv_->write(trace_.to_csv());
  if (!vtk_) return;
  vtk_->record(simulation);
  vtk_->commit();
}

}  // namespace pliant::cli
