#include "support/game_folder.hpp"

#include <zip.h>

#include <random>
#include <sstream>
#include <stdexcept>

#include "cli/run.hpp"
#include "formats/files.hpp"
#include "platform/environment.hpp"

namespace support {
namespace {

namespace fs = std::filesystem;

/// Takes the place of the user's own, outside the game folder.
fs::path cache_home_of(const fs::path& game) {
    return game.string() + "-cache";
}

}  // namespace

GameFolder::GameFolder(const Files& files) {
    do {
        path_ =
            formats::identity_of(fs::temp_directory_path()) / ("bspc-test-" + std::to_string(std::random_device()()));
    } while (!fs::create_directory(path_));
    for (const auto& [name, bytes] : files) {
        write(name, bytes);
    }
}

GameFolder::~GameFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    fs::remove_all(cache_home_of(path_), ignored);
}

void GameFolder::write(const std::string& name, const std::string& bytes) const {
    formats::write_file_atomically(path_ / name, bytes);
}

void GameFolder::write_archive(const std::string& name, const Files& files) const {
    fs::create_directories((path_ / name).parent_path());
    zip_t* zip = zip_open((path_ / name).string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    bool written = zip != nullptr;
    for (const auto& [entry, bytes] : files) {
        written = written && zip_file_add(zip, entry.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0),
                                          ZIP_FL_ENC_RAW) >= 0;
    }
    if (!written || zip_close(zip) != 0) {
        throw std::runtime_error("cannot write " + name);
    }
}

std::string GameFolder::read(const std::string& name) const {
    return formats::read_file(path_ / name);
}

bool GameFolder::has(const std::string& name) const {
    return fs::exists(path_ / name);
}

Outcome GameFolder::run(const std::vector<std::string>& arguments, const std::string& input) const {
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    const fs::path before = fs::current_path();
    fs::current_path(path_);
    platform::set_environment("XDG_CACHE_HOME", cache_home_of(path_).string());
    const int status = bspc::cli::run(arguments, {in, out, err});
    fs::current_path(before);
    return {status, out.str(), err.str()};
}

}  // namespace support
