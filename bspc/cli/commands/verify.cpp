#include "cli/verify/verify.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "cli/bmap_operand.hpp"

namespace bspc::cli {
namespace {

constexpr std::size_t kMostOfOneRule = 10;
constexpr int kDefaultLines = 100'000;

constexpr std::array kOptions{
    Option{"rays", Option::Kind::value, "N", "how many sight lines to try; 100000 by default"},
    Option{"seed", Option::Kind::value, "N", "which lines they are; 1 by default"},
};

void verify(Invocation& invocation) {
    constexpr int kMost = std::numeric_limits<int>::max();
    const Settings& settings = invocation.command_line_settings();
    const int rays = settings.integer("rays", 0, kMost).value_or(kDefaultLines);
    const auto seed = static_cast<std::uint32_t>(settings.integer("seed", 0, kMost).value_or(1));
    std::optional<BmapOperand> file = read_bmap_operand(invocation);
    if (!file) {
        return;
    }
    const loader::World world(std::move(file->map));
    Findings findings(file->path);
    verify_structure(world, findings);
    verify_triangles(world.map(), findings);
    const std::size_t lines = verify_sight_lines(world, rays, seed, findings);
    invocation.report().add(findings.finish(), settings);
    invocation.report().set_summary(
        fmt::format("Verified {} and {}", counted(world.map().chunks.size(), "chunk"), counted(lines, "sight line")));
}

}  // namespace

void Findings::add(const decl::Rule& rule, std::string message, const Vec3& position) {
    if (++counts_[rule.name] <= kMostOfOneRule) {
        diagnostics_.add(rule, file_, std::move(message)).position = to_array(position);
    }
}

decl::Diagnostics Findings::finish() {
    for (const auto& [rule, count] : counts_) {
        if (count > kMostOfOneRule) {
            diagnostics_.add({rule, decl::Severity::note}, file_,
                             fmt::format("{} more of this kind are not shown", count - kMostOfOneRule));
        }
    }
    return std::move(diagnostics_);
}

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
    .options = kOptions,
    .run = verify,
};

}  // namespace bspc::cli
