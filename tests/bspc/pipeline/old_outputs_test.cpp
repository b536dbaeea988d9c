// Whatever stops a command from writing, the files that it would have replaced stay whole.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "bspc/pipeline/sample_game.hpp"
#include "formats/files.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

/// Room for less than any output.
constexpr rlim_t kFewBytes = 8;

/// The signal that ends a child in the middle of its first write.
volatile std::sig_atomic_t stopper = 0;

void leave_room_for(rlim_t bytes, void (*when_full)(int)) {
    const rlimit room{bytes, bytes};
    std::signal(SIGXFSZ, when_full);
    setrlimit(RLIMIT_FSIZE, &room);
}

class OldOutputs : public ::testing::Test {
protected:
    OldOutputs() {
        game.write("maps/leak.map", SampleMap{.leaks = true}.text());
        game.write("maps/a.map", SampleMap{.has_portal = false}.text());
        for (const Command& command : commands()) {
            std::ignore = game.run(command);
        }
        fs::remove_all(game.path() / "out/cache");
        // So that each of them would now be different.
        game.write("maps/a.map", SampleMap().text());
        game.write("materials/new.mtr", "new { blned }");
        game.write("out/leak.lin", "0 0 0\n");
        before = files();
    }

    [[nodiscard]] std::map<fs::path, std::string> files() const {
        std::map<fs::path, std::string> all;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(game.path() / "out")) {
            if (!entry.is_directory()) {
                all[entry.path()] = formats::read_file(entry.path());
            }
        }
        return all;
    }

    /// In a child, which `hinder` prepares. Returns the status that waitpid gives, which is 0 only if the command
    /// failed and said why.
    template <class Hinder>
    [[nodiscard]] int run_hindered(const Command& command, const std::string& reason, const Hinder& hinder) const {
        const pid_t child = fork();
        if (child == 0) {
            hinder();
            const support::Outcome outcome = game.run(command);
            _exit(outcome.status == 1 && outcome.err.find("cannot write this file: " + reason) != std::string::npos
                      ? 0
                      : 1);
        }
        int status = -1;
        waitpid(child, &status, 0);
        return status;
    }

    /// The first write of each is of another kind of file.
    static std::vector<Command> commands() {
        const auto compile = [](const std::string& map, const Command& more) {
            Command command{map, "--threads=1", "--no-cache"};
            command.insert(command.end(), more.begin(), more.end());
            return command;
        };
        return {compile("maps/a.map", {"-o", "out/"}),
                compile("maps/a.map", {"-o", "out/", "--emit=proc"}),
                compile("maps/a.map", {"-o", "out/", "--emit=gltf"}),
                compile("maps/a.map", {"-o", "out/", "--emit=proc", "--overview=out/a.png"}),
                compile("maps/a.map", {"-o", "/dev/null", "--emit=proc", "--report=out/a.json"}),
                compile("maps/a.map", {"-o", "/dev/null", "--emit=proc", "--depfile=out/a.d"}),
                compile("maps/leak.map", {"-o", "out/"}),
                {"maps/a.map", "--threads=1", "-o", "out/", "--emit=proc", "--cache-dir=out/cache"},
                {"assets", "pack", "maps/a.map", "-o", "out/a.pk4"},
                {"check", "materials", "--threads=1", "--write-baseline=out/known.json"}};
    }

    const GameFolder game{sample_files()};
    std::map<fs::path, std::string> before;
};

TEST_F(OldOutputs, OutliveAFullDisk) {
    for (const Command& command : commands()) {
        SCOPED_TRACE(::testing::PrintToString(command));
        EXPECT_EQ(run_hindered(command, "File too large", [] { leave_room_for(kFewBytes, SIG_IGN); }), 0);
        EXPECT_EQ(files(), before);
    }
}

TEST_F(OldOutputs, AreAllKeptIfTheDiskFillsAfterTheFirst) {
    ASSERT_EQ(game.run({"maps/a.map", "--emit=proc,gltf", "--threads=1", "-o", "sizes/"}).status, 0);
    const std::size_t first = game.read("sizes/a.proc").size();
    ASSERT_GT(game.read("sizes/a.glb").size(), first);

    EXPECT_EQ(run_hindered({"maps/a.map", "--emit=proc,gltf", "--threads=1", "--no-cache", "-o", "out/"},
                           "File too large", [&] { leave_room_for(first, SIG_IGN); }),
              0);
    EXPECT_EQ(files(), before);
}

TEST_F(OldOutputs, OutliveAFolderThatCannotBeWritten) {
    const auto give_up_root = [&] {
        constexpr uid_t kNobody = 65534;
        if (chdir(game.path().c_str()) != 0 || (geteuid() == 0 && setuid(kNobody) != 0)) {
            _exit(2);
        }
    };
    fs::permissions(game.path() / "out", fs::perms::owner_write, fs::perm_options::remove);
    for (const Command& command : commands()) {
        SCOPED_TRACE(::testing::PrintToString(command));
        EXPECT_EQ(run_hindered(command, "Permission denied", give_up_root), 0);
        EXPECT_EQ(files(), before);
    }
    fs::permissions(game.path() / "out", fs::perms::owner_write, fs::perm_options::add);
}

TEST_F(OldOutputs, OutliveASignalInTheMiddleOfAWriteAndTheNextRunSweepsUp) {
    for (const int signal : {SIGINT, SIGKILL}) {
        stopper = signal;
        for (const Command& command : commands()) {
            SCOPED_TRACE(::testing::PrintToString(command));
            const int status = run_hindered(command, "", [] {
                std::signal(SIGINT, SIG_DFL);
                leave_room_for(kFewBytes, [](int) { std::raise(stopper); });
            });
            EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << status;

            const auto is_temporary = [](const auto& file) { return file.first.extension() == ".tmp"; };
            auto after = files();
            EXPECT_EQ(std::erase_if(after, is_temporary), 1U);
            EXPECT_EQ(after, before);

            // The cache keeps a temporary file for an hour, as another compiler may still be writing it.
            fs::remove_all(game.path() / "out/cache");
            EXPECT_EQ(run_hindered(command, "File too large", [] { leave_room_for(kFewBytes, SIG_IGN); }), 0);
            EXPECT_EQ(files(), before);
        }
    }
}

}  // namespace
}  // namespace bspc::testing
