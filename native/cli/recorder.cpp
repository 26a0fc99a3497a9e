#include "recorder.hpp"

#include "failure.hpp"
#include "files/file.hpp"
#include "outputs.hpp"
#include "saving.hpp"
#include "terminal.hpp"

namespace pliant::cli {

Recorder::Recorder(const Options& options, const Simulation& simulation)
    : series_(simulation.layout()), every_(options.files.every.value_or((simulation.layout().steps + 99) / 100)) {
  const FileOptions& files = options.files;
  if ((files.csv || files.vtk) && options.backend == "cuda") {
    throw InputError("--csv and --vtk read each step, which needs --backend cpu. Its results are the same.");
  }
  if (files.csv && core::extension_of(*files.csv) == ".json" && is_nonempty_file(*files.csv)) {
    throw InputError("--csv " + *files.csv + ": this would replace a JSON file by a table. Name a .csv file.");
  }
  if (files.csv) csv_ = output_file("--csv", *files.csv);
  if (files.csv && series_.columns.empty())
    log("warning", "the scene has no probes, so --csv will hold only the times.");
  if (files.vtk) in_context("--vtk " + *files.vtk, [&] { vtk_.emplace(*files.vtk); });
  record_step(simulation);
}

void Recorder::record_step(const Simulation& simulation) {
  if (csv_) series_.record(simulation);
  if (vtk_ && simulation.statistics().steps % every_ == 0) vtk_->record(simulation);
}

void Recorder::finish(const Simulation& simulation) {
  if (csv_) csv_->write(series_.to_csv());
  if (!vtk_) return;
  vtk_->record(simulation);
  vtk_->commit();
}

}  // namespace pliant::cli
