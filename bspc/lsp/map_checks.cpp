#include "lsp/map_checks.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "input/faults.hpp"
#include "lsp/maps.hpp"
#include "project/checks/find_faults.hpp"
#include "project/map_parts.hpp"

namespace bspc::lsp {
namespace {

/// A prefab is not meant to be sealed, and `bspc check` passes over it.
bool is_only_a_part(const DeclarationInputs& inputs) {
    std::vector<MapOperand> levels = inputs.maps;
    std::erase_if(levels, [](const MapOperand& map) { return is_in_prefab_folder(map.name); });
    remove_map_parts(levels, inputs.game);
    return levels.empty();
}

bool is_about_sealing(const decl::Diagnostic& fault) {
    using namespace rules;
    constexpr std::array kRules{kLeak, kLeakCause, kLeakEdge, kMoreLeaks, kNoEntityInside, kNavigationLeak};
    return std::ranges::count(kRules, fault.rule, &decl::Rule::name) > 0;
}

MapChecks::Result check_saved_map(const std::filesystem::path& map, const std::vector<options::Assignment>& given) {
    Workspace workspace(given);
    MapChecks::Result result{map};
    std::mutex mutex;
    const auto note_input = [&](const formats::GameFile& file, std::string_view) {
        const std::scoped_lock lock(mutex);
        result.inputs.insert(file.source().location);
    };
    const auto check = [&](DeclarationInputs& inputs) {
        const formats::GameFiles game = inputs.game;
        inputs.game = game.watched_by({.on_read = note_input});
        result.faults = find_faults(workspace, inputs, CheckDepth::geometry);
        inputs.game = game;
        std::ranges::copy(game.places(), std::inserter(result.inputs, result.inputs.end()));
        remove_those_among(find_faults(workspace, inputs, CheckDepth::text), result.faults);
        if (std::ranges::any_of(result.faults, is_about_sealing) && is_only_a_part(inputs)) {
            std::erase_if(result.faults, is_about_sealing);
        }
    };
    for_each_game(workspace, std::array{map.string()}, check, Maps::wanted);
    return result;
}

}  // namespace

std::optional<MapChecks::Result> MapChecks::poll() {
    std::optional<Result> result;
    if (running_.valid() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        result = running_.get();
    }
    if (result && waiting_.contains(result->map)) {
        result.reset();
    }
    if (!running_.valid() && !waiting_.empty()) {
        running_ = std::async(std::launch::async, check_saved_map, waiting_.extract(waiting_.begin()).value(), given_);
    }
    return result;
}

}  // namespace bspc::lsp
