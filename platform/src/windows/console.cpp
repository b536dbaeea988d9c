#include "platform/console.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "platform/environment.hpp"
#include "win32.hpp"

// Part of msvcrt.dll, which no header declares.
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** variables, int expands_wildcards,
                              int* start_info);

namespace platform {
namespace {

std::atomic<std::atomic<bool>*> interrupt_flag = nullptr;
void (*earlier_handler)(int) = nullptr;

/// The console belongs to the shell, and gets its settings back.
class ConsoleSettings {
public:
    ConsoleSettings() {
        SetConsoleOutputCP(CP_UTF8);
        if (GetConsoleMode(errors_, &mode_) != 0) {
            SetConsoleMode(errors_, mode_ | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    ConsoleSettings(const ConsoleSettings&) = delete;
    ConsoleSettings& operator=(const ConsoleSettings&) = delete;
    ~ConsoleSettings() {
        SetConsoleOutputCP(code_page_);
        SetConsoleMode(errors_, mode_);
    }

private:
    HANDLE errors_ = GetStdHandle(STD_ERROR_HANDLE);
    UINT code_page_ = GetConsoleOutputCP();
    DWORD mode_ = 0;
};

/// std::filesystem takes `\\server\share` for a folder of the current drive.
void refuse_network_path(std::string_view text) {
    const std::string_view path = text.starts_with("--") ? text.substr(text.find('=') + 1) : text;
    if ((path.starts_with("\\\\") || path.starts_with("//")) && path.find_first_of("\\/", 3) != std::string::npos) {
        std::fprintf(stderr, "%s: error: '%s' has no drive letter; map the share to one, as in 'net use S: %s'\n",
                     program_path().stem().string().c_str(), std::string(path).c_str(), R"(\\server\share)");
        std::exit(2);
    }
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    static const ConsoleSettings console;
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
    }
    // Windows' shells leave wildcards to the program.
    int count = 0;
    int start_info = 0;
    wchar_t** words = nullptr;
    wchar_t** variables = nullptr;
    __wgetmainargs(&count, &words, &variables, 1, &start_info);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        refuse_network_path(arguments.emplace_back(to_narrow(words[i])));
    }
    refuse_network_path(to_narrow(std::filesystem::current_path().native()));
    return arguments;
}

bool errors_go_to_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0 &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::optional<std::string> read_input(std::chrono::milliseconds longest_wait) {
    constexpr DWORD kMillisecondsBetweenLooks = 5;
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    // Windows cannot wait on a pipe with a time limit.
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;
    for (DWORD waiting = 0; PeekNamedPipe(input, nullptr, 0, nullptr, &waiting, nullptr) != 0 && waiting == 0;) {
        if (std::chrono::steady_clock::now() >= deadline) {
            return "";
        }
        Sleep(kMillisecondsBetweenLooks);
    }
    std::array<char, 4096> bytes{};
    DWORD count = 0;
    ReadFile(input, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr);
    return count > 0 ? std::optional(std::string(bytes.data(), count)) : std::nullopt;
}

CatchInterrupt::CatchInterrupt(std::atomic<bool>& flag) {
    interrupt_flag = &flag;
    // The C library goes back to the default once it has called this.
    earlier_handler = std::signal(SIGINT, [](int) { *interrupt_flag = true; });
}

CatchInterrupt::~CatchInterrupt() {
    std::signal(SIGINT, earlier_handler);
}

}  // namespace platform
