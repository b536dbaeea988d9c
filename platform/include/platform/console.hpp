#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace platform {

/// The first call of main(). It makes the standard streams carry bytes unchanged, and has a console show them as UTF-8.
/// Returns the arguments after the program's name. On Windows they are UTF-8, and their wildcards are expanded.
/// Exits with a message if an argument or the current folder is a path that the program would misread.
std::vector<std::string> start_program(int argc, char** argv);

/// Whether standard error is a terminal that takes ANSI escape sequences.
bool errors_go_to_terminal();

/// What has come on standard input. If there is nothing yet, it waits that long and may return an empty string.
/// Returns nothing once the input has ended.
std::optional<std::string> read_input(std::chrono::milliseconds longest_wait);

/// While it lives, the first Ctrl+C or request to end only sets the flag. A second ends the program at once.
class CatchInterrupt {
public:
    explicit CatchInterrupt(std::atomic<bool>& flag);
    CatchInterrupt(const CatchInterrupt&) = delete;
    CatchInterrupt& operator=(const CatchInterrupt&) = delete;
    ~CatchInterrupt();
};

}  // namespace platform
