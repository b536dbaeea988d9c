#include "cli/pipeline/rebake.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/pipeline/cache_settings.hpp"
#include "cli/pipeline/depfile.hpp"
#include "cli/pipeline/job_report.hpp"
#include "cli/pipeline/receipts.hpp"
#include "cli/protect_sources.hpp"
#include "cli/report/formats.hpp"
#include "formats/files.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

std::vector<Job> plan_jobs(Invocation& invocation, std::span<const std::string> operands, const DmapWords& words) {
    std::vector<Job> jobs;
    std::map<fs::path, fs::path> map_of_output;
    for (const MapOperand& map : find_maps(invocation, operands)) {
        const Job& job = jobs.emplace_back(plan_job(invocation, map, words));
        if (const auto [other, is_new] = map_of_output.emplace(identity_of(job.outputs.pointfile()), map.path);
            !is_new) {
            throw UsageError(fmt::format("'{}' and '{}' would both be compiled to '{}'; use --out-dir",
                                         other->second.string(), map.path.string(), job.outputs.names()));
        }
        if (jobs.size() > 1 && job.options.emit_overview) {
            throw UsageError("--overview draws one map, so give only one");
        }
    }
    for (const char* option : {"report", "depfile"}) {
        if (const auto path = invocation.first_settings().value(option)) {
            protect_sources(option, *path);
        }
    }
    return jobs;
}

/// One game, as it is during one round.
class Game {
public:
    Game(const Settings& settings, decl::Diagnostics& diagnostics)
        : settings_(settings), files_(settings.game_folders(), diagnostics), cache_(open_cache(settings)) {}

    [[nodiscard]] const formats::GameFiles& files() const { return files_; }
    [[nodiscard]] Cache* cache() const { return cache_.get(); }

    bool has_kept(const Receipt& receipt, const Job& job) {
        if (!library_) {
            library_ = formats::load_declarations(files_, settings_.dialect(), faults_);
        }
        return is_current(receipt, job, files_, *library_);
    }

    /// Whether has_kept() met a declaration file that cannot be read, which is for a compile to report.
    [[nodiscard]] bool has_faults() const { return !faults_.empty(); }

private:
    const Settings& settings_;
    formats::GameFiles files_;
    std::unique_ptr<Cache> cache_;
    std::optional<decl::Library> library_;
    decl::Diagnostics faults_;
};

class Round {
public:
    Round(Invocation& invocation, bool is_batch, Memory* memory)
        : invocation_(invocation), is_batch_(is_batch), memory_(memory) {
        if (const auto path = invocation.first_settings().value("depfile")) {
            depfile_.emplace(*path);
        }
    }

    void build(const Job& job) {
        try {
            Game& game = game_of(job.settings());
            const Outcome outcome = bring_up_to_date(job, game);
            reports_.push_back(outcome.report);
            if (!outcome.succeeded) {
                failed_.push_back(job.map.path.string());
            }
            if (depfile_) {
                depfile_->add(job, inputs_of(job, outcome.receipt.provenance, game.files()));
            }
            if (memory_ != nullptr) {
                memory_->inputs.merge(inputs_of(job, outcome.receipt.provenance, game.files()));
                memory_->receipts[key_of(job)] = outcome.receipt;
            }
        } catch (const formats::FileError& error) {
            invocation_.report().add_fatal(formats::rules::kFileAccess, error.path().string(), error.what());
            reports_.push_back(report_of_failure(job));
            failed_.push_back(job.map.path.string());
            if (memory_ != nullptr) {
                memory_->inputs.insert({job.map.path, error.path()});
                // So that its recovery is told too.
                memory_->receipts.erase(key_of(job));
            }
        }
    }

    void finish() {
        for (const auto& [settings, game] : games_) {
            close_cache(game.cache(), *settings, invocation_.report());
        }
        if (memory_ != nullptr) {
            memory_->has_news = has_news_;
            if (!has_news_) {
                return;
            }
        }
        const Settings& settings = invocation_.first_settings();
        if (const auto path = settings.value("report")) {
            formats::write_file_atomically(*path, is_batch_
                                                      ? fmt::format("{{\"maps\":[{}]}}\n", fmt::join(reports_, ","))
                                                      : reports_.front() + '\n');
        }
        if (depfile_) {
            depfile_->write();
        }
        if (is_batch_ && is_talkative(settings) && !reports_.empty()) {
            invocation_.add_last_line(
                fmt::format("{}: {} compiled, {} up to date, {} failed{}{}", counted(reports_.size(), "map"),
                            reports_.size() - current_ - failed_.size(), current_, failed_.size(),
                            failed_.empty() ? "" : ": ", printable(fmt::to_string(fmt::join(failed_, ", ")))));
        }
    }

private:
    Game& game_of(const Settings& settings) {
        decl::Diagnostics diagnostics;
        Game& game = games_.try_emplace(&settings, settings, diagnostics).first->second;
        const bool is_sound = report_faults(invocation_.report(), diagnostics, settings, true);
        if (!is_sound || unsound_.contains(&settings)) {
            unsound_.insert(&settings);
            throw formats::FileError(settings.game_folders().back(),
                                     "nothing is compiled until this game's faults are mended");
        }
        return game;
    }

    Outcome as_before(const Job& job, Receipt receipt, bool succeeded, const Game& game) {
        current_ += succeeded ? 1 : 0;
        const bool is_reported = job.settings().value("report").has_value();
        std::string report = is_reported ? report_of_current(job, succeeded, receipt.provenance, game.files()) : "";
        return {succeeded, std::move(receipt), std::move(report)};
    }

    void pass_over(const Job& job, const Receipt& receipt) {
        // Make goes by times, and would ask for them again and again.
        for (const CompileOutputs::File& file : job.outputs.files()) {
            if (std::error_code ignored; !is_batch_ || depfile_) {
                fs::last_write_time(file.path, fs::file_time_type::clock::now(), ignored);
            }
        }
        if (!is_batch_ && is_talkative(job.settings())) {
            invocation_.add_last_line(receipt.summary + ", up to date");
        }
    }

    Outcome bring_up_to_date(const Job& job, Game& game) {
        if (memory_ != nullptr) {
            const auto last = memory_->receipts.find(key_of(job));
            if (last != memory_->receipts.end() && game.has_kept(last->second, job)) {
                return as_before(job, last->second, !last->second.outputs.empty(), game);
            }
        }
        // The report on one map is wanted for its stages.
        const bool may_skip =
            game.cache() != nullptr && !job.options.emit_overview && (is_batch_ || !job.settings().value("report"));
        if (auto receipt = may_skip ? load_receipt(*game.cache(), job) : std::nullopt;
            receipt && game.has_kept(*receipt, job) && !game.has_faults()) {
            const bool succeeded =
                report_faults(invocation_.report(), decl::Diagnostics(receipt->diagnostics), job.settings(), true);
            if (succeeded) {
                pass_over(job, *receipt);
            }
            has_news_ = true;
            return as_before(job, std::move(*receipt), succeeded, game);
        }
        const bool wants_receipt = game.cache() != nullptr || depfile_ || memory_ != nullptr;
        Outcome outcome =
            run_job(invocation_, job, game.files(), game.cache(), wants_receipt ? Wants::receipt : Wants::outputs);
        has_news_ = true;
        if (outcome.succeeded && game.cache() != nullptr) {
            store_receipt(*game.cache(), job, outcome.receipt);
        }
        return outcome;
    }

    Invocation& invocation_;
    bool is_batch_;
    Memory* memory_;
    std::optional<Depfile> depfile_;
    std::map<const Settings*, Game> games_;
    /// Those with a fault of their own that counts as an error, such as a bad archive under --werror.
    std::set<const Settings*> unsound_;
    std::vector<std::string> reports_;
    std::vector<std::string> failed_;
    std::size_t current_ = 0;
    bool has_news_ = false;
};

}  // namespace

void rebake(Invocation& invocation, std::span<const std::string> operands, const DmapWords& words, Memory* memory) {
    const std::vector<Job> jobs = plan_jobs(invocation, operands, words);
    std::error_code ignored;
    const bool is_batch =
        operands.size() > 1 || jobs.size() != 1 ||
        (fs::is_directory(operands.front(), ignored) && jobs.front().map.path != operands.front() + ".map");
    Round round(invocation, is_batch, memory);
    for (const Job& job : jobs) {
        round.build(job);
    }
    round.finish();
}

}  // namespace bspc::cli
