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
constexpr std::string_view kSeeOverview = "--overview draws the map";

constexpr std::array kWords{
    Word{"noFlood", "", 0, &DmapWords::no_flood},
    Word{"noCurves", "", 0, &DmapWords::no_curves},
    Word{"noCM", "", 0, &DmapWords::no_cm},
    Word{"noAAS", "", 0, &DmapWords::no_aas},
    Word{"shadowOpt", "", 1},
    Word{"inlineAll", "", 0, &DmapWords::inline_all},
    Word{"v", "", 0, &DmapWords::verbose},
    Word{"v2", "", 0, &DmapWords::verbose},
    Word{"verbose", "", 0, &DmapWords::verbose},
    Word{"verboseentities", "", 0, &DmapWords::verbose},
    Word{"noLightCarve", ""},
    Word{"noCarve", kOneWay},
    Word{"noClipSides", kOneWay},
    Word{"noOpt", kOneWay},
    Word{"noTjunc", kOneWay},
    Word{"noMerge", kOneWay},
    Word{"lightCarve", kOneWay},
    Word{"altsplit", kOneTree},
    Word{"blockSize", kOneTree, 3},
    Word{"asciiTree", kSeeOverview},
    Word{"draw", kSeeOverview},
    Word{"debug", kSeeOverview},
    Word{"glview", kSeeOverview},
    Word{"obj", kSeeOverview},
    Word{"editorOutput", "--format chooses how faults are reported"},
    Word{"noModels", "dmap ignores it too"},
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
        if (word->name == "shadowOpt") {
            if (!is_number(operands[i])) {
                throw UsageError("give shadowOpt a number; 0 leaves out the shadow volumes");
            }
            words.no_shadows = operands[i].find_first_not_of('0') == std::string::npos;
        } else if (word->flag != nullptr) {
            words.*word->flag = true;
        } else if (!word->excuse.empty()) {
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
    .summary = "Compile maps/MAP.map to .proc, .cm and .aas, as dmap does.",
    .details =
        "noFlood compiles a map that leaks, and noCurves draws no patches. noCM, noAAS\n"
        "and shadowOpt 0 leave out the .cm, the .aas files and the shadow volumes.\n"
        "inlineAll inlines every static model, and v prints each stage's figures. dmap's\n"
        "other words are accepted, with a note that says why they have no effect.\n"
        "As dmap does, it removes the map's .reg and the engine's binary copies. Give\n"
        "MAP.reg to compile a region.\n",
    .examples =
        "bspc dmap start\n"
        "bspc dmap --dialect doom3 noFlood start\n",
    .options = kCompileOptions,
    .run = dmap,
    .reworded = {"emit", "bmap,proc,gltf,cm,aas", "what to write, any of these; proc,cm,aas by default"},
    .operands_may_start_with_dash = true,
};

}  // namespace bspc::cli
