#include <fmt/core.h>

#include "verify/checks.hpp"

namespace bspc {

constexpr std::size_t kMostOfOneRule = 10;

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

Verification verify(const loader::World& world, const std::string& file, int sight_lines, std::uint32_t seed) {
    Findings findings(file);
    verify_structure(world, findings);
    verify_triangles(world.map(), findings);
    verify_collision(world.map(), findings);
    verify_navigation(world.map(), findings);
    verify_baked_light(world, findings);
    const std::size_t traced = verify_sight_lines(world, sight_lines, seed, findings);
    return {findings.finish(), traced};
}

}  // namespace bspc
