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
        "image or an object. The path of the room's .bmap is printed.\n",
    .examples =
        "bspview \"$(bspc preview models/demo/barrel.lwo)\"\n"
        "bspc preview textures/demo/wall -o wall.bmap\n",
    .options = "output name no-cache cache-dir cache-size",
    .run = preview_command,
    .reworded = {"output", "FILE.bmap", "where the .bmap goes; preview.bmap in the cache's folder by default", 'o'},
};

}  // namespace bspc::cli
