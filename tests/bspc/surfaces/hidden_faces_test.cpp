#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "bspc/support/compiled.hpp"
#include "bspc/support/quake_text.hpp"

namespace bspc::testing {
namespace {

constexpr double kRoomFloor = 256 * 256;

std::string block(const Vec3& low, const Vec3& high, const std::string& texture) {
    return brush_text(box(low, high, texture));
}

/// one_room(), whose texture is `wall`, with more brushes and entities.
Compiled quake_room(const std::string& world, const std::string& others, const std::string& game = "Quake") {
    const std::string shaders = R"(
        textures/pond { water translucent twoSided { blend blend map _white } }
        textures/film { water translucent twoSided { blend blend map _white } }
        textures/stain { polygonOffset { blend blend map _white } }
        textures/rock { q3map_shadeAngle 100
                        diffusemap _white })";
    return compile(fmt::format("// Game: {}\n{}", game, map_text(brushes_text(one_room()) + world, others)),
                   test_library(decl::DialectId::native, shaders));
}

/// Of the triangles that face that way.
double area_facing(std::vector<Surface> surfaces, const Vec3& way) {
    for (Surface& surface : surfaces) {
        std::erase_if(surface.triangles, [&](const Triangle& corners) {
            const auto at = [&](std::size_t i) { return surface.vertices[corners[i]].position; };
            return normal_of({at(0), at(1), at(2)}).dot(way) < 0.99;
        });
    }
    return surface_area(surfaces);
}

double top_of(const Compiled& world, const std::string& texture) {
    return area_facing(world.surfaces("textures/" + texture), Vec3::UnitZ());
}

double all_of(const Compiled& world, const std::string& texture) {
    return surface_area(world.surfaces("textures/" + texture));
}

TEST(FlushFaces, TheLaterBrushWinsInQuakeWhetherOrNotItIsDetail) {
    const std::string inlay = block({0, 0, -16}, {64, 64, 0}, "a");
    for (const Compiled& world : {quake_room(inlay, ""), quake_room("", entity("func_detail", inlay))}) {
        EXPECT_NEAR(all_of(world, "a"), 64 * 64, 1e-3);
        EXPECT_NEAR(top_of(world, "wall"), kRoomFloor - 64 * 64, 1e-3);
        EXPECT_EQ(count_open_edges(world.world().surfaces), 0);
    }
}

TEST(FlushFaces, ChopOrderOverridesTheOrderOfTheFile) {
    const std::string first = block({0, 0, 0}, {64, 64, 8}, "a");
    const std::string second = entity("func_detail", block({32, 0, 0}, {96, 64, 8}, "b"));

    EXPECT_NEAR(top_of(quake_room("", entity("func_detail", first) + second), "a"), 32 * 64, 1e-3);
    EXPECT_NEAR(top_of(quake_room("", entity("func_detail", "\"_chop_order\" \"1\"\n" + first) + second), "a"), 64 * 64,
                1e-3);
}

TEST(FlushFaces, TheLargerFaceWinsInQuake3AndThenTheEarlier) {
    const auto detail = [](const Vec3& low, const Vec3& high, const char* texture) {
        return brush_text(box(low, high, texture), Faces::classic, kDetailFlags);
    };
    const Compiled world =
        quake_room(detail({0, 0, -16}, {64, 64, 0}, "a") + detail({0, 0, 32}, {8, 8, 40}, "b") +
                       detail({0, 0, 32}, {8, 8, 40}, "c") + detail({-64, 0, -1}, {-32, 32, 0}, "stain"),
                   "", "Quake 3");

    EXPECT_EQ(all_of(world, "a"), 0);
    EXPECT_NEAR(all_of(world, "b"), 6 * 8 * 8, 1e-3);
    EXPECT_EQ(all_of(world, "c"), 0);
    EXPECT_NEAR(top_of(world, "stain"), 32 * 32, 1e-3);
}

TEST(FlushFaces, NeitherAnUndrawnFaceNorAClearOneTakesTheFloorAway) {
    for (const char* texture : {"skip", "{grate", "*water"}) {
        EXPECT_NEAR(top_of(quake_room("", entity("func_detail", block({0, 0, -16}, {64, 64, 0}, texture))), "wall"),
                    kRoomFloor, 1e-3)
            << texture;
        EXPECT_NEAR(top_of(quake_room("", entity("func_detail", block({0, 0, 0}, {64, 64, 8}, texture))), "wall"),
                    kRoomFloor, 1e-3)
            << texture;
    }
}

TEST(DetailBrushes, GiveTheSurfaceThatSealingBrushesWould) {
    std::mt19937 random(20);
    for (int trial = 0; trial < 10; ++trial) {
        std::string brushes;
        for (int i = 0; i < 12; ++i) {
            const auto step = [&](unsigned count) { return 16.0 * static_cast<double>(random() % count); };
            const Vec3 low{step(8), step(8) - 64, step(3)};
            brushes += block(low, low + Vec3{16 + step(3), 16 + step(3), 16 + step(3)}, i % 2 == 0 ? "a" : "b");
        }
        const Compiled detail = quake_room("", entity("func_detail", brushes));
        const Compiled sealing = quake_room(brushes, "");
        for (const char* texture : {"a", "b", "wall"}) {
            EXPECT_NEAR(top_of(detail, texture), top_of(sealing, texture), 1e-3) << trial;
            EXPECT_NEAR(all_of(detail, texture), all_of(sealing, texture), 1e-3) << trial;
        }
        EXPECT_EQ(count_t_junctions(detail.world().surfaces), 0) << trial;
    }
}

TEST(DetailBrushes, HideWhatIsInThemOnlyIfTheirCaulkIsCovered) {
    const auto with_caulk_on = [](std::size_t side, const Vec3& low) {
        TestBrush brush = box(low, low + Vec3(32, 32, 32), "a");
        brush[side].material = "common/caulk";
        return brush_text(brush, Faces::classic, kDetailFlags);
    };
    const auto floor_with = [](const std::string& brushes) {
        return top_of(quake_room(brushes, "", "Quake 3"), "wall");
    };

    EXPECT_NEAR(floor_with(with_caulk_on(4, {0, 0, 0})), kRoomFloor - 32 * 32, 1e-3);
    EXPECT_NEAR(floor_with(with_caulk_on(1, {0, 0, 0})), kRoomFloor, 1e-3);
    EXPECT_NEAR(floor_with(with_caulk_on(1, {0, 0, 0}) + with_caulk_on(0, {32, 0, 0})), kRoomFloor - 64 * 32, 1e-3);
    EXPECT_NEAR(floor_with(with_caulk_on(1, {0, 0, 0}) + with_caulk_on(1, {32, 0, 0})), kRoomFloor, 1e-3);
}

TEST(DetailBrushes, EachClassHidesWhatItDoesInEricwTools) {
    const std::string pair = block({0, 0, 0}, {32, 32, 32}, "a") + block({32, 0, 0}, {64, 32, 32}, "a");
    constexpr double kOutside = 3 * 64 * 32 + 2 * 32 * 32;
    for (const char* name : {"func_detail", "func_detail_wall", "func_detail_fence", "func_detail_illusionary"}) {
        const Compiled world = quake_room("", entity(name, pair));
        EXPECT_NEAR(all_of(world, "a"), kOutside, 1e-3) << name;
        EXPECT_NEAR(top_of(world, "wall"), kRoomFloor - (std::string(name) == "func_detail" ? 64 * 32 : 0), 1e-3)
            << name;
    }
    const auto with_key = [&](const char* key) {
        return all_of(quake_room("", entity("func_detail_illusionary", fmt::format("\"{}\" \"1\"\n{}", key, pair))),
                      "a");
    };
    EXPECT_NEAR(with_key("_noclipfaces"), kOutside + 2 * 32 * 32, 1e-3);
    EXPECT_NEAR(with_key("_mirrorinside"), 2 * kOutside, 1e-3);
}

TEST(DetailBrushes, AWallTakesAwayOnlyAFaceThatItCoversWholly) {
    const std::string step = block({0, 0, 0}, {32, 32, 8}, "a");
    const auto top_under = [&](const char* name, double width) {
        return top_of(quake_room(step, entity(name, block({0, 0, 8}, {width, 32, 16}, "b"))), "a");
    };
    EXPECT_EQ(top_under("func_detail_wall", 32), 0);
    EXPECT_NEAR(top_under("func_detail_wall", 16), 32 * 32, 1e-3);
    EXPECT_NEAR(top_under("func_detail_fence", 32), 32 * 32, 1e-3);
}

TEST(DetailBrushes, AnIllusionCastsAShadowOnlyIfAsked) {
    const auto casts = [](const char* name, const char* shadow) {
        const std::string rest = fmt::format("\"_shadow\" \"{}\"\n{}", shadow, block({0, 0, 0}, {32, 32, 32}, "a"));
        return quake_room("", entity(name, rest)).surfaces("textures/a").at(0).casts_shadow;
    };
    EXPECT_FALSE(casts("func_detail_illusionary", "0"));
    EXPECT_TRUE(casts("func_detail_illusionary", "1"));
    EXPECT_TRUE(casts("func_detail", "0"));
    EXPECT_FALSE(casts("func_detail", "-1"));
}

TEST(Liquids, BrushesThatTouchOrOverlapAreOnePool) {
    for (const auto& [game, texture] : {std::pair("Quake", "*water"), std::pair("Quake 3", "pond")}) {
        const std::string pool = block({-128, -128, 0}, {0, 128, 16}, texture) +
                                 block({0, -128, 0}, {128, 128, 8}, texture) +
                                 block({-32, -128, 4}, {128, 128, 16}, texture);
        const Compiled world = quake_room(pool, "", game);
        EXPECT_NEAR(all_of(world, texture), kRoomFloor, 1e-3) << game;
        EXPECT_NEAR(top_of(world, "wall"), kRoomFloor, 1e-3) << game;
    }
}

TEST(Liquids, ThoseOfABrushEntityAreOnePoolToo) {
    const Compiled world = quake_room(
        "", entity("func_water", block({0, 0, 0}, {32, 32, 32}, "*water") + block({32, 0, 0}, {64, 32, 32}, "*water")));

    EXPECT_NEAR(surface_area(world.level.models.at(0).surfaces), 4 * 64 * 32 + 2 * 32 * 32, 1e-3);
}

TEST(Liquids, TheStrongerOfTwoShowsBetweenThem) {
    const Compiled world =
        quake_room(block({-128, -128, 0}, {0, 128, 16}, "*slime") + block({0, -128, 0}, {128, 128, 16}, "*water"), "");

    EXPECT_NEAR(all_of(world, "*slime"), kRoomFloor / 2 + 256 * 16, 1e-3);
    EXPECT_NEAR(all_of(world, "*water"), kRoomFloor / 2, 1e-3);
}

TEST(Liquids, ALayerUnderAnotherStaysInQuake3) {
    const Compiled world = quake_room(
        block({-128, -128, 0}, {128, 128, 16}, "pond") + block({-128, -128, 0}, {128, 128, 14}, "film"), "", "Quake 3");

    EXPECT_NEAR(all_of(world, "film"), kRoomFloor, 1e-3);
}

/// The normal at a top corner of a block that floats in the room.
Vec3 normal_at_corner(const std::string& keys, const char* texture = "a", const char* game = "Quake") {
    const Compiled world = quake_room("", entity("func_group", keys + block({0, 0, 32}, {64, 32, 48}, texture)), game);
    EXPECT_EQ(count_bad_vertices(world.world().surfaces), 0);
    return vertex_near(world.surfaces(std::string("textures/") + texture), {64, 32, 48}).normal;
}

TEST(SmoothShading, BlendsTheNormalsOfFacesThatMeetWithinTheAngle) {
    const Vec3 blended = Vec3::Ones().normalized();

    EXPECT_EQ(normal_at_corner("").maxCoeff(), 1);
    EXPECT_EQ(normal_at_corner("\"_phong\" \"1\"\n").maxCoeff(), 1);
    EXPECT_TRUE(normal_at_corner("\"_phong_angle\" \"91\"\n").isApprox(blended, 1e-6));
    EXPECT_EQ(normal_at_corner("\"_phong_angle\" \"10\"\n\"_phong_angle_concave\" \"91\"\n").maxCoeff(), 1);
    EXPECT_TRUE(normal_at_corner("\"_shadeangle\" \"91\"\n", "a", "Quake 3").isApprox(blended, 1e-6));
    EXPECT_TRUE(normal_at_corner("", "rock", "Quake 3").isApprox(blended, 1e-6));
}

TEST(SmoothShading, JoinsEntitiesAndMaterialsOfOneGroup) {
    const auto valley = [](const char* group) {
        const std::string keys = "\"_phong_angle\" \"10\"\n\"_phong_angle_concave\" \"91\"\n";
        const Compiled world =
            quake_room("", entity("func_detail", keys + block({0, 0, 32}, {32, 32, 48}, "a")) +
                               entity("func_detail", fmt::format("{}\"_phong_group\" \"{}\"\n{}", keys, group,
                                                                 block({32, -8, 40}, {48, 40, 64}, "b"))));
        std::vector<Surface> surfaces = world.surfaces("textures/a");
        std::erase_if(surfaces.at(0).vertices, [](const SurfaceVertex& vertex) { return vertex.normal.z() < 0.1; });
        const auto is_at_crease = [](const SurfaceVertex& vertex) { return vertex.position == Vec3(32, 0, 48); };
        const auto vertex = std::ranges::find_if(surfaces[0].vertices, is_at_crease);
        return vertex != surfaces[0].vertices.end() ? vertex->normal.x() : 1;
    };
    EXPECT_LT(valley("0"), -0.5);
    EXPECT_EQ(valley("2"), 0);
}

}  // namespace
}  // namespace bspc::testing
