#pragma once

// Bakes small maps in-process, and asks them about their light.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "bspc/support/compiled.hpp"
#include "bspc/support/prop_game.hpp"
#include "bspc/support/quake_text.hpp"
#include "loader/baked_light.hpp"

namespace bspc::testing {

/// 0.7354 in sRGB reflects half the light.
constexpr const char* kBakingMaterials = R"(
    material grey { { blend diffusemap map _white rgb 0.7354 } }
    material red { { blend diffusemap map _white color 0.7354, 0, 0, 1 } }
    material black { { blend diffusemap map _white rgb 0 } }
    material panel { { blend diffusemap map _white rgb 0 } { blend add map _white } }
    material heaven { portalSky { map _white rgb 0 } }
    material lights/all_round { ambientLight lightFalloffImage _white { map _white colored } }
    material lights/flicker { { map _white rgb time } }
)";

class BakedWorld {
public:
    BakedWorld(const std::string& text, const decl::Library& library, const CompileOptions& options = {})
        : world_(compile_text(text, library, options)) {}

    explicit BakedWorld(const TestMap& map, Baking baking = Baking::fast)
        : BakedWorld(map.text(), test_library(decl::DialectId::native, kBakingMaterials), {.light = baking}) {}

    explicit BakedWorld(bmap::Map map) : world_(std::move(map)) {}

    [[nodiscard]] const bmap::Map& map() const { return world_.map(); }

    [[nodiscard]] loader::FallingLight at(const Vec3& point, const Vec3& normal = Vec3::UnitZ(),
                                          bmap::StyleBrightnesses styles = {}) const {
        return loader::light_at(world_, to_array(point), to_floats(normal), styles).value();
    }

    /// These are of the green channel.
    [[nodiscard]] double direct(const Vec3& point, const Vec3& normal = Vec3::UnitZ()) const {
        return at(point, normal).direct[1];
    }
    [[nodiscard]] double total(const Vec3& point, const Vec3& normal = Vec3::UnitZ()) const {
        const auto [direct, bounced] = at(point, normal);
        return direct[1] + bounced[1];
    }

private:
    static bmap::Map compile_text(const std::string& text, const decl::Library& library,
                                  const CompileOptions& options) {
        decl::Diagnostics diagnostics;
        return bmap::read(bspc::compile(parse(text), library, options, diagnostics).bmap).map.value();
    }

    loader::World world_;
};

inline std::string keys_text(const Keys& keys) {
    std::string text;
    for (const auto& [key, value] : keys) {
        text += fmt::format("\"{}\" \"{}\"\n", key, value);
    }
    return text;
}

/// A room from (-512 -512 0) to (512 512 256), with that ceiling.
inline TestMap hall(const std::string& ceiling = kWall, const std::string& walls = kWall) {
    TestMap map;
    map.add_room({-512, -512, 0}, {512, 512, 256}, walls);
    for (TestBrush& brush : map.brushes()) {
        for (TestSide& side : brush) {
            side.material =
                side.plane.normal.z() < 0 && side.plane.distance({0, 0, 256}) == 0 ? ceiling : side.material;
        }
    }
    return map;
}

inline std::string quake_map(const TestMap& world, const Keys& world_keys, const std::string& entities) {
    return "// Game: Quake\n" + map_text(keys_text(world_keys) + brushes_text(world), entities);
}

inline BakedWorld bake_quake(const TestMap& world, const Keys& world_keys, const std::string& entities) {
    return {quake_map(world, world_keys, entities), test_library()};
}

/// It stands 128 above the middle of the floor, unless the keys say otherwise.
inline std::string quake_lamp(Keys keys) {
    if (std::ranges::count(keys, "origin", &Keys::value_type::first) == 0) {
        keys.emplace_back("origin", "0 0 128");
    }
    return entity("light", keys_text(keys));
}

inline TestEntity doom_lamp(const Vec3& origin, Keys keys = {}) {
    keys.insert(keys.end(), {{"classname", "light"}, {"light_radius", "400 400 400"}});
    return {std::move(keys), origin};
}

inline auto IsAbout(double value, double share = 0.03) {  // NOLINT(readability-identifier-naming): a matcher
    return ::testing::DoubleNear(value, share * value);
}

}  // namespace bspc::testing
