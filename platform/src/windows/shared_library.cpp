#include "platform/shared_library.hpp"

#include "win32.hpp"

namespace platform {
namespace {

std::string why_not_loaded(DWORD error, bool file_exists) {
    if (error == ERROR_MOD_NOT_FOUND) {
        return file_exists ? "a DLL that it needs is missing" : "it, or a DLL that it needs, is missing";
    }
    if (error == ERROR_BAD_EXE_FORMAT) {
        return "it is not a DLL for 64-bit Windows";
    }
    return std::system_category().message(static_cast<int>(error));
}

}  // namespace

SharedLibrary SharedLibrary::load(const std::filesystem::path& file, const std::filesystem::path& original,
                                  std::shared_ptr<TemporaryFolder> folder) {
    // The DLLs that a copy needs lie beside its original. The current folder, which may be a stranger's game, is never
    // searched.
    const std::filesystem::path beside = original.parent_path().make_preferred();
    DLL_DIRECTORY_COOKIE added = original.empty() ? nullptr : AddDllDirectory(beside.c_str());
    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE handle =
        LoadLibraryExW(std::filesystem::path(file).make_preferred().c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    const DWORD error = GetLastError();
    SetThreadErrorMode(mode, nullptr);
    if (added != nullptr) {
        RemoveDllDirectory(added);
    }
    if (handle == nullptr) {
        throw CannotLoad((original.empty() ? file.string() + ": " : "") + why_not_loaded(error, !original.empty()));
    }
    return SharedLibrary(
        {handle, [kept = std::move(folder)](void* loaded) { FreeLibrary(static_cast<HMODULE>(loaded)); }});
}

void* SharedLibrary::address_of(const char* name) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_.get()), name));
}

}  // namespace platform
