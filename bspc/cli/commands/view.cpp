#include <fmt/core.h>

#include <functional>

#include "cli/commands/compile.hpp"
#include "cli/report/formats.hpp"
#include "cli/viewer_news.hpp"
#include "decl/text.hpp"
#include "jobs/draft.hpp"
#include "jobs/viewer_process.hpp"
#include "platform/temporary_folder.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

/// The file that a job's .bmap goes to.
fs::path bmap_of(const Job& job) {
    return std::ranges::find(job.outputs.files(), OutputKind::bmap, &CompileOutputs::File::kind)->path;
}

/// Keeps a viewer told of a watch, and ends the watch when the viewer ends.
class ViewLoop {
public:
    /// A .bmap that is already there is shown if the first compile fails and leaves no draft.
    ViewLoop(const fs::path& bmap, std::vector<std::string> viewer_options)
        : shown_(fs::is_regular_file(bmap) ? bmap : fs::path()),
          viewer_(start_viewer(arguments_for(bmap, std::move(viewer_options)))) {}

    void tell(const std::string& activity) {
        if (std::exchange(activity_, activity) != activity) {
            viewer_.send(activity_message(activity));
        }
        if (viewer_.exit_status()) {
            stop_watching();
        }
    }

    void show(Workspace& workspace, const BuildResult& result, const std::string& usage_error) {
        const Report& report = workspace.report();
        const decl::Diagnostic wrong_usage{.rule = "usage", .message = usage_error};
        const std::string faults =
            faults_for_viewer(usage_error.empty() ? report.diagnostics() : std::span(&wrong_usage, 1));
        const std::size_t errors = usage_error.empty() ? report.count(decl::Severity::error) : 1;
        const std::string counts = fmt::format("{}, {}", decl::counted(errors, "error"),
                                               decl::counted(report.count(decl::Severity::warning), "warning"));
        std::optional<Job> job;
        if (!result.maps.empty()) {
            job = plan_job(result.maps.front().map, {}, workspace.given());
        }
        has_failed_ = !job || result.maps.front().state == BuiltMap::State::failed;
        if (!has_failed_) {
            shown_ = bmap_of(*job);
            viewer_.send(result_message(shown_, faults.empty() ? "" : counts, faults));
            return;
        }
        const std::string headline = "Not compiled: " + counts;
        viewer_.send(result_message(shown_, headline + (shown_.empty() ? "" : ". This is an earlier version"), faults));
        tell("making a draft");
        if (const std::string draft = job && !viewer_.exit_status() ? compile_draft(workspace, *job) : "";
            !draft.empty()) {
            shown_ = (drafts_ ? *drafts_ : drafts_.emplace("bspc-draft-")).path() / bmap_of(*job).filename();
            formats::write_file_atomically(shown_, draft);
            viewer_.send(result_message(shown_, headline + ". This is a draft", faults));
        }
    }

    /// Throws if the viewer or the last compile failed.
    void finish() {
        const int status = viewer_.exit_status().value_or(kExitDone);
        if (status == kExitUsage) {
            throw UsageError("the viewer does not take what follows the map");
        }
        if (status != kExitDone) {
            throw std::runtime_error(fmt::format("the viewer ended with status {}", status));
        }
        if (has_failed_) {
            throw std::runtime_error("the last compile failed");
        }
    }

private:
    static std::vector<std::string> arguments_for(const fs::path& bmap, std::vector<std::string> options) {
        options.insert(options.end(), {"--follow", "--", bmap.string()});
        return options;
    }

    /// Holds the draft of a map that does not compile, where no game or pack can take it for the real one.
    std::optional<platform::TemporaryFolder> drafts_;
    fs::path shown_;
    platform::ChildProcess viewer_;
    std::optional<std::string> activity_;
    bool has_failed_ = false;
};

/// Where the .bmap goes. A mistyped name opens no window.
fs::path bmap_to_view(const std::vector<options::Assignment>& given, const std::string& operand) {
    Workspace workspace(given);
    const std::vector<MapOperand> maps = find_maps(workspace, {&operand, 1});
    if (maps.size() != 1) {
        throw UsageError(fmt::format("'{}' holds {}; give one .map file", operand, decl::counted(maps.size(), "map")));
    }
    const MapOperand& map = maps.front();
    std::ignore = map.read(workspace.game(*map.settings).files);
    fs::path bmap = bmap_of(plan_job(map, {}, workspace.given()));
    if (formats::is_stream(bmap)) {
        throw UsageError("the viewer needs a file, so the output cannot be a device or a pipe");
    }
    return bmap;
}

void view_command(Invocation& invocation) {
    const std::vector<std::string>& operands = invocation.line.operands;
    if (operands.empty() || (operands.size() > 1 && !operands[1].starts_with('-'))) {
        throw UsageError("give one .map file");
    }
    std::vector<options::Assignment>& given = invocation.line.assignments;
    // The viewer needs a .bmap, whatever else the command line or bspc.cfg asks for.
    const auto& assigned = invocation.workspace.settings_for(operands.front()).assigned;
    const auto emit = assigned.find("emit");
    given.push_back({"emit", emit != assigned.end() ? emit->second + ",bmap" : "bmap"});
    given.push_back({"watch", "true"});
    invocation.workspace = Workspace(given);

    ViewLoop loop(bmap_to_view(given, operands.front()), {operands.begin() + 1, operands.end()});
    compile_maps(
        invocation,
        {.operands = {operands.front()},
         .on_stage = [&](const Job&, std::string_view stage) { loop.tell(fmt::format("compiling: {}", stage)); },
         .on_idle = [&] { loop.tell(""); }},
        std::bind_front(&ViewLoop::show, &loop));
    loop.finish();
}

}  // namespace

const Command kViewCommand{
    .name = "view",
    .operands = "MAP [-- BSPVIEW-OPTION...]",
    .summary = "Compile a map, open the viewer, and compile again on each save.",
    .details =
        "Faults appear in the viewer, where J flies to the next one. A map that leaks\n"
        "is shown as a draft, and its .bmap is left alone. The command ends when the\n"
        "viewer is closed.\n",
    .examples =
        "bspc view maps/start.map\n"
        "bspc view maps/start.map --light none -- --walk\n",
    .options =
        "output out-dir emit vis light chunk-size agents screen-height fov raw-textures threads allow-leaks "
        "debug-portals opencl no-cache cache-dir cache-size",
    .run = view_command,
    .reworded = {"emit", "proc,gltf,cm,aas", "what to write beside the .bmap, any of these"},
};

}  // namespace bspc::cli
