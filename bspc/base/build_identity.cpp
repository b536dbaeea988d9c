#include "base/build_identity.hpp"

#include <link.h>

#include <filesystem>
#include <string>

namespace bspc {
namespace {

int add_size_and_time(dl_phdr_info* loaded, std::size_t /*size*/, void* text) {
    // The program itself has no name in this list.
    const std::filesystem::path path = *loaded->dlpi_name != '\0' ? loaded->dlpi_name : "/proc/self/exe";
    std::error_code ignored;
    *static_cast<std::string*>(text) +=
        std::to_string(std::filesystem::file_size(path, ignored)) + ' ' +
        std::to_string(std::filesystem::last_write_time(path, ignored).time_since_epoch().count()) + ' ';
    return 0;
}

Hash hash_of_loaded_files() noexcept {
    std::string text;
    dl_iterate_phdr(add_size_and_time, &text);
    return hash_of(text);
}

// Taken before main(), so that it does not depend on which libraries have been opened since.
const Hash kIdentity = hash_of_loaded_files();

}  // namespace

const Hash& build_identity() {
    return kIdentity;
}

}  // namespace bspc
