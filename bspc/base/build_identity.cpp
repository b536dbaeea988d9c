#include "base/build_identity.hpp"

#include <filesystem>
#include <string>
#include "platform/environment.hpp"
#include "platform/files.hpp"

namespace bspc {
namespace {

Hash hash_of_loaded_files() noexcept {
    std::string text;
    for (const std::filesystem::path& path : platform::program_files()) {
        std::error_code ignored;
        text += std::to_string(std::filesystem::file_size(path, ignored)) + ' ' +
                std::to_string(platform::write_time(path).time_since_epoch().count()) + ' ';
    }
    return hash_of(text);
}

// Taken before main(), so that it does not depend on which libraries have been opened since.
const Hash kIdentity = hash_of_loaded_files();

}  // namespace

const Hash& build_identity() {
    return kIdentity;
}

}  // namespace bspc
