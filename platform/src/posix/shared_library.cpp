#include "platform/shared_library.hpp"

#include <dlfcn.h>

#include <string>

namespace platform {

SharedLibrary SharedLibrary::load(const std::filesystem::path& file, const std::filesystem::path& original,
                                  std::shared_ptr<TemporaryFolder> folder) {
    // A user's library is bound at once, so that a missing function is an error here and not a crash later.
    // An installed one stays loaded, since OpenCL's loader frees nothing when it is unloaded.
    void* handle = dlopen(file.c_str(), (original.empty() ? RTLD_LAZY | RTLD_NODELETE : RTLD_NOW) | RTLD_LOCAL);
    if (handle == nullptr) {
        const std::string reason = dlerror();
        const std::string copy = file.string() + ": ";
        throw CannotLoad(!original.empty() && reason.starts_with(copy) ? reason.substr(copy.size()) : reason);
    }
    return SharedLibrary({handle, [kept = std::move(folder)](void* loaded) { dlclose(loaded); }});
}

void* SharedLibrary::address_of(const char* name) const {
    return dlsym(handle_.get(), name);
}

}  // namespace platform
