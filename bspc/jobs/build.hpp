#pragma once

#include <functional>
#include <map>
#include <set>

#include "jobs/job.hpp"

namespace bspc {

struct BuildRequest {
    /// Maps, and folders of them.
    std::vector<std::string> operands;
    DmapWords words;
    /// Called as each stage of a compile starts, if it is set.
    std::function<void(const Job& job, std::string_view stage)> on_stage;
    /// Called several times a second while a watch waits for a change, if it is set.
    std::function<void()> on_idle;
};

struct BuiltMap {
    enum class State : std::uint8_t { compiled, up_to_date, failed };

    State state = State::failed;
    MapOperand map;
    const Settings* settings = nullptr;
    /// As "a.bmap: 2 areas, 1 portal, 86 triangles".
    std::string summary;
    double seconds = 0;
    /// Only where dmap's `verbose` asks for them.
    std::vector<StageReport> stages;
};

struct BuildResult {
    std::vector<BuiltMap> maps;
    /// Whether a folder or several maps were asked for.
    bool is_batch = false;
    /// False only in a watch, where every map is as the last build left it.
    bool has_news = false;
    /// In a watch: this build bakes the light that the last one left out.
    bool adds_light = false;
};

/// What a watch carries from one build to the next.
struct WatchState {
    /// By key_of() the job, failed ones too.
    std::map<Hash, CompileRecord> records;
    /// The files and folders that the last build depended on.
    std::set<std::filesystem::path> inputs;
    /// The maps whose base game was lacking in the last build, which is told once.
    std::set<std::filesystem::path> without_base_game;
    /// As CompileOptions::on_baking. While it is empty, a map gets baked light only from the cache.
    std::function<bool(double share)> keeps_baking;
    /// Some map of the last build still lacks its baked light.
    bool lacks_light = false;
};

/// Compiles those of the maps that are out of date, and goes on past one that fails. With `watch`, nothing is reported
/// of a map that is as the last build left it. Throws UsageError and FileError.
BuildResult build(Workspace& workspace, const BuildRequest& request, WatchState* watch = nullptr);

}  // namespace bspc
