#include "platform/environment.hpp"

#include <cstdlib>

#include "platform/files.hpp"
#include "win32.hpp"

namespace platform {

std::string environment(const std::string& name) {
    const std::wstring wide = to_wide(name);
    return to_narrow(
        text_from([&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(wide.c_str(), text, size); }));
}

void set_environment(const std::string& name, const std::string& value) {
    // This sets both the C library's copy and Windows' own.
    _wputenv_s(to_wide(name).c_str(), to_wide(value).c_str());
}

std::filesystem::path home_folder() {
    return environment("USERPROFILE");
}

std::filesystem::path usual_cache_folder() {
    return environment("LOCALAPPDATA");
}

std::filesystem::path program_path() {
    const std::filesystem::path started =
        text_from([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
    std::error_code error;
    const std::filesystem::path real = real_path(started, error);
    return error ? started : real;
}

std::vector<std::filesystem::path> program_files() {
    // The libraries are linked into the program.
    return {program_path()};
}

}  // namespace platform
