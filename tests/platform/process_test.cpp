#include <gtest/gtest.h>

#include <thread>

#include "platform/child_process.hpp"
#include "platform/environment.hpp"
#include "platform/shared_library.hpp"
#include "support/game_folder.hpp"

namespace platform {
namespace {

TEST(ChildProcess, GetsItsArgumentsAndItsInputByteForByte) {
    const support::GameFolder folder{{"out", ""}};
    const std::vector<std::string> arguments{
        "", "a b", "\"q\"", "c:\\x y\\", "\\\"", "none*", "caf\xc3\xa9 \xf0\x9f\x97\xba"};
    // In text mode, Windows would change the line ends and stop at the Ctrl+Z.
    const std::string input("a\r\nb\n\x1a\0.", 8);
    Launch launch{.command = {BSPC_ECHO}, .folder = folder.path(), .out = folder.path() / "out"};
#ifdef BSPC_EMULATOR
    launch.command.insert(launch.command.begin(), BSPC_EMULATOR);
#endif
    std::string expected;
    for (const std::string& argument : arguments) {
        launch.command.push_back(argument);
        expected += argument + '\n';
    }

    ChildProcess child(launch);
    child.send(input);
    while (!child.exit_status()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    child.send("to nobody");

    EXPECT_EQ(child.exit_status(), arguments.size());
    EXPECT_EQ(folder.read("out"), expected + input);
}

TEST(ChildProcess, ThrowsIfThereIsNoSuchProgram) {
    EXPECT_THROW(ChildProcess({.command = {"./no such program"}}), std::system_error);
}

TEST(Environment, KeepsAnyText) {
    const std::string value = std::string(1000, 'x') + "\xe5\x9c\xb0\\";
    set_environment("BSPC_TEST_VARIABLE", value);
    EXPECT_EQ(environment("BSPC_TEST_VARIABLE"), value);
    set_environment("BSPC_TEST_VARIABLE", "");
    EXPECT_EQ(environment("BSPC_TEST_VARIABLE"), "");
}

TEST(SharedLibrary, RefusesWhatIsMissingOrIsNoLibrary) {
    const support::GameFolder folder{{"text.dll", std::string(2000, 'x')}};
    EXPECT_THROW(SharedLibrary::named("libabsent.so", "absent.dll"), CannotLoad);
    EXPECT_THROW(SharedLibrary::copy_of(folder.path() / "absent.dll"), CannotLoad);
    EXPECT_THROW(SharedLibrary::copy_of(folder.path() / "text.dll"), CannotLoad);
}

}  // namespace
}  // namespace platform
