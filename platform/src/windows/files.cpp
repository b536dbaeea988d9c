#include "platform/files.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <span>
#include <vector>

#include "platform/null_stream.hpp"
#include "win32.hpp"
// This one needs windows.h before it.
#include <aclapi.h>

namespace platform {
namespace {

namespace fs = std::filesystem;

/// Windows counts these from the start of 1601.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
constexpr std::chrono::seconds kFrom1601To1970{11'644'473'600};

void require(BOOL succeeded) {
    if (succeeded == 0) {
        throw std::system_error(last_error());
    }
}

bool has_attribute(const fs::path& path, DWORD attribute) {
    const DWORD all = GetFileAttributesW(path.c_str());
    return all != INVALID_FILE_ATTRIBUTES && (all & attribute) != 0;
}

fs::path full_path(const fs::path& path) {
    return text_from([&](wchar_t* text, DWORD size) { return GetFullPathNameW(path.c_str(), size, text, nullptr); });
}

/// As `C:\...` or `UNC\server\share\...`. Empty if the file system does not tell.
std::wstring final_name(const Handle& file) {
    const std::wstring name =
        text_from([&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); });
    return name.starts_with(LR"(\\?\)") ? name.substr(4) : L"";
}

/// NTFS replaces an open file in one step, from Windows 10 on.
bool replace_as_posix_does(const fs::path& from, const fs::path& to) {
    constexpr auto kRenameWithFlags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);  // FileRenameInfoEx
    constexpr DWORD kReplaceWithPosixSemantics = 0x1 | 0x2;
    struct Request {
        DWORD flags;
        HANDLE folder;
        DWORD name_bytes;
        wchar_t name[1];
    };
    const std::wstring name = full_path(to);
    std::vector<Request> request(2 + name.size() * sizeof(wchar_t) / sizeof(Request));
    request[0] = {kReplaceWithPosixSemantics, nullptr, static_cast<DWORD>(name.size() * sizeof(wchar_t)), {}};
    std::ranges::copy(std::as_bytes(std::span(name)),
                      reinterpret_cast<std::byte*>(request.data()) + offsetof(Request, name));
    const Handle file(from, DELETE);
    return file && SetFileInformationByHandle(file.get(), kRenameWithFlags, request.data(),
                                              static_cast<DWORD>(request.size() * sizeof(Request))) != 0;
}

bool replace_in_two_steps(const fs::path& from, const fs::path& to, const fs::path& aside) {
    if (aside.empty() || has_attribute(to, FILE_ATTRIBUTE_DIRECTORY) || MoveFileW(to.c_str(), aside.c_str()) == 0) {
        return false;
    }
    if (MoveFileW(from.c_str(), to.c_str()) == 0) {
        MoveFileW(aside.c_str(), to.c_str());
        return false;
    }
    // It goes when its last reader closes it.
    SetFileAttributesW(aside.c_str(), FILE_ATTRIBUTE_NORMAL);
    DeleteFileW(aside.c_str());
    return true;
}

}  // namespace

std::FILE* open_file(const fs::path& path, Access access) {
    const bool reads = access == Access::read;
    constexpr std::array<DWORD, 3> kCreation{OPEN_EXISTING, OPEN_ALWAYS, CREATE_NEW};
    const DWORD creation = is_stream(path) ? OPEN_EXISTING : kCreation[static_cast<std::size_t>(access)];
    Handle file(path, reads ? GENERIC_READ : GENERIC_WRITE, creation, FILE_ATTRIBUTE_NORMAL);
    if (!file) {
        const std::error_code error = last_error();
        const bool is_folder = has_attribute(path, FILE_ATTRIBUTE_DIRECTORY);
        errno = is_folder ? EISDIR : (error.category() == std::generic_category() ? error.value() : EIO);
        return nullptr;
    }
    const int flags = _O_BINARY | (reads ? _O_RDONLY : _O_WRONLY | _O_APPEND);
    return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(file.release()), flags), reads ? "rb" : "ab");
}

std::FILE* open_null_stream() {
    return std::fopen("NUL", "wb");
}

std::error_code replace_file(const fs::path& from, const fs::path& to, const fs::path& aside) {
    // A virus scanner or an indexer may hold either file for a moment.
    constexpr int kAttempts = 20;
    constexpr DWORD kMillisecondsBetweenAttempts = 50;
    for (int attempt = 1; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++attempt) {
        const bool is_held = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        const std::error_code error = last_error();
        if (!is_held) {
            return error;
        }
        if (replace_as_posix_does(from, to) || replace_in_two_steps(from, to, aside)) {
            break;
        }
        if (attempt == kAttempts) {
            const bool is_open = !Handle(to, DELETE) && GetLastError() == ERROR_SHARING_VIOLATION;
            return is_open ? std::error_code(ERROR_SHARING_VIOLATION, std::system_category()) : error;
        }
        Sleep(kMillisecondsBetweenAttempts);
    }
    return {};
}

void write_durably(const fs::path& path, std::string_view bytes, const fs::path& like) {
    SECURITY_ATTRIBUTES security{sizeof(SECURITY_ATTRIBUTES), nullptr, FALSE};
    // FAT has no permissions, and then the descriptor stays null.
    GetNamedSecurityInfoW(like.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, nullptr, nullptr,
                          &security.lpSecurityDescriptor);
    const std::unique_ptr<void, decltype(&LocalFree)> descriptor(security.lpSecurityDescriptor, LocalFree);
    const Handle file(
        CreateFileW(path.c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    require(file ? TRUE : FALSE);
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        const auto count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 30));
        require(WriteFile(file.get(), bytes.data(), count, &written, nullptr));
    }
    require(FlushFileBuffers(file.get()));
}

void flush_folder(const fs::path& folder) {
    FlushFileBuffers(Handle(folder, GENERIC_WRITE).get());
}

bool is_writable(const fs::path& path) {
    return !has_attribute(path, FILE_ATTRIBUTE_READONLY) &&
           (Handle(path, GENERIC_WRITE) || GetLastError() == ERROR_SHARING_VIOLATION);
}

std::uintmax_t count_hard_links(const fs::path& path) {
    const Handle file(path, FILE_READ_ATTRIBUTES);
    BY_HANDLE_FILE_INFORMATION facts{};
    require(file ? GetFileInformationByHandle(file.get(), &facts) : FALSE);
    return facts.nNumberOfLinks;
}

fs::path real_path(const fs::path& path, std::error_code& error) {
    // Opening a device may have effects.
    if (is_stream(path)) {
        error.clear();
        return path;
    }
    const Handle file(path, FILE_READ_ATTRIBUTES);
    error = file ? std::error_code() : last_error();
    if (!file) {
        return {};
    }
    const std::wstring name = final_name(file);
    if (!name.starts_with(LR"(UNC\)")) {
        return name.empty() ? full_path(path) : fs::path(name);
    }
    // std::filesystem misreads the name of a share, so the drive letter that it is mapped to stays.
    const fs::path drive = full_path(path).root_path();
    const fs::path within = fs::path(name).lexically_relative(final_name(Handle(drive, FILE_READ_ATTRIBUTES)));
    if (within.empty() || *within.begin() == "..") {
        // A link to another share lies in no folder that has a drive letter.
        return L"\\" + name.substr(3);
    }
    return within == "." ? drive : drive / within;
}

bool is_link(const fs::path& path) {
    if (!has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) {
        return false;
    }
    // The files of OneDrive are reparse points too, but stand for no other name.
    const Handle file(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                      FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO facts{};
    GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &facts, sizeof facts);
    // One that does not say what it is counts as a link, which is the safer guess.
    return facts.ReparseTag == 0 || IsReparseTagNameSurrogate(facts.ReparseTag) != 0;
}

bool is_link(const fs::directory_entry& entry) {
    return is_link(entry.path());
}

bool is_stream(const fs::path& path) {
    return full_path(path).native().starts_with(LR"(\\.\)");
}

std::array<std::int64_t, 4> stamp_of(const fs::path& path) {
    const Handle file(path, FILE_READ_ATTRIBUTES);
    BY_HANDLE_FILE_INFORMATION facts{};
    FILE_BASIC_INFO times{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == 0 ||
        GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times) == 0) {
        return {};
    }
    const auto joined = [](std::uint64_t high, std::uint64_t low) {
        return static_cast<std::int64_t>(high << 32 | low);
    };
    return {times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart, joined(facts.nFileSizeHigh, facts.nFileSizeLow),
            joined(facts.nFileIndexHigh, facts.nFileIndexLow)};
}

fs::file_time_type write_time(const fs::path& path) {
    const Handle file(path, FILE_READ_ATTRIBUTES);
    FILE_BASIC_INFO times{};
    if (!file || GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times) == 0) {
        return fs::file_time_type::min();
    }
    const std::chrono::sys_time<Ticks> time(Ticks(times.LastWriteTime.QuadPart) - kFrom1601To1970);
    return std::chrono::file_clock::from_sys(time);
}

void set_write_time(const fs::path& path, fs::file_time_type time) {
    // A time of zero is left as it is.
    FILE_BASIC_INFO times{};
    const auto since_1970 = std::chrono::floor<Ticks>(std::chrono::file_clock::to_sys(time).time_since_epoch());
    times.LastWriteTime.QuadPart = (since_1970 + kFrom1601To1970).count();
    SetFileInformationByHandle(Handle(path, FILE_WRITE_ATTRIBUTES).get(), FileBasicInfo, &times, sizeof times);
}

}  // namespace platform
