#include "lsp/live_game.hpp"

#include <algorithm>

#include "decl/text.hpp"
#include "project/checks/base_game.hpp"
#include "project/declaration_inputs.hpp"
#include "project/rules.hpp"

namespace bspc::lsp {
namespace {

bool is_declaration_folder(const Path& path) {
    std::error_code ignored;
    const std::string name = decl::to_lower(path.filename().string());
    return std::ranges::count(decl::declaration_folders(), name, &decl::DeclFolder::name) > 0 &&
           std::filesystem::is_directory(path, ignored);
}

}  // namespace

bool looks_like_a_game(const Path& folder) {
    return std::ranges::any_of(formats::files_in(folder), [](const Path& path) {
        return path.filename() == formats::kConfigurationFile || path.filename() == formats::kMissionFile ||
               formats::is_archive(path) || is_declaration_folder(path);
    });
}

LiveGame::LiveGame(Path folder, std::vector<options::Assignment> given, std::span<const Path> open_files)
    : folder_(std::move(folder)), workspace_(std::move(given)), settings_(workspace_.settings_for(folder_)) {
    if (settings_.baseline) {
        baseline_.emplace(*settings_.baseline, settings_);
    }
    has_base_game_ = workspace_.has_base_game(settings_);
    load(open_files);
    workspace_.report_refused_links();
    for (const decl::Diagnostic& fault : workspace_.report().diagnostics()) {
        // An editor has nowhere to show the faults of a folder, or of a file in an archive.
        if (std::error_code ignored; std::filesystem::is_regular_file(fault.file, ignored)) {
            reported_.insert(faults_of_loading_.emplace(identity_of(fault.file), fault)->first);
        }
    }
    if (!settings_.mission_without_base) {
        judge_whether_base_game_is_absent();
    }
    watch_settings();
    watch_new_places();
}

void LiveGame::load(std::span<const Path> open_files) {
    std::vector<std::string> operands;
    for (const Path& own : settings_.own_folders) {
        for (const Path& path : formats::files_in(own)) {
            if (is_declaration_folder(path) && !leaves_the_game(path, settings_)) {
                operands.push_back(path.string());
            }
        }
    }
    std::ranges::transform(open_files, std::back_inserter(operands), [](const Path& path) { return path.string(); });

    std::vector<decl::FileId> own_files;
    const auto take = [&](DeclarationInputs& inputs) {
        if (&inputs.settings == &settings_) {
            files_ = inputs.game;
            analysis_.emplace(std::move(inputs.library));
            own_files = std::move(inputs.files);
        }
    };
    if (!operands.empty()) {
        for_each_game(workspace_, operands, take);
    }
    if (!analysis_) {
        auto [files, faults] = workspace_.game(settings_);
        files_ = files;
        analysis_.emplace(formats::load_declarations(files, *settings_.dialect, faults));
        workspace_.report().add(std::move(faults), settings_);
    }

    for (const decl::FileId file : analysis_->files()) {
        const Path& path = paths_.emplace_back(identity_of(analysis_->source(file).name()));
        ids_.emplace(path, file);
        if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
            watch_.add(path);
            if (std::ranges::binary_search(own_files, file)) {
                reported_.insert(path);
            }
        }
    }
}

void LiveGame::judge_whether_base_game_is_absent() {
    std::vector<decl::Diagnostic> missing;
    for (const Path& path : reported_) {
        const std::optional<decl::FileId> file = find(path);
        for (const decl::Diagnostic* fault : file ? analysis_->faults(*file) : std::vector<const decl::Diagnostic*>()) {
            if (is_unresolved_reference(*fault)) {
                missing.push_back({.severity = fault->severity, .rule = fault->rule});
            }
        }
    }
    sum_up_missing_base_game(settings_, library(), *files_, missing);
    if (!missing.empty() && missing.front().rule == kNoBaseGame.name) {
        has_base_game_ = false;
        notice_ = missing.front().message;
    }
}

void LiveGame::watch_settings() {
    for (const Path& layer : settings_.game_folders) {
        watch_.add(layer / formats::kConfigurationFile);
    }
    if (settings_.baseline) {
        watch_.add(*settings_.baseline);
    }
}

void LiveGame::watch_new_places() {
    const std::vector<Path> places = files_->places();
    for (; watched_places_ < places.size(); ++watched_places_) {
        watch_.add(places[watched_places_]);
    }
}

std::vector<Path> LiveGame::take_changes_on_disk() {
    watch_new_places();
    return watch_.take_changes();
}

std::span<const formats::GameFile* const> LiveGame::all_files() {
    if (!all_files_) {
        all_files_ = looks_like_a_game(folder_) ? files_->list_all() : std::vector<const formats::GameFile*>();
    }
    return *all_files_;
}

std::optional<decl::FileId> LiveGame::find(const Path& path) const {
    const auto found = ids_.find(path);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

void LiveGame::add_new(const Path& path) {
    ids_.emplace(path, analysis_->add(path.string(), decl::folder_for_file(path.filename().string())->default_type));
    paths_.push_back(path);
    reported_.insert(path);
    watch_.add(path);
}

std::vector<Path> LiveGame::replace(decl::FileId file, decl::Source source) {
    std::vector<Path> affected;
    for (const decl::FileId other : analysis_->replace(file, std::move(source))) {
        affected.push_back(path_of(other));
    }
    return affected;
}

std::vector<Path> LiveGame::read_again(decl::FileId file) {
    const std::string name = analysis_->source(file).name();
    try {
        return replace(file, {name, read_within_game(name, settings_)});
    } catch (const formats::FileError&) {
        return replace(file, {name, ""});
    }
}

std::vector<Finding> LiveGame::findings(const Path& path) {
    const std::optional<decl::FileId> file = find(path);
    std::vector<Finding> found = file ? judge(analysis_->faults(*file)) : std::vector<Finding>();
    for (auto [fault, end] = faults_of_loading_.equal_range(path); fault != end; ++fault) {
        found.push_back({&fault->second, fault->second.severity});
    }
    return found;
}

std::vector<Finding> LiveGame::judge(std::span<const decl::Diagnostic* const> faults) const {
    // Each entry of a baseline excuses one fault, and is then used up.
    std::optional<Baseline> baseline = faults.empty() ? std::nullopt : baseline_;
    std::vector<Finding> found;
    for (const decl::Diagnostic* fault : faults) {
        const std::optional<decl::Severity> severity = settings_.severity_of(*fault);
        if (severity && (has_base_game_ || !is_unresolved_reference(*fault)) && !(baseline && baseline->take(*fault))) {
            found.push_back({fault, *severity});
        }
    }
    return found;
}

}  // namespace bspc::lsp
