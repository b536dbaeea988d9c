// Every build must give the outputs whose hashes are in the .txt files beside this one. See docs/portability.md.

#include <gtest/gtest.h>
#include <meshoptimizer.h>

#include <filesystem>
#include <set>

#include "bspc/hash.hpp"
#include "bspc/support/quake_text.hpp"
#include "formats/files.hpp"
#include "geometry/rotation.hpp"
#include "support/game_folder.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDemo = BSPC_SOURCE_FOLDER "/maps";

constexpr const char* kGuardsAndProps = R"(
    entityDef aas_types { "type0" "aas32" }
    entityDef aas32 {
        "fileExtension" "aas32" "mins" "-16 -16 0" "maxs" "16 16 64" "usePatches" "1" "writeBrushMap" "0"
        "playerFlood" "0" "allowSwimReachabilities" "0" "allowFlyReachabilities" "0" "gravity" "0 0 -1000"
        "maxStepHeight" "18" "maxBarrierHeight" "48" "maxWaterJumpHeight" "20" "maxFallHeight" "64" "minFloorCos" "0.7"
        "tt_barrierJump" "100" "tt_startCrouching" "100" "tt_waterJump" "100" "tt_startWalkOffLedge" "100"
    }
    entityDef guard { "use_aas" "aas32" "size" "32 32 64" }
    object coarse_fountain { model models/demo/fountain.lwo  collision hull  lod 300 simplify 0.2 })";

/// A room with pillars that lean every way, so that few of its numbers are round.
TestMap leaning_pillars() {
    TestMap map;
    map.add_room({-384, -384, 0}, {384, 384, 256});
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            Eigen::Isometry3d motion(Eigen::Translation3d(150 * column - 225, 150 * row - 225, 0));
            motion.linear() = rotation_about(Vec3(row, column, 9).normalized(), 0.37 * (4 * row + column));
            map.add(transformed(prism({{-20, -12}, {16, -20}, {24, 8}, {0, 22}, {-22, 10}}, -40, 120, kTrim), motion));
        }
    }
    return map;
}

class SameBytes : public ::testing::Test {
protected:
    void SetUp() override {
        if (MESHOPTIMIZER_VERSION != 180) {
            GTEST_SKIP() << "the hashes are those that Debian 12's versions of the libraries give";
        }
    }

    /// Compiles with the demo as the base game.
    void expect_known_hashes(const std::string& name, const std::string& kinds, const std::string& option) const {
        const support::Outcome outcome =
            game.run({"maps/" + name + ".map", "--game", kDemo, "--game", ".", "--emit", kinds, "--light", "none",
                      "--no-cache", "-o", "out/" + name + ".bmap", option});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        std::string hashes;
        for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(game.path() / "out"), {})) {
            hashes += to_hex(hash_of(formats::read_file(file))) + "  " + file.filename().string() + '\n';
        }
        const std::string known = BSPC_SOURCE_FOLDER "/tests/bspc/pipeline/same_bytes/" + name + ".txt";
        const std::string found = BSPC_BUILD_FOLDER "/same_bytes/" + name + ".txt";
        formats::write_file_atomically(found, hashes);
        EXPECT_EQ(hashes, formats::read_file(known))
            << "If this change is meant, and this is the Linux x86-64 build, copy " << found << " to " << known;
    }

    const support::GameFolder game{{"def/test.def", kGuardsAndProps},
                                   {"materials/test.mtr",
                                    "wall { diffusemap textures/demo/wall }\n"
                                    "trim { diffusemap textures/demo/stone }"}};
};

TEST_F(SameBytes, ForTheDemosCloister) {
    expect_known_hashes("cloister", "bmap,proc,cm,gltf", "--compress");
}

TEST_F(SameBytes, ForTheDemosValley) {
    expect_known_hashes("valley", "bmap", "--vis=fast");
}

TEST_F(SameBytes, ForShadowsHullsAndNavigation) {
    TestMap map = leaning_pillars();
    map.add_light({10, 20, 200})
        .add(TestPatch{
            .point = [](int column, int row) { return Vec3(300 + 30 * row, 61 * column, column == 1 ? 47 : 1); }})
        .add(TestEntity{{{"classname", "guard"}}, Vec3(-340, -340, 1)})
        .add(TestEntity{{{"classname", "info_player_start"}}, Vec3(340, -340, 1)})
        .add(TestEntity{{{"classname", "func_static"}, {"object", "coarse_fountain"}, {"angle", "33"}}, Vec3(0, 0, 0)});
    game.write("maps/pillars.map", map.text());
    expect_known_hashes("pillars", "bmap,proc,cm,aas,gltf", "--agents=player");
}

TEST_F(SameBytes, ForTheAnglesOfAQuakeMap) {
    game.write("maps/prefab.map", map_text(brush_text(box({0, 0, 0}, {32, 16, 48}))));
    game.write("maps/quake.map",
               map_text(R"("_phong" "1" "_sunlight" "90" "_sun_mangle" "31 -58 0")"
                        "\n" +
                            brushes_text(leaning_pillars()),
                        entity("light", R"("origin" "0 0 200" "mangle" "17 -71 0" "angle" "53" "_softangle" "29")") +
                            entity("misc_external_map", R"("origin" "0 0 150" "_external_map" "maps/prefab.map"
                                "_external_map_classname" "func_wall" "_external_map_angles" "11 23 37")")));
    expect_known_hashes("quake", "bmap,proc,gltf", "--raw-textures");
}

}  // namespace
}  // namespace bspc::testing
