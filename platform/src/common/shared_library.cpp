#include "platform/shared_library.hpp"

#include "platform/system.hpp"

namespace platform {

SharedLibrary SharedLibrary::named(const char* posix_name, const char* windows_name) {
    return load(kIsWindows ? windows_name : posix_name, {}, nullptr);
}

SharedLibrary SharedLibrary::copy_of(const std::filesystem::path& file,
                                     const std::function<void(const std::filesystem::path& copy)>& inspect) {
    try {
        auto folder = std::make_shared<TemporaryFolder>("bspc-library-");
        const std::filesystem::path copy = std::filesystem::absolute(folder->path() / file.filename());
        std::filesystem::copy_file(file, copy);
        if (inspect) {
            inspect(copy);
        }
        return load(copy, std::filesystem::absolute(file), std::move(folder));
    } catch (const std::system_error& error) {
        throw CannotLoad(error.code().message());
    }
}

}  // namespace platform
