#include <gmock/gmock.h>

#include "formats/models/corners.hpp"
#include "support/quake_files.hpp"

namespace formats {
namespace {

using support::md3_file;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Md3, ReadsAFrameWithItsTrianglesCounterClockwise) {
    const std::string file = md3_file({{"top", "models/a"}});
    const std::vector<ModelVertex> corners = corners_of(read_model("a.md3", file));

    ASSERT_EQ(corners.size(), 3);
    EXPECT_THAT(corners[1].position, is_near({32, 0, 0}));
    EXPECT_THAT(corners[2].position, is_near({0, 16, 0}));
    EXPECT_THAT(corners[2].texture, is_near({0, 0.25F}));
    EXPECT_THAT(corners[0].normal, is_near({0, 0, 1}));
    EXPECT_THAT(corners[1].normal, is_near({0, 1, 0}));
    EXPECT_THAT(corners_of(read_model("a.MD3", file, {.frame = 1}))[1].position, is_near({32, 0, 10}));
}

TEST(Md3, TakesShadersAsExportersWriteThem) {
    const std::string file = md3_file({{"a", R"(Textures\Palm.tga)"},
                                       {"b", R"(C:\quake3\baseq3\models\lamp.jpg)"},
                                       {"c", std::string("\0odels/blanked.tga", 18)},
                                       {"textures/named", ""}});

    EXPECT_THAT(materials_of(read_model("a.md3", file)),
                ElementsAre("textures/palm", "models/lamp", "models/blanked", "textures/named"));

    const std::string uncounted = md3_file({{"a", "race/clouds"}}).replace(108 + 76, 4, support::words({0}));
    EXPECT_THAT(materials_of(read_model("a.md3", uncounted)), ElementsAre("race/clouds"));
}

TEST(Md3, ASkinFileNamesSurfacesOrShadersAndHidesTheRest) {
    const std::string file =
        md3_file({{"Head_1", "a"}, {"body.001", "b"}, {"arm", "c.tga"}, {"hat", "d"}, {"cape", "e"}});
    const std::string skin =
        "\xef\xbb\xbfhead,models/face.tga\r\ntag_torso,\r\n// hat,no\r\n \"body.001\" , models/coat\r\n"
        "replace C models/sleeve\r\ncape,common/nodraw";

    EXPECT_THAT(materials_of(read_model("a.md3", file, {.skin = skin})),
                ElementsAre("models/face", "models/coat", "models/sleeve"));
}

TEST(Md3, ASkinFileReplacesTheShadersOfAnyModel) {
    const Model model = read_model("a.md3", md3_file({{"", "a"}, {"", "b"}, {"", "c"}})).model.value_or(Model());
    const ModelResult skinned{with_skin_file(model, "replace a x\nreplace c x\n")};

    EXPECT_THAT(materials_of(skinned), ElementsAre("x"));
    EXPECT_THAT(corners_of(skinned).at(4).position, is_near({32, 0, 2}));
}

TEST(Md3, SaysWhereAFileIsDamaged) {
    const std::string file = md3_file({{"top", "a"}});
    const auto error_with = [&](std::size_t at, std::size_t value) {
        return read_model("a.md3", std::string(file).replace(at, 4, support::words({value}))).error;
    };

    EXPECT_THAT(error_with(4, 16), HasSubstr("the version is 16"));
    EXPECT_THAT(error_with(84, 5000), HasSubstr("the limit is 4096"));
    EXPECT_THAT(error_with(108 + 176, 3), HasSubstr("byte 108: a triangle uses vertex 3 of a surface that has 3"));
    EXPECT_THAT(error_with(108 + 80, 0xffffffff), HasSubstr("the file ends within the texture coordinates"));
    EXPECT_THAT(read_model("a.md3", file, {.frame = 2}).error, HasSubstr("no frame 2"));
}

}  // namespace
}  // namespace formats
