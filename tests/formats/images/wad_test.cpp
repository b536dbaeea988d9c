#include "formats/wad.hpp"

#include <gmock/gmock.h>

#include "formats/image.hpp"
#include "support/quake_files.hpp"

namespace formats {
namespace {

using support::test_palette;
using support::wad_file;
using testing::HasSubstr;

Image decoded(const std::string& wad, const std::string& palette, WadColors colors = WadColors::all) {
    return read_image("a.tga", to_tga(read_wad(wad).textures.at(0), palette, colors)).faces.at(0);
}

TEST(Wad, AQuakeTextureTakesItsGamesPalette) {
    const Image image = decoded(wad_file({{"wall", {1, 255, 3}, 272, 8}}), test_palette());

    EXPECT_EQ(image.width, 272);
    EXPECT_EQ(image.height, 8);
    EXPECT_EQ(image.at(0, 0), (Rgba{1, 254, 7, 255}));
    EXPECT_EQ(image.at(1, 0), (Rgba{255, 0, 7, 255}));
    EXPECT_EQ(image.at(0, 7), (Rgba{3, 252, 7, 255}));
}

TEST(Wad, AHalfLifeTextureHasItsOwnPaletteAndNoFullbrights) {
    const std::string wad = wad_file({{"wall", {240}}}, test_palette(99));

    EXPECT_EQ(decoded(wad, test_palette()).at(0, 0), (Rgba{240, 15, 99, 255}));
    EXPECT_FALSE(read_wad(wad).textures.at(0).has_fullbrights());
}

TEST(Wad, TheLastColourOfAFenceIsClearAndLeavesNoFringe) {
    for (const std::string& own : {std::string(), test_palette()}) {
        const std::string wad = wad_file({{"{fence", {255, 10}}}, own);

        EXPECT_EQ(decoded(wad, test_palette()).at(0, 0), (Rgba{10, 245, 7, 0}));
        EXPECT_EQ(decoded(wad, test_palette()).at(1, 0), (Rgba{10, 245, 7, 255}));
        EXPECT_FALSE(read_wad(wad).textures.at(0).has_fullbrights());
    }
}

TEST(Wad, TheLast32ColoursAreFullbright) {
    const std::string wad = wad_file({{"lamp", {224, 223}}, {"wall", {223}}});
    const Image image = decoded(wad, test_palette(), WadColors::only_fullbright);

    EXPECT_EQ(image.at(0, 0), (Rgba{224, 31, 7, 255}));
    EXPECT_EQ(image.at(1, 0)[3], 0);
    EXPECT_TRUE(read_wad(wad).textures.at(0).has_fullbrights());
    EXPECT_FALSE(read_wad(wad).textures.at(1).has_fullbrights());
}

TEST(Wad, ADamagedTextureIsLeftOutAndTheRestAreRead) {
    std::string bytes = wad_file({{"huge", {1}}, {"sixteen_letters_", {2}}});
    bytes.replace(12 + 16, 4, support::words({100000}));
    const Wad wad = read_wad(bytes);

    EXPECT_THAT(wad.error, HasSubstr("entry 1: the image is 100000 x 8 pixels; the limit"));
    ASSERT_EQ(wad.textures.size(), 1);
    EXPECT_EQ(wad.textures[0].name, "sixteen_letters_");
}

TEST(Wad, SaysWhyAFileIsNoWad) {
    const std::string whole = wad_file({{"wall", {1}}});

    EXPECT_THAT(read_wad(whole.substr(0, whole.size() - 1)).error, HasSubstr("ends before its list"));
    EXPECT_THAT(read_wad("WAD2" + support::words({65537, 12})).error, HasSubstr("the limit is 65536"));
    EXPECT_THAT(read_wad("PWAD").error, HasSubstr("Doom"));
    EXPECT_THAT(read_wad("version https://git-lfs.github.com").error, HasSubstr("git lfs pull"));
}

}  // namespace
}  // namespace formats
