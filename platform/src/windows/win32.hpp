#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace platform {

/// Between UTF-8 and Windows' own text. A byte that is not UTF-8 comes back as it was.
std::wstring to_wide(std::string_view text);
std::string to_narrow(std::wstring_view text);

/// Why the last call of Windows failed: as an errno where there is one, so that messages are the same on every system.
inline std::error_code last_error() {
    const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
    const std::error_condition usual = error.default_error_condition();
    return usual.category() == std::generic_category() ? std::error_code(usual.value(), usual.category()) : error;
}

/// Calls a function of Windows that fills a buffer, with ever larger buffers until the text fits. Empty if it fails.
template <class Fill>
std::wstring text_from(const Fill& fill) {
    for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
        if (const DWORD length = fill(text.data(), static_cast<DWORD>(text.size())); length < text.size()) {
            return text.substr(0, length);
        }
    }
}

class Handle {
public:
    explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
    /// Opens a file or a folder, and leaves others free to write, rename and remove it.
    Handle(const std::filesystem::path& path, DWORD access, DWORD creation = OPEN_EXISTING,
           DWORD flags = FILE_FLAG_BACKUP_SEMANTICS)
        : Handle(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                             creation, flags, nullptr)) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (handle_ != nullptr) {
            const DWORD error = GetLastError();
            CloseHandle(handle_);
            SetLastError(error);
        }
    }

    explicit operator bool() const { return handle_ != nullptr; }
    [[nodiscard]] HANDLE get() const { return handle_; }
    HANDLE release() { return std::exchange(handle_, nullptr); }

private:
    HANDLE handle_;
};

}  // namespace platform
