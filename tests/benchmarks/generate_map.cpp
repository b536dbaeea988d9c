// Writes a game folder with one map of any size, for scripts/benchmark.
// usage: generate_map RECIPE SIZE FOLDER

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "bspc/support/prop_game.hpp"
#include "formats/files.hpp"

namespace bspc::testing {
namespace {

constexpr double kRoomSize = 256;

constexpr std::string_view kMaterials = R"(
wall { diffusemap _white }
floor { diffusemap _white }
trim { diffusemap _white }
crate { diffusemap _white }
)";

/// The maps' lights stand in for AIs, so that `--emit aas` has a size to build.
constexpr std::string_view kSizes = R"(
entityDef aas_types { "type0" "aas32" }
entityDef aas32 {
    "fileExtension" "aas32" "mins" "-16 -16 0" "maxs" "16 16 32" "usePatches" "1" "playerFlood" "0"
    "allowSwimReachabilities" "0" "allowFlyReachabilities" "0" "gravity" "0 0 -1066" "minFloorCos" "0.7"
    "maxStepHeight" "18" "maxBarrierHeight" "48" "maxWaterJumpHeight" "20" "maxFallHeight" "64"
    "tt_barrierJump" "100" "tt_startCrouching" "100" "tt_waterJump" "100" "tt_startWalkOffLedge" "100"
}
entityDef light { "use_aas" "aas32" "hide" "1" }
)";

/// Numbers that are the same with any standard library, as those of its distributions are not.
class Dice {
public:
    double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32; }

    Vec3 within(const Vec3& low, const Vec3& high) {
        return {between(low.x(), high.x()), between(low.y(), high.y()), between(low.z(), high.z())};
    }

private:
    std::mt19937 engine_{1};
};

/// Calls `furnish` that many times for each room of a grid, with the middle of its floor.
template <class Furnish>
TestMap furnished_rooms(int side, int each, const Furnish& furnish) {
    TestMap map = room_grid(side, side);
    for (int room = 0; room < side * side; ++room) {
        const auto [row, column] = std::div(room, side);
        for (int count = 0; count < each; ++count) {
            furnish(map, Vec3((column + 0.5) * kRoomSize, (row + 0.5) * kRoomSize, 0));
        }
    }
    return map;
}

TestMap rooms(int side) {
    return room_grid(side, side);
}

TestMap bare(int side) {
    return room_grid(side, side, Doorways::bare);
}

TestMap turned(int side) {
    const Eigen::Isometry3d turn(Eigen::AngleAxisd(0.4, Vec3(1, 2, 3).normalized()));
    return room_grid(side, side).move(turn).write_planes_as("{:.6f}");
}

TestMap rubble(int side) {
    Dice dice;
    const auto add_block = [&](TestMap& map, const Vec3& floor) {
        const Vec3 half = dice.within({4, 4, 4}, {20, 20, 20});
        Eigen::Isometry3d place(Eigen::Translation3d(floor + dice.within({-80, -80, 0}, {80, 80, 16})));
        const Vec3 axis = dice.within({-1, -1, 0.1}, {1, 1, 1}).normalized();
        place.rotate(Eigen::AngleAxisd(dice.between(0, 3), axis));
        map.add(transformed(box(-half, half, kTrim), place));
    };
    return furnished_rooms(side, 8, add_block).write_planes_as("{:.6f}");
}

TestMap patches(int side) {
    Dice dice;
    return furnished_rooms(side, 4, [&](TestMap& map, const Vec3& floor) {
        const Vec3 foot = floor + dice.within({-80, -80, -8}, {80, 80, -8});
        const double radius = dice.between(8, 24);
        // A column that swells in the middle, and runs into the floor and the ceiling.
        const auto point = [=](int column, int row) -> Vec3 {
            constexpr std::array<double, 8> kRound = {1, 1, 0, -1, -1, -1, 0, 1};
            const double reach = row == 1 ? 2 * radius : radius;
            return foot + Vec3(reach * kRound[column % 8], reach * kRound[(column + 6) % 8], 72.0 * row);
        };
        map.add(TestPatch{.width = 9, .point = point, .subdivisions = {{4, 4}}});
    });
}

TestMap props(int side) {
    Dice dice;
    return furnished_rooms(side, 64, [&](TestMap& map, const Vec3& floor) {
        const Vec3 origin = floor + dice.within({-100, -100, 0}, {100, 100, 0});
        map.add(prop(origin, {{"angle", fmt::format("{:.0f}", dice.between(0, 360))}}));
    });
}

struct Recipe {
    std::string_view name;
    TestMap (*make)(int side);
};

constexpr std::array kRecipes{Recipe{"rooms", rooms},   Recipe{"bare", bare},       Recipe{"turned", turned},
                              Recipe{"rubble", rubble}, Recipe{"patches", patches}, Recipe{"props", props}};

int generate(std::span<char* const> arguments) {
    constexpr long kWidest = 1000;
    const auto* const recipe =
        std::ranges::find(kRecipes, arguments.size() == 3 ? std::string_view(arguments[0]) : "", &Recipe::name);
    const long side = recipe == kRecipes.end() ? 0 : std::strtol(arguments[1], nullptr, 10);
    if (side < 1 || side > kWidest) {
        fmt::print(stderr, "usage: generate_map rooms|bare|turned|rubble|patches|props 1..{} FOLDER\n", kWidest);
        return 2;
    }
    const std::filesystem::path folder = arguments[2];
    formats::write_file_atomically(folder / "materials/generated.mtr", kMaterials);
    formats::write_file_atomically(folder / "def/generated.def", kSizes);
    formats::write_file_atomically(folder / "crate.obj", box_model({-8, -4, 0}, {8, 4, 32}, "crate"));
    formats::write_file_atomically(folder / "maps" / fmt::format("{}_{}.map", recipe->name, side),
                                   recipe->make(static_cast<int>(side)).text());
    return 0;
}

}  // namespace
}  // namespace bspc::testing

int main(int argc, char** argv) {
    try {
        return bspc::testing::generate({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "generate_map: %s\n", error.what());
        return 1;
    }
}
