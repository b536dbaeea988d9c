#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "bspc/support/compiled.hpp"
#include "bspc/support/prop_game.hpp"

namespace bspc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// In one_room() and two_rooms(), the world and a light come first.
constexpr std::uint32_t kFirst = 2;

PropResult place(const Keys& keys, const std::string& declarations = "") {
    return PropGame(declarations).compile(one_room().add(prop({0, 0, 64}, keys)));
}

bool is_near(const Box& box, const Vec3& low, const Vec3& high) {
    return (box.min() - low).norm() < 1e-3 && (box.max() - high).norm() < 1e-3;
}

TEST(Instances, StandAsTheirKeysSay) {
    const std::vector<std::tuple<Keys, Vec3, Vec3>> cases = {
        {{}, {-8, -4, 64}, {8, 4, 96}},
        {{{"angle", "90"}}, {-4, -8, 64}, {4, 8, 96}},
        // A pitch tips +x down, and so +z toward +x; a roll tips +z toward -y. Yaw comes last.
        {{{"angles", "90 0 0"}, {"angle", "45"}}, {0, -4, 56}, {32, 4, 72}},
        {{{"angles", "0 90 90"}}, {0, -8, 60}, {32, 8, 68}},
        {{{"modelscale", "0.5"}}, {-4, -2, 64}, {4, 2, 80}},
        {{{"modelscale", "9"}, {"modelscale_vec", "2 0 1"}, {"angle", "90"}}, {-4, -16, 64}, {4, 16, 96}},
        {{{"rotation", "1 0 0 0 2 0 1 0 -1"}, {"angles", "1 2 3"}}, {-8, -8, 32}, {40, 8, 64}},
    };
    for (const auto& [keys, low, high] : cases) {
        const PropResult placed = place(keys);

        EXPECT_THAT(placed.rules(), IsEmpty());
        EXPECT_TRUE(is_near(placed.bounds(kFirst), low, high))
            << placed.bounds(kFirst).min() << placed.bounds(kFirst).max();
    }
}

TEST(Instances, ARotationThatFlattensIsReportedAndIgnored) {
    const PropResult placed = place({{"rotation", "1 0 0 1 0 0 0 0 1"}});

    EXPECT_THAT(placed.rules(), ElementsAre("invalid-key"));
    EXPECT_TRUE(is_near(placed.bounds(kFirst), {-8, -4, 64}, {8, 4, 96}));
}

TEST(Instances, CarryTheirColourAndParms) {
    const PropResult placed = place({{"_color", "1 0.5 0"}, {"shaderParm11", "7"}});

    EXPECT_THAT(placed.map.variants[placed.instance(kFirst).variant].parameters,
                ElementsAre(1, 0.5, 0, 1, 0, 0, 0, 0, 0, 0, 0, 7));
}

TEST(Instances, AMeshIsStoredOnceWhateverItsSkin) {
    const PropGame game;
    const PropResult one = game.compile(one_room().add(prop({0, 0, 8})));
    const PropResult three =
        game.compile(one_room().add(prop({0, 0, 8})).add(prop({40, 0, 8}, {{"skin", "Red"}})).add(prop({80, 0, 8})));

    EXPECT_EQ(three.map.indices, one.map.indices);
    EXPECT_EQ(three.material(kFirst), "crate");
    EXPECT_EQ(three.material(kFirst + 1), "red");
    EXPECT_EQ(three.instance(kFirst).variant, three.instance(kFirst + 2).variant);
    EXPECT_EQ(std::abs(&three.instance(kFirst) - &three.instance(kFirst + 2)), 1);
}

TEST(Instances, TakeKeysFromTheirEntityDefUnlessTheyHaveTheirOwn) {
    const std::string defs = R"(entityDef base { "model" "crate.obj" "skin" "red" "modelscale" "2" }
                                entityDef loot { "inherit" "base" })";
    const TestEntity loot{{{"classname", "loot"}, {"modelscale", "1"}}, Vec3(0, 0, 64)};
    const PropResult placed = PropGame(defs).compile(one_room().add(loot));

    EXPECT_EQ(placed.material(kFirst), "red");
    EXPECT_TRUE(is_near(placed.bounds(kFirst), {-8, -4, 64}, {8, 4, 96}));
    EXPECT_EQ(placed.map.pools.back().instances.count, 1);
}

TEST(Instances, TheDarkModsKeysGiveLevelsOfDetail) {
    const PropResult placed = place({{"hide_distance", "900"}, {"lod_2_distance", "300"}, {"model_lod_2", "low.obj"}});
    const auto lods = placed.object(kFirst).lods.of(placed.map.lods);

    ASSERT_EQ(lods.size(), 2);
    EXPECT_EQ(lods[1].distance, 300);
    EXPECT_EQ(placed.map.text(placed.map.meshes[lods[1].mesh].name), "low.obj");
    EXPECT_EQ(placed.object(kFirst).cull_distance.for_radius(50), 900);
}

TEST(Instances, WhatTheGameAnimatesOrHidesIsNotPlaced) {
    for (const Keys& keys : std::vector<Keys>{{{"model", "fire.prt"}}, {{"model", "imp.mdl"}}, {{"hide", "1"}}}) {
        const PropResult placed = place(keys);

        EXPECT_THAT(placed.rules(), IsEmpty());
        EXPECT_THAT(placed.map.instances, IsEmpty());
        EXPECT_EQ(placed.map.entities.at(kFirst).object >= 0, keys[0].first == "hide");
    }
}

TEST(Instances, AnEntityIsKeptUnlessItsInstanceSaysAll) {
    TestMap map = one_room();
    map.add(prop({0, 0, 8}, {{"name", "func_static_1"}}))
        .add(prop({0, 20, 8}, {{"name", "func_static_2"}}))
        .add(prop({0, 40, 8}, {{"name", "altar"}}))
        .add(prop({0, 60, 8}, {{"name", "func_static_3"}, {"target", "FUNC_STATIC_2"}}));
    const bmap::Map compiled = PropGame().compile(map).map;

    ASSERT_EQ(compiled.instances.size(), 4);
    ASSERT_EQ(compiled.entities.size(), kFirst + 3);
    for (std::uint32_t i = kFirst; i < kFirst + 3; ++i) {
        EXPECT_EQ(compiled.entities[i].number, i + 1);
        EXPECT_EQ(compiled.instances.at(compiled.entities[i].instance).entity_number, i + 1);
    }
}

TEST(Instances, BrushEntitiesGoThroughThePoolsAndMayBeShared) {
    TestMap map = one_room();
    map.add(TestEntity{{{"classname", "func_door"}, {"name", "door"}, {"angle", "90"}},
                       Vec3(0, 0, 64),
                       {box({0, 0, 0}, {8, 16, 8})}})
        .add(prop({50, 0, 64}, {{"model", "door"}}))
        .add(TestEntity{
            {{"classname", "trigger_once"}, {"name", "t"}}, Vec3(0, 0, 9), {box({0, 0, 0}, {8, 8, 8}, kNodraw)}});
    const PropResult placed = PropGame().compile(map);

    EXPECT_EQ(placed.map.instances.size(), 3);
    EXPECT_EQ(placed.map.pools.back().instances.count, 2);
    EXPECT_TRUE(is_near(placed.bounds(kFirst), {0, 0, 64}, {8, 16, 72}));
    EXPECT_TRUE(is_near(placed.bounds(kFirst + 1), {50, 0, 64}, {58, 16, 72}));
}

TEST(Placeholders, StandInForWhatCannotBeLoadedWithOneLocatedWarning) {
    const PropGame game("object broken { mobile }", {{"bad.lwo", "FORM"}, {"a.md3", "IDP3"}});
    const std::vector<std::array<std::string, 3>> cases = {{"model", "none.ase", "missing-model"},
                                                           {"model", "bad.lwo", "bad-model"},
                                                           {"model", "a.md3", "bad-model"},
                                                           {"object", "none", "unknown-object"},
                                                           {"object", "broken", "unknown-object"}};
    for (const auto& [key, value, rule] : cases) {
        const PropResult placed =
            game.compile(one_room().add(prop({0, 0, 64}, {{key, value}})).add(prop({40, 0, 64}, {{key, value}})));

        ASSERT_EQ(std::ranges::count(placed.diagnostics, decl::Severity::warning, &decl::Diagnostic::severity), 1)
            << value;
        EXPECT_EQ(placed.diagnostics[0].rule, rule);
        EXPECT_EQ(placed.diagnostics[0].entity, kFirst);
        EXPECT_THAT(placed.diagnostics[0].source_line, HasSubstr(value));
        EXPECT_EQ(placed.map.meshes.at(0).flags, bmap::Mesh::kPlaceholder);
        EXPECT_TRUE(is_near(placed.bounds(kFirst + 1), {32, -8, 56}, {48, 8, 72}));
    }
    EXPECT_THAT(place({{"skin", "redd"}}).diagnostics.at(0).message, HasSubstr("did you mean 'red'"));
}

TEST(Placeholders, AreNotNeededWhereTheDarkModFindsTheModelInItsOtherFormat) {
    const support::Files files = {{"a.ase", R"(*GEOMOBJECT { *MESH {
        *MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 0 *MESH_VERTEX 1 4 0 0 *MESH_VERTEX 2 0 4 4 }
        *MESH_FACE_LIST { *MESH_FACE 0: A: 0 B: 1 C: 2 } } })"}};
    const TestMap map = one_room().add(prop({0, 0, 64}, {{"model", "a.lwo"}}));
    const PropResult placed = PropGame("", files, decl::DialectId::darkmod).compile(map);

    EXPECT_THAT(placed.rules(), ::testing::Not(::testing::Contains("missing-model")));
    EXPECT_EQ(placed.map.meshes.at(0).flags, 0);
    EXPECT_THAT(PropGame("", files, decl::DialectId::doom3).compile(map).rules(), ::testing::Contains("missing-model"));
}

TEST(Descriptors, GiveASize) {
    for (const auto& [size, high] : {std::pair{"size 2 4 6", Vec3(1, 2, 70)},
                                     {"height 16", Vec3(4, 2, 80)},
                                     {"maxHeight 99", Vec3(8, 4, 96)},
                                     {"scale 1.5", Vec3(12, 6, 112)}}) {
        const PropResult placed = place({{"object", "A"}}, fmt::format("object a {{ model crate.obj {} }}", size));

        EXPECT_TRUE(is_near(placed.bounds(kFirst), {-high.x(), -high.y(), 64}, high)) << size;
    }
}

TEST(Descriptors, EachInstanceDrawsFromARangeWhateverTheOrder) {
    const PropGame game("object a { model crate.obj height 20 to 40 }");
    TestMap forward = one_room();
    TestMap backward = one_room();
    for (int i = 0; i < 20; ++i) {
        forward.add(prop({i * 5.0, 0, 8}, {{"object", "a"}}));
        backward.add(prop({(19 - i) * 5.0, 0, 8}, {{"object", "a"}}));
    }
    const PropResult a = game.compile(forward);
    const PropResult b = game.compile(backward);

    std::set<double> heights;
    for (std::uint32_t i = 0; i < 20; ++i) {
        heights.insert(a.bounds(kFirst + i).sizes().z());
        EXPECT_EQ(a.instance(kFirst + i).axes, b.instance(kFirst + 19 - i).axes);
    }
    EXPECT_EQ(heights.size(), 20);
    EXPECT_NEAR(*heights.begin(), 22.5, 2.5);
    EXPECT_NEAR(*heights.rbegin(), 37.5, 2.5);
}

TEST(Descriptors, BakeTheirShape) {
    using enum bmap::Shape::Kind;
    const std::vector<std::tuple<const char*, bmap::Shape::Kind, float, std::uint32_t>> cases = {
        {"box", box, 8, 0},
        {"cylinder", cylinder, std::sqrt(80.0F), 0},
        {"sphere", sphere, std::sqrt(336.0F), 0},
        {"hull", hull, 8, 36},
        {"mesh", mesh, 8, 36},
        {"model low.obj", mesh, 4, 3}};
    for (const auto& [word, kind, half_width, indices] : cases) {
        const PropResult placed =
            place({{"object", "a"}}, fmt::format("object a {{ model crate.obj collision {} }}", word));
        const bmap::Shape& shape = placed.map.shapes.at(placed.object(kFirst).shape);

        EXPECT_EQ(shape.kind, kind) << word;
        EXPECT_NEAR(shape.half_size[0], half_width, 1e-3) << word;
        EXPECT_NEAR(shape.center[2], 16, 1e-3) << word;
        EXPECT_EQ(shape.indices.count, indices) << word;
    }
    EXPECT_EQ(place({{"solid", "0"}}).object(kFirst).shape, -1);
}

/// A flat grid of that many squares a side.
std::string grid_model(int side) {
    std::string text = "usemtl crate\n";
    for (int i = 0; i < (side + 1) * (side + 1); ++i) {
        text += fmt::format("v {} {} 0\n", i % (side + 1), i / (side + 1));
    }
    for (int i = 0; i < side * side; ++i) {
        const int corner = i + i / side + 1;
        text += fmt::format("f {} {} {} {}\n", corner, corner + 1, corner + side + 2, corner + side + 1);
    }
    return text;
}

TEST(Descriptors, ALargeModelIsSplitForSixteenBitIndicesAndSimplified) {
    const PropGame game("object a { model grid.obj lod 100 simplify 0.1 collision none }",
                        {{"grid.obj", grid_model(260)}});
    const PropResult placed = game.compile(one_room().add(prop({0, 0, 64}, {{"object", "a"}})));
    std::vector<std::size_t> triangles;
    for (const bmap::Lod& lod : placed.object(kFirst).lods.of(placed.map.lods)) {
        triangles.push_back(0);
        for (const bmap::Surface& surface : placed.map.meshes[lod.mesh].surfaces.of(placed.map.surfaces)) {
            triangles.back() += surface.indices.count / 3;
        }
    }

    EXPECT_EQ(placed.map.meshes[0].surfaces.count, 2);
    EXPECT_THAT(triangles, ElementsAre(2 * 260 * 260, ::testing::Le(2 * 260 * 26)));
    EXPECT_TRUE(is_near(placed.bounds(kFirst), {0, 0, 64}, {260, 260, 64}));
}

TEST(Inlining, CarvesTheModelIntoTheWorldAndTheProc) {
    const Keys mirrored = {{"rotation", "-1 0 0 0 1 0 0 0 1"}, {"skin", "red"}};
    Keys keyed = mirrored;
    keyed.emplace_back("inline", "1");
    const TestMap rooms = two_rooms().add(doorway_portal());
    // It stands in the doorway, half sunk in the floor.
    for (const TestMap& map :
         {TestMap(rooms).add(prop({6, 0, -16}, keyed)),
          TestMap(rooms).set_world_key("inlineAllStatics", "1").add(prop({6, 0, -16}, mirrored))}) {
        const PropResult placed = PropGame().compile(map, {.emit_proc = true});
        std::vector<double> areas;
        for (const bmap::Area& area : placed.map.areas) {
            const auto surfaces = area.surfaces.of(placed.map.surfaces);
            const auto red = std::ranges::find(surfaces, "red", [&](const bmap::Surface& surface) {
                return placed.map.text(placed.map.materials[surface.material].name);
            });
            ASSERT_NE(red, surfaces.end());
            const auto vertices = red->vertices.of(placed.map.vertices);
            const auto indices = red->indices.of(placed.map.indices);
            areas.push_back(0);
            for (std::size_t i = 0; i < indices.size(); i += 3) {
                const auto at = [&](std::size_t corner) { return from_floats(vertices[indices[i + corner]].position); };
                const Vec3 normal = (at(1) - at(0)).cross(at(2) - at(0));
                areas.back() += normal.norm() / 2;
                EXPECT_GT(normal.dot(to_vector(red->origin) + at(0) - Vec3(6, 0, 0)), 0);
                EXPECT_GT(normal.dot(from_floats(vertices[indices[i]].normal)), 0);
            }
        }

        EXPECT_THAT(areas, ::testing::UnorderedElementsAre(8 * 16 + 10 * (8 + 32), 8 * 16 + 6 * (8 + 32)));
        EXPECT_THAT(placed.map.instances, IsEmpty());
        EXPECT_EQ(PropGame().compile(map, {.emit_bmap = false, .emit_proc = true}).result.proc, placed.result.proc);
    }
}

TEST(Inlining, AModelShearedByItsRotationHasUnitNormalsSquareToItsFaces) {
    // x doubles, and gains the height.
    const PropResult placed = place({{"rotation", "2 0 0 0 1 0 1 0 1"}, {"inline", "1"}});
    const auto crate = std::ranges::find(placed.map.surfaces, "crate", [&](const bmap::Surface& surface) {
        return placed.map.text(placed.map.materials[surface.material].name);
    });
    ASSERT_NE(crate, placed.map.surfaces.end());
    const auto vertices = crate->vertices.of(placed.map.vertices);
    const auto indices = crate->indices.of(placed.map.indices);
    Box bounds;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const auto at = [&](std::size_t corner) { return from_floats(vertices[indices[i / 3 * 3 + corner]].position); };
        const Vec3 normal = (at(1) - at(0)).cross(at(2) - at(0)).normalized();
        EXPECT_LT((from_floats(vertices[indices[i]].normal) - normal).norm(), 1e-3);
        bounds.extend(Vec3(to_vector(crate->origin) + at(i % 3)));
    }

    EXPECT_TRUE(is_near(bounds, {-16, -4, 64}, {48, 4, 96}));
    EXPECT_THAT(placed.rules(), IsEmpty());
}

TEST(Inlining, AModelThatCannotBeReadIsAnErrorInAProcAndABoxInABmap) {
    const PropGame game("", {{"bad.lwo", "FORM"}, {"a.glb", "glTF"}});
    for (const char* model : {"none.ase", "bad.lwo", "a.glb"}) {
        const TestMap map = one_room()
                                .add(prop({40, 0, 8}, {{"model", model}}))
                                .add(prop({0, 0, 8}, {{"model", model}, {"inline", "1"}}));
        // The last is what `bspc check` asks for.
        for (const CompileOptions& options : std::vector<CompileOptions>{
                 {.emit_proc = true}, {.emit_bmap = false, .emit_proc = true}, {.emit_bmap = false}}) {
            decl::Diagnostics diagnostics;
            const CompileResult result = game.compile(parse(map.text()), options, diagnostics);

            EXPECT_FALSE(result.succeeded);
            EXPECT_EQ(result.proc, "");
            ASSERT_EQ(diagnostics.list().size(), 1) << model;
            EXPECT_EQ(diagnostics.list()[0].rule, "inlined-model-unread");
            EXPECT_EQ(diagnostics.list()[0].entity, kFirst + 1);
        }
        EXPECT_TRUE(game.compile(map).result.succeeded);
    }
}

TEST(Inlining, AProcAloneLoadsNoOtherModel) {
    const TestMap map = one_room().add(prop({0, 0, 8}, {{"model", "none.ase"}}));

    EXPECT_THAT(PropGame().compile(map, {.emit_bmap = false, .emit_proc = true}).rules(), IsEmpty());
}

}  // namespace
}  // namespace bspc::testing
