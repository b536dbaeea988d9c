#include <algorithm>
#include <array>

#include "decl/text.hpp"
#include "formats/game_files.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;

bool is_known_folder(const fs::path& folder) {
    constexpr std::array<std::string_view, 4> kOthers{"maps", "models", "textures", "scripts"};
    const std::string name = decl::to_lower(folder.filename().string());
    return std::ranges::count(kOthers, name) > 0 ||
           std::ranges::count(decl::declaration_folders(), name, &decl::DeclFolder::name) > 0;
}

template <typename Test>
std::optional<fs::path> find_upwards(fs::path folder, const Test& test) {
    for (; !test(folder); folder = folder.parent_path()) {
        if (!folder.has_relative_path()) {
            return std::nullopt;
        }
    }
    return folder;
}

}  // namespace

fs::path find_game_folder(const fs::path& input) {
    std::error_code ignored;
    fs::path own = fs::absolute(input.empty() ? "." : input).lexically_normal();
    const bool is_folder = fs::is_directory(own, ignored);
    if (!is_folder || !own.has_filename()) {
        own = own.parent_path();
    }

    std::optional<fs::path> game = find_upwards(own, [&](const fs::path& folder) {
        return fs::is_regular_file(folder / kConfigurationFile, ignored) ||
               fs::is_regular_file(folder / kMissionFile, ignored);
    });
    // An archive lies directly in its game folder, and a folder that has materials is one, whatever lies above.
    const bool is_game = is_folder ? fs::is_directory(own / "materials", ignored) : is_archive(input);
    if (!game && !is_game) {
        if (const auto known = find_upwards(own, is_known_folder)) {
            game = known->parent_path();
        }
    }
    return input.is_absolute() ? game.value_or(own) : game.value_or(own).lexically_proximate(fs::current_path());
}

}  // namespace formats
