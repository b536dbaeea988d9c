#include <set>

#include "bspc/pipeline/sample_game.hpp"

namespace bspc::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using ::testing::HasSubstr;

class Preview : public ::testing::Test {
protected:
    const GameFolder game{sample_files()};

    /// Returns what `info --json` says of the room.
    [[nodiscard]] std::string preview(std::vector<std::string> arguments) const {
        const std::set<fs::path> before(fs::recursive_directory_iterator(game.path()), {});
        arguments.insert(arguments.begin(), "preview");
        const Outcome outcome = game.run(arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err, "");
        EXPECT_EQ(std::set<fs::path>(fs::recursive_directory_iterator(game.path()), {}), before);

        const std::string info = game.run({"info", outcome.out.substr(0, outcome.out.find('\n')), "--json"}).out;
        EXPECT_EQ(json_at(info, "/areas"), "1");
        EXPECT_EQ(json_at(info, "/lights"), "3");
        EXPECT_EQ(json_at(info, "/placeholder_meshes"), "0");
        EXPECT_EQ(json_at(info, "/placeholder_textures"), "0");
        return info;
    }

    [[nodiscard]] std::vector<std::string> textures(const std::vector<std::string>& arguments) const {
        return json_column(preview(arguments), "/texture_list", "name");
    }
};

TEST_F(Preview, ShowsAModelAMaterialOrAnObjectOfTheGame) {
    EXPECT_THAT(textures({"models/crate.obj"}), Contains("textures/crate"));
    EXPECT_THAT(textures({"Wall"}), Contains("textures/wall"));
    EXPECT_THAT(textures({"barrel"}), Contains("textures/trim"));
    EXPECT_THAT(textures({"materials/props.mtr", "--name", "red"}), Contains("textures/red"));
}

TEST_F(Preview, TakesFilesFromAnywhereAndPrefersTheirDeclarations) {
    const GameFolder desk{{"far off.obj", "v 9000 0 -500\nv 9900 0 -500\nv 9000 0 400\nusemtl red\nf 1 2 3\n"},
                          {"draft.mtr", "wall { diffusemap sketch }"},
                          {"sketch.png", plain_image(1)}};

    EXPECT_EQ(json_at(preview({(desk.path() / "far off.obj").string(), "--game", "."}), "/instances"), "1");
    EXPECT_THAT(textures({(desk.path() / "draft.mtr").string(), "--game", "."}), Contains("sketch"));
}

TEST_F(Preview, TheRoomIsSoundInEveryDialect) {
    game.write("materials/0.mtr", "plain\n{\n{\nmap textures/red.png\n}\n}\n");
    for (const char* dialect : {"doom3", "bfg", "darkmod", "xreal", "quake3"}) {
        EXPECT_THAT(textures({"plain", "--dialect", dialect}), Contains("textures/red.png")) << dialect;
    }
}

TEST_F(Preview, SaysWhenThereIsNoSuchAsset) {
    const Outcome outcome = game.run({"preview", "barel"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("did you mean 'barrel'?"));
    EXPECT_EQ(game.run({"preview", "models/absent.obj"}).status, 1);
    EXPECT_EQ(game.run({"preview", "skins/a.skin"}).status, 1);
}

}  // namespace
}  // namespace bspc::testing
