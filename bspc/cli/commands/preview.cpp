#include "project/preview.hpp"

#include "cli/command.hpp"
#include "cli/report/formats.hpp"

namespace bspc::cli {
namespace {

void preview_command(Invocation& invocation) {
    if (invocation.line.operands.size() != 1) {
        throw UsageError("give one model, material or object");
    }
    const std::optional<std::filesystem::path> output = preview(invocation.workspace, invocation.line.operands.front());
    if (output && invocation.workspace.first_settings().format == Format::text) {
        invocation.last_lines = printable(output->string()) + '\n';
    }
}

}  // namespace

const Command kPreviewCommand{
    .name = "preview",
    .operands = "ASSET",
    .summary = "Build a lit room round a model, a material or an object.",
    .details =
        "An ASSET is a model file, a declaration file, or the name of a material, an\n"
        "image, an object or an animated model. The path of the room's .bmap is\n"
        "printed. It holds every clip of an animated model.\n",
    .examples =
        "bspview \"$(bspc preview models/demo/barrel.lwo)\"\n"
        "bspview \"$(bspc preview demo/figure --play idle,walk --blend 0.3)\"\n"
        "bspc preview textures/demo/wall -o wall.bmap\n",
    .options = "output name play blend no-cache cache-dir cache-size",
    .run = preview_command,
    .reworded = {"output", "FILE.bmap", "where the .bmap goes; preview.bmap in the cache's folder by default", 'o'},
};

}  // namespace bspc::cli
