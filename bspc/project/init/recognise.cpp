#include "project/init/recognise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "project/game_paths.hpp"
#include "project/init/setup.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;
using decl::DialectId;

/// A file that only one dialect's games have, by how its name in the game starts and ends.
struct FileSign {
    std::string_view start;
    std::string_view end;
    DialectId dialect;
};

/// The first that fits applies.
constexpr std::array kFileSigns{
    FileSign{"def/", ".object", DialectId::native},       FileSign{"def/", ".terrain", DialectId::native},
    FileSign{"def/", ".agent", DialectId::native},        FileSign{"tdm_", ".pk4", DialectId::darkmod},
    FileSign{"def/tdm_", ".def", DialectId::darkmod},     FileSign{"materials/tdm_", ".mtr", DialectId::darkmod},
    FileSign{"xdata/", ".xd", DialectId::darkmod},        FileSign{"", ".resources", DialectId::bfg},
    FileSign{"renderprogs", "", DialectId::bfg},          FileSign{"_tb/fgd/doom-3", ".fgd", DialectId::bfg},
    FileSign{"maps/", "_extra_ents.map", DialectId::bfg}, FileSign{"pak0", ".pk4", DialectId::doom3},
};

/// Text that only one dialect's maps or definitions have.
struct TextSign {
    std::string_view text;
    DialectId dialect;
};

constexpr std::array kTextSigns{
    TextSign{"atdm:", DialectId::darkmod},
    TextSign{"// Game: Doom 3 BFG", DialectId::bfg},
    TextSign{"// Game: Quake 3", DialectId::quake3},
};

/// Of two that know equally many of a game's keywords, the earlier is chosen.
constexpr std::array kEnginesWithMaterials{DialectId::doom3, DialectId::darkmod, DialectId::bfg, DialectId::xreal};

/// The folders that engines load under a mod.
constexpr std::array<std::string_view, 6> kBaseFolders{"base", "baseq3", "baseoa", "baseq2", "id1", "valve"};

/// The names of the game's files and archives.
std::vector<std::string> names_in(const std::vector<fs::path>& folders, const formats::GameFiles& files) {
    std::vector<std::string> names;
    for (const fs::path& folder : folders) {
        for (const fs::path& file : formats::files_in(folder)) {
            if (formats::is_archive(file)) {
                names.push_back(file.filename().string());
            }
        }
    }
    std::ranges::transform(files.list_all(), std::back_inserter(names), &formats::GameFile::name);
    return names;
}

const std::string* find_name(const std::vector<std::string>& names, std::string_view start, std::string_view end) {
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
        return decl::starts_with_ignoring_case(name, start) && decl::to_lower(name).ends_with(end);
    });
    return found != names.end() ? &*found : nullptr;
}

std::optional<DialectGuess> guess_by_text(const formats::GameFiles& files) {
    for (const formats::GameFile* file : files.list_all()) {
        try {
            const std::string text =
                is_level(file->name) || decl::starts_with_ignoring_case(file->name, "def/") ? files.read(*file) : "";
            for (const auto& [sign, dialect] : kTextSigns) {
                if (text.find(sign) != std::string::npos) {
                    return DialectGuess{&decl::dialect(dialect), fmt::format("{} has '{}'", file->name, sign)};
                }
            }
        } catch (const formats::FileError&) {
            continue;
        }
    }
    return std::nullopt;
}

struct Misfit {
    std::ptrdiff_t foreign_words = 0;
    std::ptrdiff_t missing_images = 0;
};

Misfit misfit_of(const formats::GameFiles& files, DialectId dialect) {
    const DeclaredGame game(files, decl::dialect(dialect));
    const decl::Diagnostics faults = game.library.check(game.analysis.files());
    const auto count = [&](const decl::Rule& rule) {
        return std::ranges::count(faults.list(), rule.name, &decl::Diagnostic::rule);
    };
    return {count(decl::rules::kWrongDialect), count(decl::rules::kMissingImage)};
}

/// `native` takes every keyword, so it would always win. It is chosen only where the engine could not draw the game.
DialectGuess guess_by_keywords(const formats::GameFiles& files) {
    std::array<Misfit, kEnginesWithMaterials.size()> misfits;
    std::ranges::transform(kEnginesWithMaterials, misfits.begin(), [&](DialectId id) { return misfit_of(files, id); });
    const auto* best = std::ranges::min_element(misfits, {}, &Misfit::foreign_words);
    const decl::Dialect& engine = decl::dialect(kEnginesWithMaterials[best - misfits.begin()]);
    if (best != misfits.begin()) {
        return {&engine, fmt::format("the declarations have words that {} knows and Doom 3 does not", engine.engine)};
    }
    if (best->missing_images > misfit_of(files, DialectId::native).missing_images) {
        return {&decl::dialect(DialectId::native), "the materials use images that Doom 3 cannot read"};
    }
    return {&engine, "the declarations are written as Doom 3's are"};
}

}  // namespace

DialectGuess guess_dialect(const std::vector<fs::path>& folders, const formats::GameFiles& files) {
    const std::vector<std::string> names = names_in(folders, files);
    for (const auto& [start, end, dialect] : kFileSigns) {
        if (const std::string* name = find_name(names, start, end)) {
            return {&decl::dialect(dialect), "the game has " + *name};
        }
    }
    const bool has_materials = find_name(names, "materials/", ".mtr") != nullptr;
    if (const std::string* shader = find_name(names, "scripts/", ".shader"); shader != nullptr && !has_materials) {
        return {&decl::dialect(DialectId::quake3), "the game has " + *shader};
    }
    if (std::optional<DialectGuess> guess = guess_by_text(files)) {
        return std::move(*guess);
    }
    return has_materials ? guess_by_keywords(files)
                         : DialectGuess{&decl::dialect(DialectId::native), "nothing here is one engine's own"};
}

std::vector<fs::path> find_base_games(const fs::path& mod) {
    const auto is_base = [](const fs::path& folder) {
        return std::ranges::count(kBaseFolders, decl::to_lower(folder.filename().string())) > 0;
    };
    if (const fs::path whole = identity_of(mod); !is_base(whole) && !formats::is_package_folder(whole)) {
        for (const fs::path& other : formats::files_in(whole.parent_path())) {
            if (is_base(other) && is_top_of_game(other)) {
                return {other};
            }
        }
    }
    return {};
}

bool is_top_of_game(const fs::path& folder) {
    constexpr std::array<std::string_view, 5> kNames{"maps", "materials", "def", formats::kMissionFile,
                                                     formats::kConfigurationFile};
    return formats::is_package_folder(identity_of(folder)) ||
           std::ranges::any_of(formats::files_in(folder), [&](const fs::path& file) {
               return formats::is_archive(file) ||
                      std::ranges::count(kNames, decl::to_lower(file.filename().string())) > 0;
           });
}

}  // namespace bspc
