#include "runtime_loader/viewer/process.hpp"

#include <chrono>
#include <stdexcept>
#include <thread>
#include "platform/environment.hpp"
#include "platform/system.hpp"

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

/// Windows has no `env`. This stands for it in a command that starts with `env NAME=VALUE`.
class Variable {
public:
    explicit Variable(std::vector<std::string>& command) {
        if (platform::kIsWindows && command.at(0) == "env") {
            name_ = command.at(1).substr(0, command.at(1).find('='));
            earlier_ = platform::environment(name_);
            platform::set_environment(name_, command[1].substr(name_.size() + 1));
            command.erase(command.begin(), command.begin() + 2);
        }
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() {
        if (!name_.empty()) {
            platform::set_environment(name_, earlier_);
        }
    }

private:
    std::string name_;
    std::string earlier_;
};

platform::ChildProcess start(platform::Launch launch) {
    const Variable variable(launch.command);
    try {
        return platform::ChildProcess(launch);
    } catch (const std::system_error&) {
        throw std::runtime_error("cannot run " + launch.command[0] + "; scripts/test installs it");
    }
}

}  // namespace

Process::Process(const support::GameFolder& folder, std::vector<std::string> command)
    : child_(start({std::move(command), folder.path(), streams_.path() / "out", streams_.path() / "err"})) {}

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
    return {child_.exit_status().value_or(-1), streams_.read("out"), streams_.read("err")};
}

}  // namespace bspview::testing
