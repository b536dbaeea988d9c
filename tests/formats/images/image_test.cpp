#include "formats/image.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

#include <cstdio>
#include <cstdlib>
#include <random>

// This needs <cstdio> before it.
#include <jpeglib.h>

#include "formats/images/dds_file.hpp"
#include "support/quake_files.hpp"

namespace formats {
namespace {

using support::DdsFile;
using testing::ElementsAre;
using testing::HasSubstr;
using Pixels = std::vector<Rgba>;

constexpr Rgba kRed{255, 0, 0, 255};
constexpr Rgba kGreen{0, 255, 0, 255};
constexpr Rgba kBlue{0, 0, 255, 255};
constexpr Rgba kWhite{255, 255, 255, 255};
constexpr Rgba kBlack{0, 0, 0, 255};

std::string bytes(std::initializer_list<std::uint32_t> values) {
    std::string text;
    for (const std::uint32_t value : values) {
        text += static_cast<char>(value);
    }
    return text;
}

Pixels pixels_of(const std::string& file) {
    const ImageResult result = read_image("a.TGA", file);
    EXPECT_EQ(result.error, "");
    return result.faces.empty() ? Pixels() : result.faces[0].pixels;
}

std::string error_of(const std::string& file, const char* name = "a.tga") {
    return read_image(name, file).error;
}

std::string big_endian(std::size_t value) {
    const auto word = static_cast<std::uint32_t>(value);
    return bytes({word >> 24, word >> 16, word >> 8, word});
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

struct PngFile {
    std::uint32_t type = 0;
    std::uint32_t depth = 8;
    std::string chunks;
    std::uint32_t width = 2;
    std::uint32_t height = 1;
    std::uint32_t interlace = 0;

    /// The first row's filter byte is added.
    [[nodiscard]] std::string with(const std::string& samples) const {
        const std::string rows = '\0' + samples;
        const auto length = static_cast<uLong>(rows.size());
        uLongf size = compressBound(length);
        std::string packed(size, '\0');
        compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(rows.data()), length);
        return "\x89PNG\r\n\x1a\n" +
               chunk("IHDR", big_endian(width) + big_endian(height) + bytes({depth, type, 0, 0, interlace})) + chunks +
               chunk("IDAT", packed.substr(0, size)) + chunk("IEND", "");
    }
};

std::string tga_header(std::uint32_t type, std::uint32_t bits, std::uint32_t descriptor, std::uint32_t side = 2) {
    return bytes({0, 0, type, 0, 0, 0, 0, 0, 0, 0, 0, 0, side, side >> 8, side, side >> 8, bits, descriptor});
}

/// 32 x 32, of one colour, which has as many channels as the colour space.
std::string jpeg_file(J_COLOR_SPACE space, const std::string& color, bool is_progressive = false) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* buffer = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &buffer, &size);
    jpeg.image_width = 32;
    jpeg.image_height = 32;
    jpeg.input_components = static_cast<int>(color.size());
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (is_progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    std::string samples;
    while (samples.size() < 32 * color.size()) {
        samples += color;
    }
    for (auto* row = reinterpret_cast<JSAMPROW>(samples.data()); jpeg.next_scanline < 32;) {
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string file(reinterpret_cast<char*>(buffer), size);
    std::free(buffer);
    return file;
}

TEST(Png, ReadsGreyAndPalettesOfEveryDepth) {
    const std::string palette = chunk("PLTE", bytes({255, 0, 0, 0, 0, 255})) + chunk("tRNS", bytes({7}));
    for (const std::uint32_t depth : {1U, 2U, 4U, 8U}) {
        const auto after_zero = [&](std::uint32_t value) {
            return depth == 8 ? bytes({0, value}) : bytes({value << (8 - 2 * depth)});
        };
        EXPECT_EQ(pixels_of(PngFile{0, depth}.with(after_zero((1 << depth) - 1))), (Pixels{kBlack, kWhite}));
        EXPECT_EQ(pixels_of(PngFile{3, depth, palette}.with(after_zero(1))), (Pixels{{255, 0, 0, 7}, kBlue}));
    }
}

TEST(Png, ReadsEveryColourTypeAt8And16BitsAndIgnoresGamma) {
    const std::vector<std::pair<std::uint32_t, Rgba>> types{
        {0, {10, 10, 10, 255}}, {4, {10, 10, 10, 20}}, {2, {10, 20, 30, 255}}, {6, {10, 20, 30, 40}}};
    const std::string gamma = chunk("gAMA", big_endian(100000));
    for (std::size_t channels = 1; channels <= types.size(); ++channels) {
        const auto& [type, expected] = types[channels - 1];
        const std::string narrow = bytes({10, 20, 30, 40}).substr(0, channels);
        const std::string wide = bytes({10, 10, 20, 20, 30, 30, 40, 40}).substr(0, 2 * channels);
        EXPECT_EQ(pixels_of(PngFile{type, 8, gamma, 1}.with(narrow)), Pixels{expected});
        EXPECT_EQ(pixels_of(PngFile{type, 16, gamma, 1}.with(wide)), Pixels{expected});
    }
}

TEST(Png, KeepsAll16BitsOfAGreyImage) {
    EXPECT_EQ(read_grey_image("a.png", PngFile{0, 16}.with(bytes({1, 2, 255, 254}))).levels,
              (std::vector<std::uint16_t>{258, 65534}));
    EXPECT_EQ(read_grey_image("a.png", PngFile{0, 8}.with(bytes({1, 255}))).levels,
              (std::vector<std::uint16_t>{257, 65535}));
    EXPECT_EQ(read_grey_image("a.png", "").error, "the file is empty");
}

TEST(Png, ReadsInterlacingAndAColourKey) {
    const PngFile file{.chunks = chunk("tRNS", bytes({0, 9})), .interlace = 1};
    EXPECT_EQ(pixels_of(file.with(bytes({9, 0, 255}))), (Pixels{{9, 9, 9, 0}, kWhite}));
}

TEST(Png, ReadsBackWhatItWrites) {
    for (const Rgba last : {kBlack, Rgba{1, 2, 3, 4}}) {
        const Image image{3, 2, {kRed, kGreen, kBlue, kWhite, {9, 99, 199, 255}, last}};
        EXPECT_EQ(read_image("", write_png(image)).faces, std::vector{image});
    }
    EXPECT_THROW(write_png({2, 2, {kRed}}), std::invalid_argument);
}

TEST(Tga, ReadsEveryOrigin) {
    const std::string data = bytes({0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255});
    EXPECT_EQ(pixels_of(tga_header(2, 24, 0x20) + data), (Pixels{kRed, kGreen, kBlue, kWhite}));
    EXPECT_EQ(pixels_of(tga_header(2, 24, 0x00) + data), (Pixels{kBlue, kWhite, kRed, kGreen}));
    EXPECT_EQ(pixels_of(tga_header(2, 24, 0x30) + data), (Pixels{kGreen, kRed, kWhite, kBlue}));
}

TEST(Tga, ReadsRunsThatCrossRows) {
    const Rgba faint{3, 2, 1, 4};
    EXPECT_EQ(pixels_of(tga_header(10, 32, 0x20) + bytes({0x82, 1, 2, 3, 4, 0, 255, 0, 0, 255})),
              (Pixels{faint, faint, faint, kBlue}));
}

TEST(Tga, ReadsGreyFiveBitColourAndPalettes) {
    EXPECT_EQ(pixels_of(tga_header(3, 8, 0, 1) + bytes({7})), (Pixels{{7, 7, 7, 255}}));
    EXPECT_EQ(pixels_of(tga_header(2, 16, 0, 1) + bytes({0, 0x7c})), Pixels{kRed});
    const std::string mapped =
        tga_header(1, 8, 0, 1).replace(0, 8, bytes({2, 1, 1, 5, 0, 1, 0, 24})) + "id" + bytes({255, 0, 0});
    EXPECT_EQ(pixels_of(mapped + bytes({5})), Pixels{kBlue});
    EXPECT_EQ(error_of(mapped + bytes({6})), "a pixel has colour 6, which is not in the palette");
}

TEST(Jpeg, ReadsColourGreyAndInks) {
    const auto near = [](int value) { return testing::AllOf(testing::Ge(value - 1), testing::Le(value + 1)); };
    for (const std::string& file :
         {jpeg_file(JCS_RGB, bytes({200, 100, 50})), jpeg_file(JCS_RGB, bytes({200, 100, 50}), true),
          jpeg_file(JCS_CMYK, bytes({200, 100, 50, 255}))}) {
        EXPECT_THAT(pixels_of(file).at(1023), ElementsAre(near(200), near(100), near(50), 255));
    }
    const std::string grey = jpeg_file(JCS_GRAYSCALE, bytes({90}));
    EXPECT_EQ(pixels_of(grey), Pixels(1024, {90, 90, 90, 255}));
    EXPECT_EQ(pixels_of(grey.substr(0, grey.size() - 2)), pixels_of(grey)) << "only the end marker is missing";
}

TEST(Jpeg, HasAtMost100Scans) {
    const std::string file = jpeg_file(JCS_GRAYSCALE, bytes({90}), true);
    const std::size_t first = file.find("\xff\xda");
    const std::string start = file.substr(0, file.find("\xff\xc4", first));
    // Each gives the first high frequency of every block afresh, as 0. Its table has one code, for 16 empty blocks.
    std::string scans = bytes({0xff, 0xc4, 0, 20, 0x10, 1}) + std::string(15, '\0') + bytes({0x40});
    const auto add_scans = [&](int count) {
        for (int i = 0; i < count; ++i) {
            scans += bytes({0xff, 0xda, 0, 8, 1, 1, 0, 1, 1, 0, 0x07});
        }
        return start + scans + "\xff\xd9";
    };
    EXPECT_EQ(error_of(add_scans(99)), "");
    EXPECT_THAT(error_of(add_scans(1)), HasSubstr("more than the limit of 100 scans"));
}

TEST(Dds, DecodesEachBlockFormat) {
    const auto row_of = [](const char* code, const std::string& block) {
        return pixels_of(DdsFile{4, 1, code}.with(block));
    };
    const std::string red_to_blue = bytes({0, 0xf8, 0x1f, 0, 0xe4, 0, 0, 0});
    const std::string blue_to_red = bytes({0x1f, 0, 0, 0xf8, 0xe4, 0, 0, 0});
    // The indices are 0, 1, 2 and 7.
    const std::string falling = bytes({140, 0, 0x88, 0x0e, 0, 0, 0, 0});
    const std::string rising = bytes({0, 100, 0x88, 0x0e, 0, 0, 0, 0});
    const std::string level = bytes({128, 128, 0, 0, 0, 0, 0, 0});

    EXPECT_EQ(row_of("DXT1", red_to_blue), (Pixels{kRed, kBlue, {170, 0, 85, 255}, {85, 0, 170, 255}}));
    EXPECT_EQ(row_of("DXT1", blue_to_red), (Pixels{kBlue, kRed, {127, 0, 127, 255}, {0, 0, 0, 0}}));
    EXPECT_EQ(row_of("DXT3", bytes({0x10, 0xf8, 0, 0, 0, 0, 0, 0}) + blue_to_red),
              (Pixels{{0, 0, 255, 0}, {255, 0, 0, 17}, {85, 0, 170, 136}, {170, 0, 85, 255}}));
    EXPECT_EQ(row_of("DXT5", falling + red_to_blue),
              (Pixels{{255, 0, 0, 140}, {0, 0, 255, 0}, {170, 0, 85, 120}, {85, 0, 170, 20}}));
    EXPECT_EQ(row_of("RXGB", falling + red_to_blue).at(2), (Rgba{120, 0, 85, 255}));
    EXPECT_EQ(row_of("ATI1", rising), (Pixels{kBlack, {100, 100, 100, 255}, {20, 20, 20, 255}, kWhite}));
    EXPECT_EQ(row_of("ATI2", level + falling).at(0), (Rgba{128, 140, 254, 255}));
    EXPECT_EQ(row_of("DX10", bytes({72}) + std::string(19, '\0') + red_to_blue), row_of("DXT1", red_to_blue));
    EXPECT_THAT(error_of(DdsFile{.code = "DX10"}.with(bytes({95}) + std::string(40, '\0'))),
                HasSubstr("format DXGI 95;"));
}

TEST(Dds, DecodesEachModeOfBc7) {
    struct Row {
        std::array<std::uint32_t, 4> block;
        Rgba first;
        Rgba fifteenth;
    };
    // The blocks are random, and the texels are those that Pillow decodes.
    const std::vector<Row> rows{
        {{0x52e6b439, 0xf2a74de4, 0x269e0d37, 0x6513270e}, {79, 33, 110, 255}, {63, 161, 209, 255}},
        {{0xa6a3a452, 0x0c5c7fd0, 0x128b2f33, 0xd23f0824}, {122, 119, 50, 255}, {96, 175, 50, 255}},
        {{0x892f902c, 0x1818e811, 0x5d9dc9f8, 0x9531985d}, {125, 126, 131, 255}, {99, 24, 115, 255}},
        {{0x0ed90478, 0xe8e25d94, 0x81e74ef5, 0x36f675cc}, {159, 171, 108, 255}, {45, 59, 140, 255}},
        {{0x099950d0, 0x1600a35a, 0x6f03675a, 0x6b0d549b}, {125, 52, 15, 64}, {118, 40, 30, 79}},
        {{0x11e20ba0, 0x3d9c1724, 0x1738f7d9, 0x8d116ece}, {22, 95, 229, 143}, {22, 103, 229, 143}},
        {{0x6cad4a40, 0x0f21ddb6, 0xd3ac94af, 0x90c192cf}, {71, 203, 169, 32}, {40, 202, 108, 32}},
        {{0x1fb17c80, 0xf28c105d, 0x39263059, 0xa170b338}, {40, 186, 81, 97}, {190, 21, 142, 173}},
    };
    for (const auto& [block, first, fifteenth] : rows) {
        const Pixels pixels = pixels_of(
            DdsFile{4, 4, "DX10"}.with(support::words({98, 3, 0, 1, 0, block[0], block[1], block[2], block[3]})));
        EXPECT_EQ(pixels.at(0), first);
        EXPECT_EQ(pixels.at(14), fifteenth);
    }
}

TEST(Webp, ReadsColoursAndAlphaAndRefusesAFileThatIsCutShort) {
    const std::string file = bytes({82,  73, 70, 70,  42,  0,   0,  0,  87, 69,  66,  80, 86,  80, 56,  76, 29,
                                    0,   0,  0,  47,  1,   64,  0,  16, 31, 176, 255, 2,  130, 34, 255, 71, 155,
                                    127, 1,  65, 209, 117, 203, 69, 54, 37, 97,  23,  34, 250, 31, 2,   0});

    EXPECT_EQ(pixels_of(file), (Pixels{kRed, kGreen, {0, 0, 255, 128}, kWhite}));
    EXPECT_THAT(read_image("a.webp", file.substr(0, 32)).error, HasSubstr("end too soon"));
}

TEST(Dds, ReadsMasksAndSkipsTheLevelsBetweenFaces) {
    EXPECT_EQ(pixels_of(DdsFile{1, 1, "", 16, {0xf800, 0x7e0, 0x1f, 0}}.with(bytes({0xe0, 0x07}))), Pixels{kGreen});

    std::string data;
    for (char face = 0; face < 6; ++face) {
        data += std::string(16, face) + "next";
    }
    const ImageResult cube = read_image("", DdsFile{.width = 2, .height = 2, .levels = 2, .is_cube = true}.with(data));
    ASSERT_EQ(cube.faces.size(), 6);
    EXPECT_EQ(cube.faces[5], (Image{2, 2, Pixels(4, {5, 5, 5, 5})}));
}

TEST(Images, RefusesAbsurdSizesFromTheHeaderAlone) {
    EXPECT_THAT(error_of(PngFile{.width = 2'000'000'000}.with("")), HasSubstr("2000000000 x 1 pixels; the limit"));
    EXPECT_THAT(error_of(tga_header(2, 32, 0, 16384)), HasSubstr("16384 x 16384 pixels; the limit"));
    EXPECT_THAT(error_of(DdsFile{0xffffffff, 0xffffffff}.with("")), HasSubstr("the limit"));
    EXPECT_EQ(error_of(tga_header(2, 32, 0, 0)), "the image is 0 x 0 pixels");
    std::string jpeg = jpeg_file(JCS_GRAYSCALE, "a");
    EXPECT_THAT(error_of(jpeg.replace(jpeg.find("\xff\xc0") + 5, 2, big_endian(60000).substr(2))),
                HasSubstr("32 x 60000"));

    for (const std::string& too_short :
         {PngFile{.width = 8192, .height = 8192}.with(""), tga_header(10, 32, 0, 8192), DdsFile{8192, 8192}.with("")}) {
        EXPECT_FALSE(read_image_size("a.tga", too_short));
    }
    EXPECT_EQ(read_image_size("", DdsFile{3, 1}.with("three pixels"))->width, 3);
}

TEST(Images, SaysWhatIsWrongWithAFile) {
    EXPECT_EQ(error_of(""), "the file is empty");
    EXPECT_THAT(error_of("version https://git-lfs.github.com/spec/v1"), HasSubstr("git lfs pull"));
    EXPECT_EQ(error_of("<html>", "a.png"), "the file does not start as a .png file does");
    EXPECT_THAT(error_of("BM", "a.bmp"), HasSubstr("not .bmp files"));
    std::string png = PngFile{}.with("ab");
    png[17] = 1;
    EXPECT_EQ(error_of(png), "the PNG data is damaged: IHDR: CRC error");
}

TEST(Images, DamageGivesAReasonOrAWholeImage) {
    const std::string png = write_png({2, 2, {kRed, kGreen, kBlue, kWhite}});
    const std::string jpeg = jpeg_file(JCS_RGB, "abc");
    std::mt19937 random(1);
    // Each is cut to end with its pixels.
    for (const std::string& file :
         {png.substr(0, png.size() - 12), jpeg.substr(0, jpeg.size() - 3), tga_header(10, 24, 0) + "\x81rgb\x01rgbrgb",
          DdsFile{5, 4, "DXT5"}.with(std::string(32, 'x'))}) {
        for (std::size_t length = 4; length < file.size(); ++length) {
            EXPECT_THAT(error_of(file.substr(0, length)), HasSubstr("the file ends"))
                << length << " of " << file.size();
        }
        for (int trial = 0; trial < 500; ++trial) {
            std::string damaged = file;
            damaged[random() % file.size()] = static_cast<char>(random());
            const ImageResult result = read_image("a.tga", damaged);
            ASSERT_NE(result.faces.empty(), result.error.empty());
            for (const Image& face : result.faces) {
                ASSERT_EQ(face.pixels.size(), std::size_t{face.width} * face.height);
            }
        }
    }
}

}  // namespace
}  // namespace formats
