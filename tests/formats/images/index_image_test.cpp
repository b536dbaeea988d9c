#include "formats/index_image.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace formats {
namespace {

using namespace std::string_literals;

/// 3 x 2, in rows of 4 bytes. One run goes on into the padding.
std::string indexed_pcx() {
    std::string header(128, '\0');
    header.replace(0, 4, "\x0a\x05\x01\x08");
    header[8] = 2;
    header[10] = header[65] = 1;
    header[66] = 4;
    return header + "\xc2\x01\xc1\xc8\x00\x03\xc3\x00"s;
}

/// The same picture, from its bottom row up.
std::string indexed_bmp() {
    std::string header(54, '\0');
    header.replace(0, 2, "BM");
    header[10] = 54;
    header[18] = 3;
    header[22] = 2;
    header[28] = 8;
    return header + "\x03\x00\x00\x00\x01\x01\xc8\x00"s;
}

TEST(IndexImage, HasThePalettesIndicesFromTheTopLeft) {
    for (const std::string& bytes : {indexed_pcx(), indexed_bmp()}) {
        const IndexImage image = read_index_image(bytes);

        EXPECT_EQ(image.width, 3);
        EXPECT_THAT(image.indices, ::testing::ElementsAre(1, 1, 200, 3, 0, 0));
    }
}

TEST(IndexImage, IsRefusedIfItIsCutShortTooLargeOrInFullColour) {
    for (const std::string& bytes : {indexed_pcx(), indexed_bmp()}) {
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            EXPECT_NE(read_index_image(bytes.substr(0, size)).error, "") << size;
        }
    }
    EXPECT_THAT(read_index_image(indexed_pcx().replace(9, 1, "\x7f")).error, ::testing::HasSubstr("the limit"));
    EXPECT_THAT(read_index_image(indexed_bmp().replace(28, 1, "\x18")).error, ::testing::HasSubstr("256 colours"));
}

}  // namespace
}  // namespace formats
