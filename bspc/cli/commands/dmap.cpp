#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/commands/compile.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "project/rules.hpp"

namespace bspc::cli {
namespace {

namespace fs = std::filesystem;

struct Word {
    std::string_view name;
    /// Why it has no effect, if it has none.
    std::string_view excuse;
    std::size_t arguments = 0;
    bool DmapWords::* flag = nullptr;
};

constexpr std::string_view kOneWay = "bspc cuts and triangulates surfaces in one way";
constexpr std::string_view kOneTree = "the areas do not depend on how the tree is cut";
constexpr std::string_view kSeeReport = "--report gives each stage's figures";
constexpr std::string_view kSeeOverview = "--overview draws the map";

constexpr std::array kWords{
    Word{"noFlood", "", 0, &DmapWords::no_flood},
    Word{"noCurves", "", 0, &DmapWords::no_curves},
    Word{"noCM", "bspc removes the old .cm, and the engine makes a new one"},
    Word{"noAAS", "bspc writes no .aas; the engine's runAAS makes them"},
    Word{"shadowOpt", "bspc writes no shadow volumes, and the engine makes its own", 1},
    Word{"noCarve", kOneWay},
    Word{"noClipSides", kOneWay},
    Word{"noOpt", kOneWay},
    Word{"noTjunc", kOneWay},
    Word{"noMerge", kOneWay},
    Word{"lightCarve", kOneWay},
    Word{"noLightCarve", kOneWay},
    Word{"altsplit", kOneTree},
    Word{"blockSize", kOneTree, 3},
    Word{"v", kSeeReport},
    Word{"v2", kSeeReport},
    Word{"verbose", kSeeReport},
    Word{"verboseentities", kSeeReport},
    Word{"asciiTree", kSeeReport},
    Word{"draw", kSeeOverview},
    Word{"debug", kSeeOverview},
    Word{"glview", kSeeOverview},
    Word{"obj", kSeeOverview},
    Word{"editorOutput", "--format chooses how faults are reported"},
    Word{"noModels", "dmap ignores it too"},
    Word{"inlineAll", "worldspawn's inlineAllStatics key asks for that"},
};

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos;
}

[[noreturn]] void reject(const std::string& word) {
    decl::NearestName nearest(word);
    for (const Word& known : kWords) {
        nearest.consider(known.name);
    }
    throw UsageError(fmt::format("'{}' is not one of dmap's options{}", word,
                                 nearest.best() ? decl::did_you_mean(nearest.best()) : "; give one map, after them"));
}

void dmap(Invocation& invocation) {
    const std::span<const std::string> operands = invocation.line.operands;
    if (operands.empty()) {
        throw UsageError("give a map's name");
    }
    DmapWords words{.is_dmap = true};
    const fs::path map = find_dmap_operand(operands.back(), invocation.workspace.given());
    decl::Diagnostics notes;
    for (std::size_t i = 0; i + 1 < operands.size(); ++i) {
        const std::string name = operands[i].substr(operands[i].starts_with('-') ? 1 : 0);
        const auto* word = std::ranges::find_if(
            kWords, [&](const Word& known) { return decl::equals_ignoring_case(known.name, name); });
        if (word == kWords.end()) {
            reject(name);
        }
        for (std::size_t left = word->arguments; left > 0 && i + 2 < operands.size() && is_number(operands[i + 1]);
             --left) {
            ++i;
        }
        if (word->flag != nullptr) {
            words.*word->flag = true;
        } else {
            notes.add(kOptionIgnored, map.string(), fmt::format("'{}' has no effect: {}", word->name, word->excuse));
        }
    }
    invocation.workspace.report().add(std::move(notes), invocation.workspace.settings_for(map));
    compile_maps(invocation, {{map.string()}, words});
}

}  // namespace

const Command kDmapCommand{
    .name = "dmap",
    .operands = "[WORD]... MAP",
    .summary = "Compile maps/MAP.map to a .proc, taking dmap's words.",
    .details =
        "noFlood compiles a map that leaks, and noCurves leaves out patches. dmap's\n"
        "other words are accepted, with a note that says why they have no effect.\n"
        "Here --emit is proc by default. As dmap does, it removes the map's .reg, its\n"
        ".cm and the engine's binary copies. Give MAP.reg to compile a region.\n",
    .examples =
        "bspc dmap start\n"
        "bspc dmap --dialect doom3 noFlood start\n",
    .options = kCompileOptions,
    .run = dmap,
    .operands_may_start_with_dash = true,
};

}  // namespace bspc::cli
