#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>

#include "platform/temporary_folder.hpp"

namespace platform {

/// what() is the system's reason, such as a missing file or a missing dependency.
class CannotLoad : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A .so or a .dll, which stays loaded while this object or a copy of it lives.
class SharedLibrary {
public:
    /// Loads a library that is installed, or that lies beside a Windows program. Throws CannotLoad.
    static SharedLibrary named(const char* posix_name, const char* windows_name);

    /// Loads a private copy of the file. So the file may be rewritten while the library runs, and the new version may
    /// be loaded beside the old one. `inspect` sees the copy before it is loaded, and may throw. Throws CannotLoad.
    static SharedLibrary copy_of(const std::filesystem::path& file,
                                 const std::function<void(const std::filesystem::path& copy)>& inspect = {});

    /// An exported function or variable, as in `find<int(int)>("twice")`. Null if there is none.
    template <class Symbol>
    [[nodiscard]] Symbol* find(const char* name) const {
        return reinterpret_cast<Symbol*>(address_of(name));
    }

private:
    explicit SharedLibrary(std::shared_ptr<void> handle) : handle_(std::move(handle)) {}

    /// `original` is the file that `file` is a copy of, if any. `folder` is kept until the library is unloaded.
    static SharedLibrary load(const std::filesystem::path& file, const std::filesystem::path& original,
                              std::shared_ptr<TemporaryFolder> folder);

    [[nodiscard]] void* address_of(const char* name) const;

    std::shared_ptr<void> handle_;
};

}  // namespace platform
