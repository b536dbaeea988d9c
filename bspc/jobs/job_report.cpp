#include "jobs/job_report.hpp"

#include "decl/text.hpp"
#include "jobs/busy_chunks.hpp"
#include "project/json.hpp"

namespace bspc {
namespace {

Json heading(const Job& job, bool succeeded, bool was_current) {
    return {{"map", decl::to_utf8(job.map.path.string())}, {"succeeded", succeeded}, {"up_to_date", was_current}};
}

Json outputs_of(const CompileRecord& record) {
    Json outputs = Json::array();
    for (const std::string& path : record.outputs) {
        outputs.push_back(decl::to_utf8(path));
    }
    return outputs;
}

/// The sources that were taken from a later game folder in place of an earlier one's.
Json overrides_of(const Job& job, const bmap::Provenance& provenance, const formats::GameFiles& game) {
    Json overrides = Json::array();
    for (const bmap::Provenance::Source& source : provenance.sources) {
        const formats::GameFile* used = game.find(source.path);
        // A map that is named by its path is compiled even where a later folder has another.
        if (used != nullptr && source.path == job.map.name &&
            identity_of(used->location) != identity_of(job.map.path)) {
            continue;
        }
        for (const formats::GameFile& hidden :
             used != nullptr ? game.overridden_by(*used) : std::vector<formats::GameFile>()) {
            if (hidden.layer < used->layer) {
                overrides.push_back({{"name", decl::to_utf8(used->name)},
                                     {"used", decl::to_utf8(used->location.string())},
                                     {"overridden", decl::to_utf8(hidden.location.string())}});
            }
        }
    }
    return overrides;
}

}  // namespace

std::string report_of_compile(const Job& job, const CompileResult& result, double seconds, const CompileRecord& record,
                              const formats::GameFiles& game) {
    Json stages = Json::array();
    for (const StageReport& stage : result.stages) {
        Json counts = Json::object();
        for (const auto& [name, count] : stage.counts) {
            counts[name] = count;
        }
        stages.push_back({{"name", stage.name}, {"seconds", stage.seconds}, {"counts", std::move(counts)}});
    }
    Json report = heading(job, result.succeeded, false);
    report.update({{"seconds", seconds},
                   {"areas", result.areas},
                   {"portals", result.portals},
                   {"triangles", result.triangles},
                   {"chunks", result.chunks},
                   {"instances", result.instances},
                   {"busiest_chunks", to_json(result.busiest_chunks)},
                   {"outputs", outputs_of(record)},
                   {"overrides", overrides_of(job, record.provenance, game)},
                   {"stages", std::move(stages)}});
    return to_text(report);
}

std::string report_of_current(const Job& job, bool succeeded, const CompileRecord& record,
                              const formats::GameFiles& game) {
    Json report = heading(job, succeeded, true);
    report["outputs"] = outputs_of(record);
    report["overrides"] = overrides_of(job, record.provenance, game);
    return to_text(report);
}

std::string report_of_failure(const Job& job) {
    return to_text(heading(job, false, false));
}

}  // namespace bspc
