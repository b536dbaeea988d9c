#include "platform/environment.hpp"

#include <cstdlib>

namespace platform {

void set_environment(const std::string& name, const std::string& value) {
    if (value.empty()) {
        unsetenv(name.c_str());
    } else {
        setenv(name.c_str(), value.c_str(), 1);
    }
}

std::filesystem::path program_path() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

}  // namespace platform
