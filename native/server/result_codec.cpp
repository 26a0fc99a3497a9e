#include "server/result_codec.hpp"

#include <bit>
#include <limits>
#include <utility>

#include "study/result_csv.hpp"

namespace pliant::server {
namespace {

using core::Json;

/// A number that is not finite is stored as null, and is blank in the JSON and the CSV too.
double number_in(const Json& packed) {
  return packed.is_null() ? std::numeric_limits<double>::quiet_NaN() : packed.get<double>();
}

Json pack_source(const study::Source& source) {
  Json parameters = Json::array();
  for (const tables::Parameter& parameter : source.parameters) parameters.push_back({parameter.name, parameter.value});
  Json probes = Json::array();
  for (const Layout::Probe& probe : source.probes) probes.push_back({probe.name, probe.size});
  return {{"name", source.name}, {"parameters", std::move(parameters)}, {"probes", std::move(probes)}};
}

study::Source unpack_source(const Json& packed) {
  study::Source source{packed.at("name").get<std::string>()};
  for (const Json& parameter : packed.at("parameters")) {
    source.parameters.push_back({.name = parameter.at(0).get<std::string>(), .value = number_in(parameter.at(1))});
  }
  for (const Json& probe : packed.at("probes")) {
    source.probes.push_back({.name = probe.at(0).get<std::string>(), .size = probe.at(1).get<int>()});
  }
  return source;
}

study::BatchMetadata unpack_metadata(const Json& packed) {
  std::vector<study::Source> sources;
  for (const Json& source : packed.at("sources")) sources.push_back(unpack_source(source));
  std::vector<tables::Labels> labels;
  for (const Json& column : packed.at("labels")) {
    labels.push_back(
        {column.at("name").get<std::string>(), column.at("cells").get<std::vector<tables::Labels::Cell>>()});
  }
  return {std::move(sources), std::move(labels), packed.at("rows").get<int>(), packed.at("per_row").get<int>()};
}

study::Result unpack_result(const study::BatchMetadata& metadata, const Row& row) {
  const Json packed = Json::parse(row.packed);
  study::Result result;
  packed.at(0).get_to(result.status);
  packed.at(1).get_to(result.steps);
  packed.at(2).get_to(result.unconverged_steps);
  packed.at(3).get_to(result.state_hash);
  for (const Json& value : packed.at(4)) result.probes.push_back(number_in(value));
  for (const tables::Parameter& usual : metadata.source_of(row.design).parameters)
    result.parameters.push_back(usual.value);
  for (const Json& change : packed.at(5)) result.parameters.at(change.at(0).get<int>()) = number_in(change.at(1));
  return result;
}

}  // namespace

struct ResultCodec {
  explicit ResultCodec(const Json& packed)
      : metadata(unpack_metadata(packed)), csv(metadata, packed.at("fingerprint").get<std::string>()) {}

  study::BatchMetadata metadata;
  study::ResultCsv csv;
};

std::string pack_metadata(const study::Plan& plan) {
  Json sources = Json::array();
  for (const study::Source& source : plan.sources()) sources.push_back(pack_source(source));
  Json labels = Json::array();
  for (const tables::Labels& column : plan.labels()) labels.push_back({{"name", column.name}, {"cells", column.cells}});
  return study::line_of({{"fingerprint", plan.fingerprint()},
                         {"rows", plan.rows()},
                         {"per_row", plan.per_row()},
                         {"sources", std::move(sources)},
                         {"labels", std::move(labels)}},
                        /*in_ascii=*/false);
}

Row pack_result(const study::Plan& plan, int design, const study::Result& result) {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };  // −0 is not 0
  const std::vector<tables::Parameter>& usual = plan.source_of(design).parameters;
  Json changes = Json::array();
  for (std::size_t i = 0; i < usual.size(); ++i) {
    if (bits(result.parameters[i]) != bits(usual[i].value)) changes.push_back({i, result.parameters[i]});
  }
  return {design, study::line_of({result.status, result.steps, result.unconverged_steps, result.state_hash,
                                  result.probes, std::move(changes)})};
}

std::shared_ptr<const ResultCodec> CodecCache::of(const Job& job) {
  const std::lock_guard lock(mutex_);
  std::erase_if(in_use_, [](const auto& entry) { return entry.second.expired(); });
  if (auto known = in_use_[job.number].lock()) return latest_ = std::move(known);
  const std::string metadata = store_.metadata(job);
  if (metadata.empty()) throw Error("the job was removed.");
  latest_ = std::make_shared<const ResultCodec>(Json::parse(metadata));
  in_use_[job.number] = latest_;
  return latest_;
}

const ResultCodec& RowWriter::codec() {
  if (!codec_) codec_ = codecs_.of(job_);
  return *codec_;
}

std::string RowWriter::json(const Row& row) {
  if (row.packed.empty()) return row.json;
  const study::BatchMetadata& metadata = codec().metadata;
  return study::line_of(study::json_of(metadata, row.design, unpack_result(metadata, row)));
}

std::string RowWriter::csv(const Row& row) {
  return row.packed.empty() ? row.csv : codec().csv.row(row.design, unpack_result(codec().metadata, row));
}

}  // namespace pliant::server
