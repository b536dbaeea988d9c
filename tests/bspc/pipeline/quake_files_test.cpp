// Wads, packages and MD3 models, from the command line.

#include <gmock/gmock.h>

#include "bspc/support/quake_text.hpp"
#include "formats/bmap.hpp"
#include "formats/bmap_textures.hpp"
#include "formats/game_files.hpp"
#include "formats/image.hpp"
#include "support/game_folder.hpp"
#include "support/json.hpp"
#include "support/quake_files.hpp"
#include "support/tool.hpp"

namespace bspc::testing {
namespace {

using formats::Rgba;
using support::test_palette;
using support::wad_file;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

class QuakeFiles : public ::testing::Test {
protected:
    /// A room of `wall` and `floor`, with a crate.
    void write_map(const std::string& wads, const std::string& crate = "wall", const std::string& entities = "") const {
        const std::string world = brushes_text(one_room()) + brush_text(box({0, 0, 0}, {64, 64, 64}, crate));
        disk.write(path, map_text((wads.empty() ? "" : R"("wad" ")" + wads + "\"\n") + world, entities));
    }

    /// Returns the rules that were reported.
    std::vector<std::string> compile() {
        const support::Outcome outcome =
            disk.run({path, "-o", "a.bmap", "--light", "none", "--raw-textures", "--emit", "bmap,proc", "--format",
                      "json", "--depfile", "a.d", "--cache-dir", "cache"});
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
        map = bmap::read(disk.read("a.bmap")).map.value_or(bmap::Map());
        return support::json_column(outcome.out, "/diagnostics", "rule");
    }

    /// Without the flat normal map that a lit material starts with.
    [[nodiscard]] std::span<const bmap::Stage> stages_of(std::string_view material) const {
        for (const bmap::Material& each : map.materials) {
            if (map.text(each.name) == material) {
                const std::span<const bmap::Stage> stages = each.stages.of(map.stages);
                return stages.subspan(stages[0].kind == decl::StageKind::bump ? 1 : 0);
            }
        }
        throw std::out_of_range(std::string(material));
    }

    /// The first texel of one of the material's stages.
    [[nodiscard]] Rgba color_of(std::string_view material, std::size_t stage = 0) const {
        Rgba color{};
        std::ranges::copy(bmap::read_level(map, stages_of(material)[stage].texture, 0).bytes.substr(0, 4),
                          color.begin());
        return color;
    }

    [[nodiscard]] std::vector<std::string> material_names() const {
        std::vector<std::string> names;
        names.reserve(map.materials.size());
        for (const bmap::Material& each : map.materials) {
            names.emplace_back(map.text(each.name));
        }
        return names;
    }

    [[nodiscard]] std::vector<std::string> names_in(const std::string& archive) const {
        decl::Diagnostics diagnostics;
        const formats::GameFiles pack(std::array{disk.path() / archive}, diagnostics);
        std::vector<std::string> names;
        std::ranges::transform(pack.list_all(), std::back_inserter(names), &formats::GameFile::name);
        return names;
    }

    static std::string room_wad(std::uint8_t color, const std::string& palette = "") {
        return wad_file({{"WALL", {color}, 128, 32}, {"floor", {2}}, {"lamp", {240, 3}}, {"*water", {4}}}, palette);
    }

    static std::string png(std::uint8_t red) {
        return formats::write_png({4, 4, std::vector<Rgba>(16, {red, 0, 0, 255})});
    }

    static std::string prop(const std::string& model, const std::string& keys = "") {
        return entity("misc_model", "\"origin\" \"-100 0 32\"\n\"model\" \"" + model + "\"\n" + keys);
    }

    support::GameFolder disk{{"quake/id1/gfx/palette.lmp", test_palette()}};
    std::string path = "quake/id1/maps/a.map";
    bmap::Map map;
    const Rgba one{1, 254, 7, 255};
};

TEST_F(QuakeFiles, AWadIsFoundAsEachEditorNamesIt) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"gfx/a.wad", "quake/id1/GFX/A.WAD"},
        {"a.wad", "quake/id1/maps/a.wad"},
        {R"(..\..\..\Wads\a.wad)", "wads/a.wad"},
        {"", "quake/id1/maps/a.wad"},
        {"id1/a.wad", "quake/id1/a.wad"},
        {"wads/a.wad", "quake/wads/a.wad"},
        {(disk.path() / "far/away/a.wad").string(), "far/away/a.wad"},
        {R"(C:\Users\me\Quake\id1\gfx\a.wad)", "quake/id1/gfx/a.wad"},
        {R"(\half-life\valve\a.wad)", "quake/valve/a.wad"},
        {"unused.wad; Q:/my wads/a.wad ;", "quake/id1/wads/a.wad"},
    };
    for (const auto& [key, place] : cases) {
        write_map(key);
        disk.write(place, room_wad(1));
        EXPECT_THAT(compile(), IsEmpty()) << key;
        EXPECT_EQ(color_of("textures/wall"), one) << key;
        std::filesystem::remove(disk.path() / place);
    }
    EXPECT_THAT(compile(), Contains("missing-wad"));
}

TEST_F(QuakeFiles, AnImageReplacesAWadsTextureButNotItsSize) {
    write_map("a.wad", "lamp");
    disk.write("quake/id1/a.wad", room_wad(1));
    compile();
    const std::string proc = disk.read("a.proc");
    disk.write("quake/id1/textures/wall.png", png(200));
    disk.write("quake/id1/textures/lamp.png", png(200));

    EXPECT_THAT(compile(), IsEmpty());
    EXPECT_EQ(color_of("textures/wall"), (Rgba{200, 0, 0, 255}));
    EXPECT_EQ(stages_of("textures/lamp").size(), 1);
    EXPECT_EQ(disk.read("a.proc"), proc);
}

TEST_F(QuakeFiles, FullbrightsGetAnUnlitStageAndOnlyUsedTexturesAreStored) {
    write_map("a.wad", "lamp");
    disk.write("quake/id1/a.wad", room_wad(1));
    compile();

    ASSERT_EQ(stages_of("textures/lamp").size(), 2);
    EXPECT_EQ(stages_of("textures/lamp")[1].kind, decl::StageKind::unlit);
    EXPECT_EQ(color_of("textures/lamp", 1), (Rgba{240, 15, 7, 255}));
    EXPECT_EQ(stages_of("textures/wall").size(), 1);
    // The flat normal map, the wall, and the lamp's two.
    EXPECT_EQ(map.textures.size(), 4);

    write_map("a.wad", "*water");
    EXPECT_THAT(compile(), IsEmpty());
    EXPECT_EQ(color_of("textures/*water"), (Rgba{4, 251, 7, 255}));
}

TEST_F(QuakeFiles, TheLastWadWinsInQuakeAndTheFirstInHalfLife) {
    write_map("a.wad;b.wad");
    for (const auto& [palette, red] : {std::pair(std::string(), 9), std::pair(test_palette(), 1)}) {
        disk.write("quake/id1/a.wad", room_wad(1, palette));
        disk.write("quake/id1/b.wad", room_wad(9, palette));
        compile();
        EXPECT_EQ(color_of("textures/wall")[0], red);
    }
}

TEST_F(QuakeFiles, AModTakesThePaletteFromThePakOfId1) {
    path = "quake/mod/maps/a.map";
    write_map("a.wad");
    disk.write("quake/mod/a.wad", room_wad(1));
    std::filesystem::remove(disk.path() / "quake/id1/gfx/palette.lmp");
    EXPECT_THAT(compile(), ElementsAre("missing-palette"));
    EXPECT_EQ(color_of("textures/wall"), (Rgba{18, 18, 18, 255}));

    disk.write("quake/id1/PAK0.PAK", support::pak_file({{"gfx/palette.lmp", test_palette()}}));
    EXPECT_THAT(compile(), IsEmpty());
    EXPECT_EQ(color_of("textures/wall"), one);
}

TEST_F(QuakeFiles, AWadOutsideTheGameIsTrackedButNeverPacked) {
    write_map("../../../wads/far.wad;gfx/near.wad", "crate");
    disk.write("wads/far.wad", room_wad(5));
    disk.write("quake/id1/gfx/near.wad", wad_file({{"crate", {1}}}));
    compile();
    EXPECT_THAT(disk.read("a.d"), HasSubstr("wads/far.wad"));
    disk.write("wads/far.wad", room_wad(1));
    compile();
    EXPECT_EQ(color_of("textures/wall"), one);

    EXPECT_EQ(disk.run({"check", "quake/id1", "--werror"}).status, 0);
    EXPECT_THAT(disk.run({"assets", "orphans", "quake/id1"}).out, Not(HasSubstr("near.wad")));
    ASSERT_EQ(disk.run({"assets", "pack", path, "-o", "a.pk3"}).status, 0);
    EXPECT_THAT(names_in("a.pk3"), ElementsAre("bspc.cfg", "gfx/near.wad", "gfx/palette.lmp", "maps/a.map"));
}

TEST_F(QuakeFiles, CheckFindsADeclarationsImagesInTheGamesWads) {
    write_map("a.wad", "crate");
    disk.write("quake/id1/a.wad", room_wad(1));
    disk.write("quake/id1/gfx/other.wad", wad_file({{"crate", {1}}}));
    disk.write("quake/id1/materials/a.mtr", "a { diffusemap textures/CRATE }\nb { diffusemap textures/gone }");

    EXPECT_THAT(disk.run({"check", "quake/id1/materials"}).err,
                ::testing::AllOf(HasSubstr("'textures/gone'"), HasSubstr("0 errors, 1 warning")));
    // The map does not name the wad that has its texture.
    EXPECT_THAT(disk.run({"check", path}).err,
                ::testing::AllOf(HasSubstr("[undeclared-material]"), HasSubstr("[missing-image]")));
}

TEST_F(QuakeFiles, TheWadKeyReadsNoOtherFileOutsideTheGame) {
    write_map("../../../secret.txt;../../../link.wad");
    disk.write("secret.txt", room_wad(1));
    const support::GameFolder home{{"secret.txt", room_wad(1)}};
    support::make_link(home.path() / "secret.txt", disk.path() / "link.wad");

    EXPECT_THAT(compile(), Contains("missing-wad").Times(2));
    EXPECT_THAT(disk.read("a.d"), Not(HasSubstr("secret")));
}

TEST_F(QuakeFiles, Quake2sTexturesComeFromItsPak) {
    const std::string wal =
        support::padded(std::string(32, '\0') + support::words({4, 4, 100}), 100) + std::string(16, 1);
    const auto write_pak = [&](const std::string& wall) {
        disk.write("quake/id1/pak0.pak", support::pak_file({{"pics/colormap.pcx", "picture" + test_palette()},
                                                            {"textures/wall.wal", wall},
                                                            {"textures/floor.wal", wal}}));
    };
    write_map("");
    write_pak(wal);
    EXPECT_THAT(compile(), IsEmpty());
    EXPECT_EQ(color_of("textures/wall"), one);

    write_pak(wal.substr(0, wal.size() - 1));
    EXPECT_THAT(compile(), Contains("bad-image"));
}

TEST_F(QuakeFiles, AMapInADpkdirTakesThePackagesThatItNeeds) {
    path = "pkg/map-a_src.dpkdir/maps/a.map";
    write_map("");
    disk.write("pkg/map-a_src.dpkdir/DEPS", "tex-a\n");
    disk.write_archive("pkg/tex-a_1.dpk", {{"scripts/a.shader", "textures/wall\n{\n{\nmap textures/floor\n}\n}\n"},
                                           {"textures/floor.png", png(9)}});

    EXPECT_THAT(compile(), IsEmpty());
    EXPECT_EQ(color_of("textures/wall")[0], 9);
    ASSERT_EQ(disk.run({"assets", "pack", path, "-o", "a_1.dpk"}).status, 0);
    EXPECT_THAT(names_in("a_1.dpk"), ElementsAre("bspc.cfg", "DEPS", "maps/a.map"));
}

TEST_F(QuakeFiles, EachEntityChoosesItsModelsSkinFile) {
    disk.write("quake/id1/a.wad", room_wad(1));
    disk.write("quake/id1/models/a.md3", support::md3_file({{"top", "bare.tga"}}));
    disk.write("quake/id1/models/a.md3_1.skin", "top,models/first\n");
    disk.write("quake/id1/models/a_red.skin", "replace bare models/red\n");
    for (const std::string name : {"bare", "first", "red"}) {
        disk.write("quake/id1/models/" + name + ".png", png(1));
    }
    write_map("a.wad", "wall",
              prop("models/a.md3", "\"skin\" \"0\"\n") + prop("models/a.md3", "\"skin\" \"1\"\n") +
                  prop("models/a.md3", "\"_skin\" \"red\"\n\"_frame\" \"1\"\n"));

    EXPECT_THAT(compile(), IsEmpty());
    EXPECT_THAT(material_names(), IsSupersetOf({"models/bare", "models/first", "models/red"}));
    ASSERT_EQ(map.objects.size(), 3);
    EXPECT_EQ(map.objects[2].bounds[0][2], 10);

    write_map("a.wad", "wall", prop("models/a.md3", "\"_skin\" \"blue\"\n"));
    EXPECT_THAT(compile(), ElementsAre("unknown-skin"));
}

TEST_F(QuakeFiles, WhatTheGameAnimatesGetsNoBoxAndABoxIsNotScaled) {
    disk.write("quake/id1/a.wad", room_wad(1));
    write_map("a.wad", "wall", prop("sprites/a.spr") + prop("progs/a.MDL", "\"skin\" \"2\"\n") + prop("a.iqm"));
    EXPECT_THAT(compile(), IsEmpty());
    EXPECT_THAT(map.instances, IsEmpty());

    write_map("a.wad", "wall", prop("absent.md3"));
    compile();
    const bmap::Placement plain = map.pools.at(0).placement_of(map.instances.at(0));
    write_map("a.wad", "wall", prop("absent.md3", "\"modelscale\" \"50\"\n"));
    EXPECT_THAT(compile(), ElementsAre("missing-model"));
    EXPECT_EQ(map.pools.at(0).placement_of(map.instances.at(0)).axes, plain.axes);
}

}  // namespace
}  // namespace bspc::testing
