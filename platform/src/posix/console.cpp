#include "platform/console.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "platform/environment.hpp"

namespace platform {
namespace {

std::atomic<std::atomic<bool>*> interrupt_flag = nullptr;
struct sigaction earlier_interrupt{};
struct sigaction earlier_terminate{};

}  // namespace

std::vector<std::string> start_program(int argc, char** argv) {
    // So that a limit on file size is reported as a full disk is.
    std::signal(SIGXFSZ, SIG_IGN);
    return {argv + 1, argv + argc};
}

bool errors_go_to_terminal() {
    const std::string kind = environment("TERM");
    return isatty(STDERR_FILENO) != 0 && !kind.empty() && kind != "dumb";
}

std::optional<std::string> read_input(std::chrono::milliseconds longest_wait) {
    if (pollfd wanted{STDIN_FILENO, POLLIN, 0}; poll(&wanted, 1, static_cast<int>(longest_wait.count())) <= 0) {
        return "";
    }
    std::array<char, 4096> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    return count > 0 ? std::optional(std::string(bytes.data(), static_cast<std::size_t>(count))) : std::nullopt;
}

CatchInterrupt::CatchInterrupt(std::atomic<bool>& flag) {
    interrupt_flag = &flag;
    struct sigaction action{};
    action.sa_handler = [](int) { *interrupt_flag = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND) | SA_RESTART;
    sigaction(SIGINT, &action, &earlier_interrupt);
    sigaction(SIGTERM, &action, &earlier_terminate);
}

CatchInterrupt::~CatchInterrupt() {
    sigaction(SIGINT, &earlier_interrupt, nullptr);
    sigaction(SIGTERM, &earlier_terminate, nullptr);
}

}  // namespace platform
