// Files are polled, since notifications do not come from network shares or from a host's folders in a virtual machine.
// A stamp only says when to look: hashes decide what is compiled.

#include "jobs/watch.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "formats/files.hpp"
#include "platform/console.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

using Clock = std::chrono::steady_clock;

/// The least time between two looks. Files are read once they have stayed the same from one look to the next.
constexpr std::chrono::milliseconds kInterval{10};
/// Many files, or a slow share, are looked at less often, so that a look takes no more than this part of the time.
constexpr int kLooksInAPause = 20;
constexpr std::chrono::milliseconds kLongestInterval{120};
/// A save may pause between its pieces, so an error is told only once the files have stayed the same for this long.
constexpr std::chrono::milliseconds kPauseInASave{120};

std::atomic<bool> is_stopped = false;

using Stamps = std::map<fs::path, formats::FileStamp>;

Stamps stamps_of(const std::set<fs::path>& paths) {
    Stamps stamps;
    for (const fs::path& path : paths) {
        stamps[path] = formats::stamp_of(path);
    }
    return stamps;
}

/// DarkRadiant empties a map's file, and writes to it only once it has prepared the whole scene.
bool is_being_saved(const fs::path& path) {
    constexpr std::chrono::seconds kLongestPause{5};
    std::error_code error;
    if (path.extension() != ".map" || fs::file_size(path, error) != 0) {
        return false;
    }
    const fs::file_time_type emptied = fs::last_write_time(path, error);
    return !error && std::chrono::abs(fs::file_time_type::clock::now() - emptied) < kLongestPause;
}

/// Waits until the stamps differ from `seen` and have then held still, and updates it. Returns false on a signal.
bool wait_for_change(const std::set<fs::path>& paths, Stamps& seen, const std::function<void()>& on_idle) {
    Clock::duration pause = kInterval;
    for (Stamps last = seen; !is_stopped;) {
        if (on_idle) {
            on_idle();
        }
        std::this_thread::sleep_for(pause);
        const auto start = Clock::now();
        Stamps now = stamps_of(paths);
        if (now != seen && now == last && std::ranges::none_of(paths, is_being_saved)) {
            seen = std::move(now);
            return true;
        }
        pause = now != last
                    ? kInterval
                    : std::clamp<Clock::duration>(kLooksInAPause * (Clock::now() - start), kInterval, kLongestInterval);
        last = std::move(now);
    }
    return false;
}

/// Whether a file that a build began to read at `start` has been written to since, as far as can soon be told.
bool was_still_being_saved(const Stamps& seen, Clock::time_point start) {
    std::this_thread::sleep_until(start + kPauseInASave);
    return std::ranges::any_of(seen, [](const auto& entry) {
        std::error_code ignored;
        return formats::stamp_of(entry.first) != entry.second && fs::is_regular_file(entry.first, ignored);
    });
}

/// Lets a bake go on until a file changes, or a signal comes.
class BakeUntilChange {
public:
    explicit BakeUntilChange(std::set<fs::path> paths) : paths_(std::move(paths)) {}

    bool operator()(double share) {
        const auto now = Clock::now();
        if (share == 0 || now - last_look_ > kLongestInterval) {
            last_look_ = now;
            const Stamps stamps = stamps_of(paths_);
            at_start_ = share == 0 ? stamps : at_start_;
            has_changed_ = stamps != at_start_;
        }
        return !is_stopped && !has_changed_;
    }

private:
    std::set<fs::path> paths_;
    Stamps at_start_;
    Clock::time_point last_look_;
    bool has_changed_ = false;
};

/// A change is first compiled without baking, so that it shows at once. Returns whether a build that bakes is due now.
bool is_bake_due(WatchState& state) {
    const bool is_due = std::exchange(state.lacks_light, false) && !state.keeps_baking && !is_stopped;
    state.keeps_baking = is_due ? std::function<bool(double)>(BakeUntilChange(state.inputs)) : nullptr;
    return is_due;
}

/// What must be watched even where a build fails before it has read anything: the operands, the folders within them,
/// and the bspc.cfg files that may bear on them.
void add_operands(const Settings& given, std::span<const std::string> operands, std::set<fs::path>& paths) {
    std::vector<fs::path> games = given.game_folders;
    for (const std::string& operand : operands) {
        paths.insert({operand, operand + ".map"});
        games.push_back(formats::find_game_folder(operand));
        std::error_code error;
        std::error_code ignored;
        for (fs::recursive_directory_iterator entry(operand, error); !error && entry != end(entry);
             entry.increment(error)) {
            if (entry->path().filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (entry->is_directory(ignored)) {
                paths.insert(entry->path());
            }
        }
    }
    for (const fs::path& game : games) {
        paths.insert({game, game / formats::kConfigurationFile});
    }
}

}  // namespace

void stop_watching() {
    is_stopped = true;
}

void watch(const std::vector<options::Assignment>& given, const BuildRequest& request, const OnBuild& on_build) {
    is_stopped = false;
    // The first signal lets the build finish.
    const platform::CatchInterrupt interrupt(is_stopped);
    WatchState state;
    Stamps seen;
    std::string last_faults;
    // After a build there are new paths to stamp, so another follows and catches whatever was saved meanwhile.
    for (bool is_first = true; is_first || is_bake_due(state) || wait_for_change(state.inputs, seen, request.on_idle);
         is_first = false) {
        const auto start = Clock::now();
        Workspace workspace(given);
        std::set<fs::path> earlier = std::exchange(state.inputs, {});
        BuildResult result;
        std::string usage_error;
        try {
            result = build(workspace, request, &state);
            result.adds_light = state.keeps_baking != nullptr;
        } catch (const formats::FileError& error) {
            workspace.report().add_fatal(error);
        } catch (const UsageError& error) {
            if (is_first) {
                throw;
            }
            usage_error = error.what();
            state = {.inputs = std::move(earlier)};
        }
        add_operands(workspace.given(), request.operands, state.inputs);
        if (const bool has_failed = !usage_error.empty() || workspace.report().count(decl::Severity::error) > 0;
            has_failed && !is_first && was_still_being_saved(seen, start)) {
            // Nothing has been told, so the next build must not take these maps to be as they were.
            state.records.clear();
            continue;
        }
        // A fault that leaves no record is met again in every build, but is told once.
        const std::string faults = usage_error + workspace.report().fatal_messages();
        if (is_first || result.has_news || faults != last_faults) {
            on_build(workspace, result, usage_error);
        }
        last_faults = faults;
    }
}

}  // namespace bspc
