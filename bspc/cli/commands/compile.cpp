#include "cli/commands/compile.hpp"

#include <array>

#include "cli/pipeline/cache_settings.hpp"
#include "cli/pipeline/rebake.hpp"
#include "cli/pipeline/watch.hpp"
#include "cli/threads.hpp"

namespace bspc::cli {
namespace {

constexpr std::array kOptions{
    Option{"output", Option::Kind::path, "FILE.bmap", "where the .bmap goes; other outputs take its folder and stem",
           'o'},
    Option{"out-dir", Option::Kind::path, "DIR", "put the outputs there, each under its map's path in the game"},
    Option{"emit", Option::Kind::value, "bmap,proc,gltf", "what to write, any of these; bmap by default"},
    Option{"vis", Option::Kind::value, "none|fast|full", "how tight the visibility table is; fast by default"},
    Option{"chunk-size", Option::Kind::value, "UNITS", "how wide a chunk may be; beats worldspawn's chunk_size"},
    Option{"screen-height", Option::Kind::value, "PIXELS",
           "the screen that mip levels are chosen for; 1080 by default"},
    Option{"fov", Option::Kind::value, "DEGREES", "that screen's vertical field of view; 60 by default"},
    Option{"raw-textures", Option::Kind::flag, "", "store textures as RGBA8, with no block compression"},
    kThreadsOption,
    Option{"report", Option::Kind::path, "FILE.json", "write each stage's time and counts"},
    Option{"allow-leaks", Option::Kind::flag, "", "compile a map that leaks, so that it can be viewed"},
    Option{"overview", Option::Kind::path, "FILE.png", "draw a plan of the areas, portals and leaks"},
    Option{"debug-portals", Option::Kind::flag, "", "add a translucent surface on each areaportal"},
    Option{"compress", Option::Kind::flag, "", "compress the .bmap, which takes longer to write and to load"},
    Option{"revision", Option::Kind::value, "LABEL", "a label for the .bmap to carry, such as a commit's name"},
    Option{"watch", Option::Kind::flag, "", "compile again whenever a map or anything that it uses changes"},
    Option{"depfile", Option::Kind::path, "FILE", "write what the outputs depend on, for Make or Ninja"},
    kNoCacheOption,
    kCacheDirOption,
    kCacheSizeOption,
};

void compile_command(Invocation& invocation) {
    if (invocation.operands().empty()) {
        throw UsageError("give a .map file, or several, or a folder");
    }
    compile_maps(invocation, invocation.operands(), {});
}

}  // namespace

void compile_maps(Invocation& invocation, std::span<const std::string> operands, const DmapWords& words) {
    if (invocation.command_line_settings().flag("watch")) {
        watch(invocation, operands, words);
    } else {
        rebake(invocation, operands, words, nullptr);
    }
}

std::span<const Option> compile_options() noexcept {
    return kOptions;
}

const Command kCompileCommand{
    .name = "compile",
    .operands = "MAP...",
    .summary = "Compile maps to .bmap, .proc or glTF.",
    .details =
        "The word 'compile' may be left out. A folder stands for its maps, and those\n"
        "that are up to date are skipped. Outputs go beside each map by default.\n",
    .examples =
        "bspc maps/start.map\n"
        "bspc maps/start.map --emit bmap,proc -o out/start.bmap\n"
        "bspc maps/start.map --allow-leaks --overview plan.png\n"
        "bspc . --out-dir baked --vis full --compress\n",
    .options = kOptions,
    .run = compile_command,
};

}  // namespace bspc::cli
