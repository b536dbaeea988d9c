// TrenchBroom's configurations are in its expression language, which takes JSON if that is indented, since `}}` is a
// token, and has no escapes but those of a quote and a backslash.

#include <fmt/format.h>

#include <algorithm>

#include "decl/text.hpp"
#include "formats/files.hpp"
#include "platform/environment.hpp"
#include "platform/system.hpp"
#include "project/init/setup.hpp"
#include "project/json.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// In TrenchBroom's Quake 3 configuration, `bspc` is id's tool for bots.
constexpr std::string_view kToolVariable = "bspc_compiler";

constexpr std::string_view kGameConfig = R"({
    "version": 9,
    "name": "",
    "fileformats": [],
    "filesystem": {"searchpath": "", "packageformat": {"extensions": [".pk3", ".pk4", ".dpk"], "format": "zip"}},
    "materials": {
        "root": "textures",
        "extensions": [".tga", ".png", ".jpg", ".jpeg", ".dds", ".bmp", ".hdr"],
        "shaderSearchPath": "scripts",
        "excludes": []
    },
    "entities": {"definitions": ["entities.fgd"], "defaultcolor": "0.6 0.6 0.6 1.0"},
    "tags": {
        "brush": [{"name": "Trigger", "attribs": ["transparent"], "match": "classname", "pattern": "trigger_*"}],
        "brushface": [
            {"name": "See-through", "attribs": ["transparent"], "match": "surfaceparm",
             "pattern": ["trans", "fog", "areaportal"]},
            {"name": "Caulk", "match": "material", "pattern": "common/caulk"}
        ]
    }
})";

/// TrenchBroom looks for a game's files in one folder, and then in the folders that a map names as its mods.
struct SearchPaths {
    fs::path game_path;
    std::string base;
    std::vector<std::string> mods;
};

SearchPaths search_paths_of(const Settings& settings) {
    const fs::path own = formats::identity_of(settings.game_folders.back());
    SearchPaths paths{settings.game_folders.size() > 1 ? own.parent_path() : own};
    for (const fs::path& folder : settings.game_folders) {
        paths.mods.push_back(one_line(formats::identity_of(folder).lexically_proximate(paths.game_path).string()));
    }
    paths.base = paths.mods.front();
    paths.mods.erase(paths.mods.begin());
    return paths;
}

/// The first is the editor's default. The name of the format, which heads a map, chooses its conventions.
std::vector<std::string_view> map_formats_for(const DeclaredGame& game) {
    if (game.library.dialect().id == decl::DialectId::bfg) {
        return {"Valve"};
    }
    if (game.library.dialect().id != decl::DialectId::native || !game.all(decl::DeclType::material).empty()) {
        return {"Quake3 (Valve)", "Quake3 (legacy)", "Valve", "Standard"};
    }
    return {"Valve", "Standard", "Quake2 (Valve)", "Quake2", "Quake3 (Valve)", "Quake3 (legacy)"};
}

/// A game of Quake's or Quake 2's kind is known by its palette, without which the editor cannot show its textures.
void add_paletted_textures(const formats::GameFiles& files, Json& config) {
    struct Kind {
        const char* palette;
        const char* extension;
        bool has_wads;
    };
    for (const auto& [palette, extension, has_wads] :
         {Kind{"gfx/palette.lmp", ".D", true}, Kind{"pics/colormap.pcx", ".wal", false}}) {
        if (const formats::GameFile* file = files.find(palette)) {
            config["materials"]["palette"] = palette;
            config["materials"]["extensions"].push_back(extension);
            if (has_wads) {
                config["materials"]["attribute"] = "wad";
            }
            // The editor reads only one kind of archive.
            if (!file->archive || decl::to_lower(file->location.string()).find(".pak/") != std::string::npos) {
                config["filesystem"]["packageformat"] = {{"extension", ".pak"}, {"format", "idpak"}};
            }
            return;
        }
    }
}

std::string game_config(const std::string& name, const DeclaredGame& game, const SearchPaths& paths) {
    Json config = Json::parse(kGameConfig);
    config["name"] = name + " (bspc)";
    for (const std::string_view format : map_formats_for(game)) {
        Json& entry = config["fileformats"].emplace_back(Json{{"format", format}});
        if (!paths.mods.empty()) {
            entry["initialmap"] = format.find("Valve") != std::string_view::npos ? "new_valve.map" : "new.map";
        }
    }
    config["filesystem"]["searchpath"] = paths.base;
    if (game.library.dialect().id == decl::DialectId::native) {
        add_paletted_textures(game.files, config);
    }
    // Where an image with no declaration is no material, it is not offered as one.
    config["materials"]["excludes"].push_back(game.library.dialect().undeclared_material_is_opaque ? "*_stand_in"
                                                                                                   : "*");
    config["compilationTools"].push_back(
        {{"name", kToolVariable}, {"description", "The bspc that compiles maps, and not Quake 3's tool for bots"}});
    return config.dump(4) + '\n';
}

/// They compile the map as it was saved, so that the lines in a message are those that the editor can select by.
std::string compile_profiles(const Settings& settings) {
    std::vector<std::pair<std::string_view, std::string_view>> commands{
        {"View, and compile on each save", "view"}, {"Compile", "compile"}, {"Check", "check"}};
    if (settings.dialect->id == decl::DialectId::bfg) {
        commands.emplace_back("Compile for the engine", "dmap");
    }
    Json file{{"version", 1}};
    for (const auto& [name, command] : commands) {
        const Json task{{"type", "tool"},
                        {"tool", fmt::format("${{{}}}", kToolVariable)},
                        {"parameters", fmt::format(R"({} "${{MAP_DIR_PATH}}/${{MAP_FULL_NAME}}")", command)},
                        {"treatNonZeroResultCodeAsError", true}};
        file["profiles"].push_back({{"name", name}, {"workdir", "${MAP_DIR_PATH}"}, {"tasks", Json::array({task})}});
    }
    return file.dump(4) + '\n';
}

void add_first_maps(const fs::path& folder, const SearchPaths& paths, Setup& setup) {
    // The editor takes the backslash off a quote.
    const std::string mods = Json(fmt::format("{}", fmt::join(paths.mods, ";"))).dump();
    for (const auto& [file, keys] : {std::pair{"new.map", ""}, {"new_valve.map", "\"mapversion\" \"220\"\n"}}) {
        setup.files.push_back(
            {folder / file, fmt::format("{{\n\"classname\" \"worldspawn\"\n{}\"_tb_mod\" {}\n}}\n", keys, mods)});
    }
    setup.steps.push_back(fmt::format(
        "To see all the game's files in a map that you already have, give worldspawn the key _tb_mod {}.", mods));
}

const formats::GameFile* find_own_classes(const formats::GameFiles& files) {
    const std::vector<const formats::GameFile*> all = files.list_all();
    const auto found = std::ranges::find_if(all, [](const formats::GameFile* file) {
        const std::string name = decl::to_lower(file->name);
        return !file->archive &&
               (name.ends_with(".fgd") || name.ends_with("entities.def") || name.ends_with("entities.ent"));
    });
    return found != all.end() ? *found : nullptr;
}

void add_linking_steps(std::string folder, const std::string& name, Setup& setup) {
    if (platform::kIsWindows) {
        // A junction, unlike a symbolic link, needs no administrator. Its folders must be joined by backslashes.
        std::ranges::replace(folder, '/', '\\');
        setup.steps.emplace_back("Add the game to TrenchBroom, in a Command Prompt:");
        setup.steps.push_back(fmt::format(R"(    mkdir "{0}" 2>nul & mklink /J "{0}\{1}" "{2}")",
                                          R"(%APPDATA%\TrenchBroom\games)", name, folder));
    } else {
        setup.steps.emplace_back("Add the game to TrenchBroom:");
        setup.steps.push_back(fmt::format("    mkdir -p ~/.TrenchBroom/games && ln -sT {} ~/.TrenchBroom/games/{}",
                                          shell_word(folder), shell_word(name)));
    }
}

}  // namespace

void set_up_trenchbroom(const Settings& settings, const formats::GameFiles& files, Setup& setup) {
    const fs::path folder = settings.own_folders.back() / ".editors/trenchbroom";
    const std::string name = one_line(formats::identity_of(settings.own_folders.back()).filename().string());
    const SearchPaths paths = search_paths_of(settings);
    DeclaredGame game(files, *settings.dialect);
    setup.files.push_back({folder / "GameConfig.cfg", game_config(name, game, paths)});
    setup.files.push_back({folder / "CompilationProfiles.cfg", compile_profiles(settings)});
    add_linking_steps(formats::identity_of(folder).string(), name + "-bspc", setup);
    setup.steps.push_back(
        fmt::format("In TrenchBroom's preferences for '{} (bspc)', set the game path to {} and {} to {}.", name,
                    paths.game_path.string(), kToolVariable, platform::program_path().string()));
    if (!paths.mods.empty()) {
        add_first_maps(folder, paths, setup);
    }
    if (const auto* own = find_own_classes(files); own != nullptr && game.all(decl::DeclType::entity_def).empty()) {
        setup.steps.push_back(
            fmt::format("For the game's own classes, choose {} in the settings of the entity browser.",
                        own->location.lexically_normal().string()));
    }
    add_fgd(game, folder / "entities.fgd", setup);
    add_stand_ins(game, folder / "assets", setup);
    if (const decl::Dialect& dialect = *settings.dialect;
        dialect.syntax == decl::Syntax::id_tech4 && dialect.id != decl::DialectId::bfg) {
        setup.steps.push_back(
            fmt::format("{} cannot load the maps that TrenchBroom saves, though bspc can. Use "
                        "DarkRadiant for a map that the engine must run.",
                        dialect.engine));
    }
}

}  // namespace bspc
