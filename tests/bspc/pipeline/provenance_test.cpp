#include "bspc/hash.hpp"
#include "bspc/pipeline/sample_game.hpp"
#include "bspc/support/test_map.hpp"
#include "formats/bmap_provenance.hpp"

namespace bspc::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Provenance : public ::testing::Test {
protected:
    const GameFolder game{sample_files()};

    void SetUp() override { ASSERT_EQ(game.run({"maps/a.map", "--revision", "v1.2"}).status, 0); }

    [[nodiscard]] std::string info() const { return game.run({"info", "maps/a.bmap", "--json"}).out; }
    [[nodiscard]] std::vector<std::string> changes() const {
        return json_column(info(), "/provenance/changes", "subject");
    }
};

TEST_F(Provenance, TracesTexturesAndMeshesToTheirSources) {
    const std::string text = game.run({"info", "maps/a.bmap", "--sources"}).out;

    EXPECT_THAT(text, HasSubstr("texture heightmap(textures/bumps, 2) <- textures/bumps.png\n"));
    EXPECT_THAT(text, HasSubstr("mesh models/crate.obj <- models/crate.obj\n"));
    EXPECT_THAT(text, HasSubstr(to_hex(hash_of(game.read("maps/a.map"))) + "  maps/a.map\n"));
    EXPECT_THAT(text, HasSubstr("at revision v1.2.\nIt is up to date.\n"));
    EXPECT_THAT(json_column(info(), "/provenance/sources", "path"), Contains("materials/tables.mtr"));
}

TEST_F(Provenance, IsTheSameWhereverTheGameLiesAndHoweverTheMapIsNamed) {
    const GameFolder elsewhere(sample_files());
    ASSERT_EQ(game.run({(elsewhere.path() / "maps/a.map").string(), "--revision", "v1.2"}).status, 0);

    EXPECT_TRUE(elsewhere.read("maps/a.bmap") == game.read("maps/a.bmap"));
}

TEST_F(Provenance, HasNothingOfTheMapsThatWereCompiledBeforeIt) {
    game.write("maps/b.map", one_room().text());
    ASSERT_EQ(game.run({"maps/b.map", "--no-cache"}).status, 0);
    const std::string alone = game.read("maps/b.bmap");

    ASSERT_EQ(game.run({"maps/a.map", "maps/b.map", "--no-cache"}).status, 0);

    EXPECT_TRUE(game.read("maps/b.bmap") == alone);
}

TEST_F(Provenance, IsNotStaleForWhatTheMapDoesNotUse) {
    game.write("materials/unused.mtr", "unused_too { diffusemap _white }");
    game.write("textures/unused_image.png", plain_image(1));
    game.write("textures/wall.png", game.read("textures/wall.png"));

    EXPECT_EQ(json_at(info(), "/stale"), "false");
    EXPECT_THAT(changes(), IsEmpty());
}

TEST_F(Provenance, SaysWhatHasChangedGoneOrAppeared) {
    game.write("maps/a.map", SampleMap{.prop_x = -90}.text());
    std::filesystem::remove(game.path() / "models/crate.obj");
    game.write("textures/wall.tga", "is tried before the .png");
    game.write("def/0.def", "entityDef speaker { }");
    game.write("materials/0.mtr", "wall { diffusemap _white }");

    EXPECT_EQ(json_at(info(), "/stale"), "true");
    EXPECT_THAT(changes(), ElementsAre("maps/a.map", "models/crate.obj", "textures/wall.tga", "material wall",
                                       "entityDef speaker"));
}

TEST_F(Provenance, CannotTellWithoutTheSources) {
    const GameFolder away{{"a.bmap", game.read("maps/a.bmap")}};

    EXPECT_EQ(json_at(away.run({"info", "a.bmap", "--json"}).out, "/stale"), "null");
    EXPECT_EQ(json_at(away.run({"info", "a.bmap", "--json", "--game", game.path().string()}).out, "/stale"), "false");
}

TEST_F(Provenance, IsOptionalAndIsRefusedWithAnIndexOutOfRange) {
    const std::string file = game.read("maps/a.bmap");
    const bmap::Map map = bmap::read(file).map.value();
    bmap::Provenance provenance = bmap::read_provenance(file).value();
    EXPECT_EQ(bmap::read_provenance(bmap::write(map, bmap::Compression::zlib, provenance)), provenance);

    provenance.of_mesh.at(0) = {static_cast<std::uint32_t>(provenance.sources.size())};
    game.write("maps/a.bmap", bmap::write(map, bmap::Compression::none, provenance));
    EXPECT_EQ(json_at(info(), "/provenance"), "null");
    game.write("maps/a.bmap", bmap::write(map));
    EXPECT_THAT(game.run({"info", "maps/a.bmap"}).out, HasSubstr("does not say what it was made from"));
}

TEST_F(Provenance, AStagingFolderOverridesTheSourcesAndIsReported) {
    const GameFolder staging{{"textures/Wall.png", plain_image(1)}, {"textures/unused_image.png", plain_image(2)}};
    const std::string before = game.read("maps/a.bmap");
    ASSERT_EQ(game.run({"maps/a.map", "--game", ".", "--game", staging.path().string(), "--out-dir", "baked",
                        "--report", "r.json"})
                  .status,
              0);

    EXPECT_THAT(json_column(game.read("r.json"), "/overrides", "overridden"), ElementsAre("textures/wall.png"));
    EXPECT_TRUE(game.read("maps/a.bmap") == before);
    EXPECT_FALSE(contents_of(game.read("baked/maps/a.bmap")) == contents_of(before));
    EXPECT_THAT(game.read("baked/maps/a.bmap"), Not(HasSubstr(staging.path().filename().string())));
}

}  // namespace
}  // namespace bspc::testing
