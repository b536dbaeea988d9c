#include "runtime_loader/viewer/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace bspview::testing {
namespace {

template <class Condition>
bool wait_until(const Condition& is_done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!is_done()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

}  // namespace

Process::Process(const support::GameFolder& folder, std::vector<std::string> command) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) {
        arguments[i] = command[i].data();
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams_.path() / "out").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams_.path() / "err").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addchdir_np(&actions, folder.path().c_str());
    const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::runtime_error("cannot run " + command[0] + "; scripts/test installs it");
    }
}

Process::~Process() {
    if (!has_ended()) {
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
}

bool Process::has_ended() {
    if (id_ != 0 && waitpid(id_, &status_, WNOHANG) == id_) {
        id_ = 0;
    }
    return id_ == 0;
}

std::string Process::wait_for(const std::string& stream, const std::string& words, std::size_t& read) {
    std::string line;
    bool is_found = false;
    wait_until([&] {
        const bool is_last_chance = has_ended();
        const std::string text = streams_.read(stream);
        for (std::size_t end = 0; !is_found && (end = text.find('\n', read)) != std::string::npos; read = end + 1) {
            line = text.substr(read, end - read);
            is_found = line.find(words) != std::string::npos;
        }
        return is_found || is_last_chance;
    });
    if (!is_found) {
        throw std::runtime_error("no line has '" + words + "'. Its errors: " + streams_.read("err"));
    }
    return line;
}

support::Outcome Process::finish() {
    if (!wait_until([&] { return has_ended(); })) {
        throw std::runtime_error("it does not end. Its errors: " + streams_.read("err"));
    }
    return {WIFEXITED(status_) ? WEXITSTATUS(status_) : -1, streams_.read("out"), streams_.read("err")};
}

}  // namespace bspview::testing
