#include "project/init/init.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "platform/files.hpp"
#include "project/configuration.hpp"
#include "project/init/recognise.hpp"
#include "project/init/setup.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) || platform::is_link(path);
}

/// A bspc.cfg within a game would cut its folder off from the game, and one above a game would hide that game.
void refuse_wrong_folder(const fs::path& folder, const std::vector<fs::path>& base_games) {
    std::error_code ignored;
    if (is_there(folder) && !fs::is_directory(folder, ignored)) {
        throw UsageError(fmt::format("'{}' is not a folder", folder.string()));
    }
    const std::set<fs::path> files = formats::files_in(folder);
    if (files.empty() || is_top_of_game(folder)) {
        return;
    }
    const auto refuse = [&](std::string_view relation, const fs::path& game) {
        throw UsageError(fmt::format("'{}' is not a game folder, but {} one; run: bspc init {}", folder.string(),
                                     relation, shell_word(game.lexically_normal().string())));
    };
    if (const fs::path outer = formats::find_game_folder(folder); is_top_of_game(outer)) {
        refuse("lies in", outer);
    }
    const bool has_maps = std::ranges::any_of(files, [](const fs::path& each) { return each.extension() == ".map"; });
    for (const fs::path& inner : files) {
        const bool is_base = std::ranges::count(base_games, identity_of(inner), identity_of) > 0;
        if (!has_maps && !is_base && !formats::is_hidden(inner.filename()) && is_top_of_game(inner)) {
            refuse("holds", inner);
        }
    }
}

/// A line that the reader takes for this base game.
std::string game_line(const fs::path& base, const fs::path& file) {
    const bool is_beside = identity_of(base).parent_path() == identity_of(file.parent_path()).parent_path();
    const std::string path = base.is_absolute() && !is_beside
                                 ? base.string()
                                 : identity_of(base).lexically_proximate(identity_of(file.parent_path())).string();
    for (const char* form : {"game = {}", "game = \"{}\"", "game = '{}'", "game = \"./{}\""}) {
        std::string line = fmt::format(fmt::runtime(form), path);
        try {
            const Configuration read({(identity_of(file.parent_path()) / file.filename()).string(), line}, false);
            if (read.base_games().size() == 1 && identity_of(read.base_games().front()) == identity_of(base)) {
                return line;
            }
        } catch (const UsageError&) {
            continue;
        }
    }
    throw UsageError(fmt::format("a bspc.cfg cannot name the folder '{}'; rename it, or link to it", base.string()));
}

/// The command line's options for a game with these folders.
std::vector<options::Assignment> assignments_for(const Settings& given, const std::vector<fs::path>& folders) {
    std::vector<options::Assignment> assignments;
    for (const auto& [name, value] : given.assigned) {
        if (name != "game") {
            assignments.push_back({name, value});
        }
    }
    for (const fs::path& folder : folders) {
        assignments.push_back({"game", (folder.string().starts_with('~') ? "." / folder : folder).string()});
    }
    return assignments;
}

std::string new_configuration(const Settings& given, const fs::path& file, InitResult& result) {
    const fs::path folder = file.parent_path();
    std::vector<fs::path> bases = given.game_folders.empty() ? find_base_games(folder) : given.game_folders;
    std::erase_if(bases, [&](const fs::path& base) { return identity_of(base) == identity_of(folder); });
    std::vector<fs::path> folders = bases;
    folders.push_back(folder);
    Workspace workspace(assignments_for(given, folders));
    const Settings& settings = workspace.settings_for(folder);
    const formats::GameFiles& files = workspace.game(settings).files;

    DialectGuess guess{settings.dialect};
    if (given.assigned.contains("dialect")) {
        guess.reason = "--dialect said so";
    } else if (settings.assigned.contains("dialect")) {
        guess.reason = "the base game's bspc.cfg says so";
    } else if (settings.dialect->id == decl::DialectId::darkmod) {
        guess.reason = fmt::format("the game has {}", formats::kMissionFile);
    } else if (settings.dialect->id == decl::DialectId::quake3) {
        guess.reason = "the folder is a package";
    } else {
        guess = guess_dialect(settings.game_folders, files);
    }
    result.choices.push_back(fmt::format("dialect = {}, since {}", guess.dialect->name, guess.reason));
    std::string text = fmt::format(
        "# Marks this folder as a game folder, and holds defaults for the options of bspc.\n\n"
        "# Chosen since {}.\ndialect = {}\n",
        one_line(guess.reason), guess.dialect->name);
    text += bases.empty() ? "" : "\n# This folder's files override those of its base games.\n";
    for (const fs::path& base : bases) {
        result.choices.push_back(game_line(base, file));
        text.append(result.choices.back()).append("\n");
    }
    for (const decl::Diagnostic& fault : workspace.game(settings).faults.list()) {
        if (fault.rule == formats::rules::kMissingPackage.name) {
            result.steps.push_back(fmt::format("In {}, {}.", one_line(fault.file), one_line(fault.message)));
        }
    }
    return text;
}

/// Returns false if something is there already. A link counts, even one that leads nowhere. Throws FileError.
bool create_file(const Setup::File& file, const fs::path& game) {
    // The folders that hold the game are the user's own choice. Those within it may be a stranger's.
    const fs::path top = identity_of(game);
    for (fs::path folder = file.path.parent_path(); !folder.empty() && folder != game; folder = folder.parent_path()) {
        if (platform::is_link(folder)) {
            throw formats::FileError(folder, "this is a link, and nothing is written through one");
        }
        if (is_inside(top, identity_of(folder))) {
            break;
        }
    }
    if (is_there(file.path)) {
        return false;
    }
    std::error_code error;
    fs::create_directories(file.path.parent_path(), error);
    std::FILE* out = error ? nullptr : platform::open_file(file.path, platform::Access::create_new);
    if (out != nullptr) {
        const bool is_whole = std::fwrite(file.bytes.data(), 1, file.bytes.size(), out) == file.bytes.size();
        if (std::fclose(out) == 0 && is_whole) {
            return true;
        }
    }
    const std::string reason = error ? error.message() : std::generic_category().message(errno);
    if (out != nullptr) {
        // The next run would keep half a file.
        fs::remove(file.path, error);
    }
    throw formats::FileError(file.path, "cannot write this file: " + reason);
}

/// Writes one part's files. If one fails, the part's steps are not worth taking.
void carry_out(const Setup& setup, const fs::path& game, Report& report, InitResult& result) {
    try {
        for (const Setup::File& file : setup.files) {
            (create_file(file, game) ? result.written : result.kept).push_back(file.path.lexically_normal());
        }
        result.steps.insert(result.steps.end(), setup.steps.begin(), setup.steps.end());
    } catch (const formats::FileError& error) {
        report.add_fatal(error);
    }
}

}  // namespace

InitResult init_game(Workspace& workspace, const fs::path& folder) {
    const Settings& given = workspace.given();
    refuse_wrong_folder(folder, given.game_folders);
    const fs::path file = folder / formats::kConfigurationFile;
    const fs::path game = file.parent_path();
    if (std::error_code error; !fs::create_directories(game, error) && error) {
        throw formats::FileError(game, "cannot make this folder: " + error.message());
    }
    InitResult result;
    if (!is_there(file)) {
        create_file({file, new_configuration(given, file, result)}, game);
        result.written.push_back(file.lexically_normal());
    } else {
        result.kept.push_back(file.lexically_normal());
        if (given.assigned.contains("dialect") || !given.game_folders.empty()) {
            result.steps.emplace_back("bspc.cfg was kept, so --dialect and --game changed nothing. Edit that file.");
        }
    }

    // The editors are set up for the game as every other command will find it.
    Workspace configured({{"game", ("." / game).string()}, {"follow-links", given.follow_links ? "true" : "false"}});
    const Settings& settings = configured.settings_for(game);
    if (settings.mission_without_base) {
        result.steps.emplace_back(
            "The Dark Mod itself was not found. Move the mission into the game's fms/ folder, or add a line "
            "'game = FOLDER' to bspc.cfg.");
    }
    if (given.for_trenchbroom) {
        Setup setup;
        set_up_trenchbroom(settings, configured.game(settings).files, setup);
        carry_out(setup, settings.own_folders.back(), workspace.report(), result);
    }
    for (const auto& [is_wanted, set_up] :
         {std::pair{given.for_netradiant, &set_up_netradiant}, {given.for_ci, &set_up_workflow}}) {
        if (Setup setup; is_wanted) {
            set_up(settings, setup);
            carry_out(setup, settings.own_folders.back(), workspace.report(), result);
        }
    }
    return result;
}

}  // namespace bspc
