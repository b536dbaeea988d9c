#include "verify/verify.hpp"

#include <fmt/format.h>

#include <array>

#include "cli/bmap_operand.hpp"
#include "decl/text.hpp"

namespace bspc::cli {
namespace {

void verify_command(Invocation& invocation) {
    std::optional<BmapOperand> file = read_bmap_operand(invocation);
    if (!file) {
        return;
    }
    const loader::World world(std::move(file->map));
    const Settings& settings = invocation.workspace.given();
    auto [faults, lines] = verify(world, file->path, settings.rays, static_cast<std::uint32_t>(settings.seed));
    invocation.workspace.report().add(std::move(faults), settings);
    invocation.summary = fmt::format("Verified {} and {}", decl::counted(world.map().chunks.size(), "chunk"),
                                     decl::counted(lines, "sight line"));
}

}  // namespace

const Command kVerifyCommand{
    .name = "verify",
    .operands = "FILE.bmap",
    .summary = "Check a compiled map against its own geometry.",
    .details =
        "It checks every byte, that each triangle is drawn by the chunks it lies in,\n"
        "and that culling hides nothing along random sight lines.\n",
    .examples =
        "bspc verify maps/start.bmap\n"
        "bspc verify maps/start.bmap --rays 1000 --seed 7\n",
    .options = "rays seed",
    .run = verify_command,
};

}  // namespace bspc::cli
