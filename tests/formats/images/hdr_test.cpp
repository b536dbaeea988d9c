#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "formats/hdr_image.hpp"

namespace formats {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string hdr_file(const std::string& size, const std::vector<std::uint8_t>& pixels) {
    return "#?RADIANCE\n# A comment\nFORMAT=32-bit_rle_rgbe\n\n" + size + "\n" +
           std::string(pixels.begin(), pixels.end());
}

/// A row of 8 in runs. Only its green changes, in its second half.
std::vector<std::uint8_t> row_of_runs() {
    return {2, 2, 0, 8, 136, 128, 132, 64, 4, 1, 2, 3, 4, 136, 0, 136, 140};
}

TEST(Hdr, ReadsPlainRowsAndRowsOfRuns) {
    const ImageResult plain = read_hdr_image(hdr_file("-Y 2 +X 1", {128, 64, 32, 129, 9, 9, 9, 0}));
    const ImageResult runs = read_hdr_image(hdr_file("-Y 1 +X 8", row_of_runs()));

    EXPECT_THAT(light_of(plain.faces.at(0).at(0, 0)), ElementsAre(1, 0.5, 0.25));
    EXPECT_THAT(light_of(plain.faces.at(0).at(0, 1)), ElementsAre(0, 0, 0));
    EXPECT_THAT(light_of(runs.faces.at(0).at(3, 0)), ElementsAre(2048, 1024, 0));
    EXPECT_THAT(light_of(runs.faces.at(0).at(7, 0)), ElementsAre(2048, 64, 0));
}

TEST(Hdr, SaysWhyAFileCannotBeUsed) {
    const std::string whole = hdr_file("-Y 1 +X 8", row_of_runs());
    for (std::size_t size = 0; size < whole.size(); ++size) {
        EXPECT_THAT(read_hdr_image(whole.substr(0, size)).error, HasSubstr("the file ends"));
    }
    EXPECT_THAT(read_hdr_image(hdr_file("-Y 1 +X 8", {2, 2, 0, 8, 137, 0})).error, HasSubstr("does not fit its row"));
    EXPECT_THAT(read_hdr_image(hdr_file("+Y 1 +X 8", {})).error, HasSubstr("from the top left"));
    EXPECT_THAT(read_hdr_image(hdr_file("-Y 1 +X 99999", {})).error, HasSubstr("the limit is"));
    EXPECT_THAT(read_hdr_image("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n").error, HasSubstr("not red, green and blue"));
    EXPECT_THAT(read_image("a.hdr", whole).error, HasSubstr("only as a stage's colours"));
}

}  // namespace
}  // namespace formats
