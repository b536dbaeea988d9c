#include "jobs/build.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/depfile.hpp"
#include "jobs/engine_files.hpp"
#include "jobs/job_report.hpp"
#include "jobs/pointfiles.hpp"
#include "jobs/records.hpp"
#include "platform/files.hpp"
#include "project/user_cache.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// Every file that a job writes, pointfiles aside. The first job of a build stands for the report and the depfile.
std::vector<std::pair<OutputKind, fs::path>> outputs_of(const Job& job, bool is_first) {
    std::vector<std::pair<OutputKind, fs::path>> outputs;
    for (const CompileOutputs::File& file : job.outputs.files()) {
        outputs.emplace_back(file.kind, file.path);
    }
    if (job.options.emit_aas) {
        // This stands for all the sizes, which only the compile finds out.
        outputs.emplace_back(OutputKind::aas, job.outputs.named(".aas"));
    }
    const Settings& settings = job.settings();
    for (const auto& [kind, path] : {std::pair{OutputKind::overview, settings.overview},
                                     {OutputKind::report, settings.report},
                                     {OutputKind::depfile, settings.depfile}}) {
        if (path && is_first) {
            outputs.emplace_back(kind, *path);
        }
    }
    return outputs;
}

std::vector<Job> plan_jobs(Workspace& workspace, const BuildRequest& request) {
    std::vector<Job> jobs;
    std::map<fs::path, fs::path> map_of_output;
    for (const MapOperand& map : find_maps(workspace, request.operands)) {
        const Job& job = jobs.emplace_back(plan_job(map, request.words, workspace.given()));
        if (jobs.size() > 1 && job.options.emit_overview) {
            throw UsageError("--overview draws one map, so give only one");
        }
        for (const fs::path& path : job.outputs.aas_files_on_disk()) {
            guard_output(OutputKind::aas, path, job.settings());
        }
        for (const auto& [kind, path] : outputs_of(job, jobs.size() == 1)) {
            guard_output(kind, path, job.settings());
            refuse_to_hide_a_map(path, job.settings());
            const auto [other, is_new] =
                map_of_output.emplace(identity_of(path.parent_path()) / path.filename(), map.path);
            if (!is_new && !formats::is_stream(path)) {
                throw UsageError(other->second == map.path
                                     ? fmt::format("two outputs are named '{}'", path.string())
                                     : fmt::format("'{}' and '{}' would both be compiled to '{}'; use --out-dir",
                                                   other->second.string(), map.path.string(), path.string()));
            }
        }
    }
    return jobs;
}

/// One game, as it is during one build.
struct OpenGame {
    formats::GameFiles files;
    std::unique_ptr<Cache> cache;
    /// False where it has a fault of its own that counts as an error, such as a bad archive under --werror.
    bool is_sound = false;
    /// Null until a map needs it.
    std::unique_ptr<LoadedGame> loaded;

    LoadedGame& load(const Job& job) {
        if (loaded == nullptr) {
            loaded = std::make_unique<LoadedGame>(files, job.settings());
        }
        return *loaded;
    }

    bool is_up_to_date(const CompileRecord& record, const Job& job) {
        return is_current(record, job, files, load(job).ledger.library());
    }
};

class Builder {
public:
    Builder(Workspace& workspace, const Settings& settings, bool is_batch, WatchState* watch)
        : workspace_(workspace), settings_(settings), result_{.is_batch = is_batch}, watch_(watch) {
        if (settings.depfile) {
            depfile_.emplace(*settings.depfile);
        }
    }

    void build(const Job& job) {
        BuiltMap& built = result_.maps.emplace_back(BuiltMap{.map = job.map, .settings = &job.settings()});
        JobResult outcome{.report = report_of_failure(job)};
        std::set<fs::path> inputs{job.map.path};
        try {
            if (workspace_.has_base_game(job.settings())) {
                OpenGame& game = game_of(job.settings());
                outcome = bring_up_to_date(job, game, built);
                if (depfile_ || watch_ != nullptr) {
                    inputs = inputs_of(job, outcome.record.provenance, game.files);
                }
            }
        } catch (const formats::FileError& error) {
            workspace_.report().add_fatal(error);
            inputs.insert(error.path());
        }
        built.state = outcome.succeeded ? built.state : BuiltMap::State::failed;
        built.summary = outcome.record.summary;
        built.seconds = outcome.seconds;
        if (job.words.verbose) {
            built.stages = std::move(outcome.stages);
        }
        reports_.push_back(std::move(outcome.report));
        if (depfile_) {
            const std::vector<std::string>& written = outcome.record.outputs;
            depfile_->add(outcome.record.succeeded ? std::vector<fs::path>(written.begin(), written.end())
                                                   : job.outputs.expected(),
                          inputs);
        }
        if (watch_ != nullptr) {
            watch_->inputs.merge(inputs);
            watch_->lacks_light = watch_->lacks_light || outcome.record.lacks_light;
            if (!job.settings().mission_without_base) {
                watch_->without_base_game.erase(job.map.path);
            } else if (watch_->without_base_game.insert(job.map.path).second) {
                result_.has_news = true;
            }
            // With no record, the map is tried again in the next build, and its recovery is told.
            watch_->records.erase(key_of(job));
            if (!outcome.record.provenance.sources.empty()) {
                watch_->records.emplace(key_of(job), std::move(outcome.record));
            }
        }
    }

    BuildResult finish() {
        Report& report = workspace_.report();
        for (const auto& [settings, game] : games_) {
            close_cache(game.cache.get(), *settings, report);
        }
        result_.has_news = result_.has_news || watch_ == nullptr;
        if (!result_.has_news) {
            return result_;
        }
        workspace_.report_refused_links();
        try {
            if (settings_.report) {
                formats::write_file_atomically(
                    *settings_.report, result_.is_batch ? fmt::format("{{\"maps\":[{}]}}\n", fmt::join(reports_, ","))
                                                        : reports_.front() + '\n');
            }
            if (depfile_) {
                const bool has_failed = std::ranges::count(result_.maps, BuiltMap::State::failed, &BuiltMap::state) > 0;
                report.add(depfile_->write(has_failed), settings_);
            }
        } catch (const formats::FileError& error) {
            report.add_fatal(error);
        }
        return result_;
    }

private:
    OpenGame& game_of(const Settings& settings) {
        auto known = games_.find(&settings);
        if (known == games_.end()) {
            const Game& game = workspace_.game(settings);
            workspace_.report().add(settings.ignored_lines, settings);
            const bool is_sound = workspace_.report().add(game.faults, settings);
            known = games_.emplace(&settings, OpenGame{game.files, open_cache(settings), is_sound}).first;
        }
        if (!known->second.is_sound) {
            throw formats::FileError(settings.game_folders.back(),
                                     "nothing is compiled until this game's faults are mended");
        }
        return known->second;
    }

    static JobResult unchanged(const Job& job, CompileRecord record, bool succeeded, const OpenGame& game) {
        std::string report = job.settings().report ? report_of_current(job, succeeded, record, game.files) : "";
        return {succeeded, std::move(record), std::move(report)};
    }

    /// Repeats what the last compile said, if its outputs are still good.
    std::optional<JobResult> skip(const Job& job, OpenGame& game) {
        // The report on one map is wanted for its stages.
        if (game.cache == nullptr || job.options.emit_overview || job.words.verbose ||
            (!result_.is_batch && job.settings().report)) {
            return std::nullopt;
        }
        std::optional<CompileRecord> record = load_record(*game.cache, job);
        if (!record || !game.is_up_to_date(*record, job) || !game.load(job).unreadable.empty()) {
            return std::nullopt;
        }
        const bool succeeded = workspace_.report().add(decl::Diagnostics(record->diagnostics), job.settings());
        // Make goes by times, and would ask for them again and again.
        for (const std::string& file : record->outputs) {
            if (succeeded && !result_.is_batch) {
                platform::set_write_time(file, fs::file_time_type::clock::now());
            }
        }
        return unchanged(job, std::move(*record), succeeded, game);
    }

    JobResult bring_up_to_date(const Job& job, OpenGame& game, BuiltMap& built) {
        built.state = BuiltMap::State::up_to_date;
        if (watch_ != nullptr) {
            const auto last = watch_->records.find(key_of(job));
            if (last != watch_->records.end() && !(last->second.lacks_light && watch_->keeps_baking) &&
                game.is_up_to_date(last->second, job)) {
                return unchanged(job, last->second, last->second.succeeded, game);
            }
        }
        for (const auto& [kind, path] : outputs_of(job, true)) {
            formats::remove_temporaries_of(path);
        }
        job.outputs.remove_temporary_aas_files();
        remove_temporary_pointfiles(job.outputs.pointfile(), job.map.path);
        std::optional<JobResult> outcome = skip(job, game);
        if (!outcome) {
            const bool needs_hashes = game.cache != nullptr || depfile_ || watch_ != nullptr;
            outcome = run_job(job, game.load(job), game.cache.get(), needs_hashes, workspace_.report());
            built.state = BuiltMap::State::compiled;
            if (outcome->succeeded && game.cache != nullptr && !outcome->record.lacks_light) {
                store_record(*game.cache, job, outcome->record);
            }
        }
        if (outcome->succeeded && job.is_for_engine()) {
            const bool is_new = built.state == BuiltMap::State::compiled;
            workspace_.report().add(update_engine_files(job, game.files, outcome->record, is_new), job.settings());
        }
        result_.has_news = true;
        return std::move(*outcome);
    }

    Workspace& workspace_;
    /// The first map's, which name the report and the depfile.
    const Settings& settings_;
    BuildResult result_;
    WatchState* watch_;
    std::optional<Depfile> depfile_;
    std::map<const Settings*, OpenGame> games_;
    std::vector<std::string> reports_;
};

}  // namespace

BuildResult build(Workspace& workspace, const BuildRequest& request, WatchState* watch) {
    std::vector<Job> jobs = plan_jobs(workspace, request);
    if (jobs.empty()) {
        workspace.report_refused_links();
        return {};
    }
    const std::string& first = request.operands.front();
    std::error_code ignored;
    const bool is_batch = request.operands.size() > 1 || jobs.size() > 1 ||
                          (fs::is_directory(first, ignored) && jobs.front().map.path != first + ".map");
    Builder builder(workspace, jobs.front().settings(), is_batch, watch);
    for (Job& job : jobs) {
        if (request.on_stage) {
            job.options.on_stage = [&](std::string_view stage) { request.on_stage(job, stage); };
        }
        job.options.on_baking = [&, shown = -1](double share) mutable {
            if (const auto percent = static_cast<int>(100 * share);
                request.on_stage && std::exchange(shown, percent) != percent) {
                request.on_stage(job, fmt::format("light, {}%", percent));
            }
            return watch == nullptr || (watch->keeps_baking && watch->keeps_baking(share));
        };
        builder.build(job);
    }
    return builder.finish();
}

}  // namespace bspc
