#include "platform/environment.hpp"

#include <link.h>

#include <cstdlib>

namespace platform {

std::string environment(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr ? value : "";
}

void set_environment(const std::string& name, const std::string& value) {
    if (value.empty()) {
        unsetenv(name.c_str());
    } else {
        setenv(name.c_str(), value.c_str(), 1);
    }
}

std::filesystem::path home_folder() {
    return environment("HOME");
}

std::filesystem::path usual_cache_folder() {
    return home_folder() / ".cache";
}

std::filesystem::path program_path() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

std::vector<std::filesystem::path> program_files() {
    using Files = std::vector<std::filesystem::path>;
    Files files;
    const auto add = [](dl_phdr_info* loaded, std::size_t /*size*/, void* list) {
        // The program itself has no name in this list.
        static_cast<Files*>(list)->emplace_back(*loaded->dlpi_name != '\0' ? loaded->dlpi_name : "/proc/self/exe");
        return 0;
    };
    dl_iterate_phdr(add, &files);
    return files;
}

}  // namespace platform
