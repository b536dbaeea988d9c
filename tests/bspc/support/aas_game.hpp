#pragma once

// Compiles a TestMap for a game that has AIs, and reads the .aas back as an engine would.

#include <map>

#include "bspc/support/compiled.hpp"
#include "formats/aas.hpp"

namespace bspc::testing {

// Further materials of that game.
constexpr const char* kMonsterClip = "clip";
constexpr const char* kWater = "water";
constexpr const char* kObstacle = "obstacle";
constexpr const char* kMirage = "mirage";

/// A `guard` has the size `aas32`, which is 32 x 32 x 64 with steps under 18, barriers under 48 and falls under 64.
/// A `rat` has `aas_rat`, which is 12 x 12 x 10. `keys` are further keys for both sizes, as in an entityDef.
decl::Library aas_library(const std::string& keys = "", const std::string& more = "");

TestEntity actor(const std::string& classname, const std::string& name, const Vec3& origin,
                 const std::string& target = "");

struct LoadedAas : formats::Aas {
    std::uint32_t checksum = 0;

    /// Throws where the text breaks the format.
    explicit LoadedAas(const std::string& text);

    /// 0 in solid.
    [[nodiscard]] int area_at(const Vec3& point) const;
    /// The area just above the point.
    [[nodiscard]] const Area& standing_at(const Vec3& point) const { return areas[area_at(point + Vec3::UnitZ())]; }
    /// Whether links of those kinds lead from the area above one point to that above the other, and through no area
    /// with any of the `closed` contents.
    [[nodiscard]] bool leads(const Vec3& from, const Vec3& to, int kinds = Link::kWalk, int closed = 0) const;
    /// The length of the floors' edges that the game takes for walls.
    [[nodiscard]] double wall_length() const;
    /// Each of the engine's rules that the file breaks.
    [[nodiscard]] std::vector<std::string> faults() const;
};

struct CompiledAas {
    CompileResult result;
    std::vector<decl::Diagnostic> diagnostics;

    /// Throws, with the diagnostics, if that size has no file.
    [[nodiscard]] LoadedAas load(const std::string& extension = "aas32") const;
    [[nodiscard]] std::vector<std::string> rules() const;
};

CompiledAas compile_aas(const TestMap& map, const decl::Library& library = aas_library(), CompileOptions options = {});

}  // namespace bspc::testing
