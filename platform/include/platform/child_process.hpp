#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace platform {

struct Launch {
    /// The program, which is looked for on the PATH if it has no folder, and its arguments.
    std::vector<std::string> command;
    /// Its current folder, and existing files for its standard output and error. Where empty, it shares ours.
    std::filesystem::path folder;
    std::filesystem::path out;
    std::filesystem::path err;
};

/// A program that runs beside this one. Its standard input closes when this one ends, even if this one is killed.
class ChildProcess {
public:
    /// Throws std::system_error.
    explicit ChildProcess(Launch launch);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Ends it, and waits for that.
    ~ChildProcess();

    /// To its standard input. Does nothing once it has ended.
    void send(std::string_view bytes) const;

    /// Nothing while it runs. An end by Ctrl+C or SIGTERM counts as 0, and by another signal as 128 more than that.
    std::optional<int> exit_status();

    /// The process id, or on Windows the handle.
    [[nodiscard]] std::intptr_t id() const { return process_; }

private:
    std::intptr_t process_ = 0;
    std::intptr_t input_ = 0;
    std::optional<int> status_;
};

}  // namespace platform
