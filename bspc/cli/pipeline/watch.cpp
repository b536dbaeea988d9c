// Files are polled, since notifications do not come from network shares or from a host's folders in a virtual machine.
// A stamp only says when to look: hashes decide what is compiled.

#include "cli/pipeline/watch.hpp"

#include <sys/stat.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <ostream>
#include <thread>

#include "cli/pipeline/rebake.hpp"
#include "cli/report/formats.hpp"
#include "formats/files.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

/// Between two looks. Files must also stay the same for this long, so that one saved in pieces is read whole.
constexpr std::chrono::milliseconds kInterval{120};

std::atomic<bool> is_stopped = false;

/// The first signal lets the round finish, and a second ends the program at once.
class StopOnSignal {
public:
    StopOnSignal() {
        is_stopped = false;
        struct sigaction action{};
        action.sa_handler = [](int) { is_stopped = true; };
        action.sa_flags = static_cast<int>(SA_RESETHAND) | SA_RESTART;
        sigaction(SIGINT, &action, &interrupt_);
        sigaction(SIGTERM, &action, &terminate_);
    }
    StopOnSignal(const StopOnSignal&) = delete;
    StopOnSignal& operator=(const StopOnSignal&) = delete;
    ~StopOnSignal() {
        sigaction(SIGINT, &interrupt_, nullptr);
        sigaction(SIGTERM, &terminate_, nullptr);
    }

private:
    struct sigaction interrupt_{};
    struct sigaction terminate_{};
};

/// The time of the last change, which no program can set back, and what a rename changes. Zeros where there is no file.
using Stamp = std::tuple<std::int64_t, std::int64_t, std::int64_t, std::uint64_t>;
using Stamps = std::map<fs::path, Stamp>;

Stamps stamps_of(const std::set<fs::path>& paths) {
    Stamps stamps;
    for (const fs::path& path : paths) {
        struct stat status{};
        stamps[path] = stat(path.c_str(), &status) == 0
                           ? Stamp{status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size, status.st_ino}
                           : Stamp{};
    }
    return stamps;
}

/// Waits until the stamps differ from `seen` and have then held still, and updates it. Returns false on a signal.
bool wait_for_change(const std::set<fs::path>& paths, Stamps& seen) {
    for (Stamps last = seen; !is_stopped;) {
        std::this_thread::sleep_for(kInterval);
        Stamps now = stamps_of(paths);
        if (now != seen && now == last) {
            seen = std::move(now);
            return true;
        }
        last = std::move(now);
    }
    return false;
}

/// What must be watched even where a round fails before it has read anything: the operands, the folders within them,
/// and the bspc.cfg files that may bear on them.
void add_operands(const Invocation& invocation, std::span<const std::string> operands, std::set<fs::path>& paths) {
    std::vector<std::string> games = invocation.command_line_settings().values("game");
    for (const std::string& operand : operands) {
        paths.insert({operand, operand + ".map"});
        games.push_back(formats::find_game_folder(operand).string());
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
    for (const fs::path game : games) {
        paths.insert({game, game / formats::kConfigurationFile});
    }
}

}  // namespace

void watch(const Invocation& invocation, std::span<const std::string> operands, const DmapWords& words) {
    const StopOnSignal stop_on_signal;
    const Streams& streams = invocation.streams();
    Memory memory;
    Stamps seen;
    std::string last_complaint;
    // After a round there are new paths to stamp, so another follows and catches whatever was saved meanwhile.
    for (bool is_first = true; is_first || wait_for_change(memory.inputs, seen); is_first = false) {
        Invocation round = invocation.afresh();
        std::set<fs::path> earlier = std::exchange(memory.inputs, {});
        memory.has_news = false;
        std::string complaint;
        try {
            rebake(round, operands, words, &memory);
        } catch (const formats::FileError& error) {
            round.report().add_fatal(formats::rules::kFileAccess, error.path().string(), error.what());
        } catch (const UsageError& error) {
            if (is_first) {
                throw;
            }
            complaint = "bspc: error: " + printable(error.what()) + '\n';
            memory = {.inputs = std::move(earlier)};
        }
        add_operands(invocation, operands, memory.inputs);

        // A fault that leaves no receipt is met again in every round, but is told once.
        const std::string faults = complaint + round.report().fatal_messages();
        if (memory.has_news || faults != last_complaint) {
            streams.err << complaint;
            round.print(false);
        }
        last_complaint = faults;
        if (is_first && is_talkative(round.first_settings())) {
            streams.err << "Watching for changes; press Ctrl+C to stop.\n";
        }
        streams.err.flush();
        streams.out.flush();
    }
}

}  // namespace bspc::cli
