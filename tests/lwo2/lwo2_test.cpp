#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

#include "lwo2/bytes.hpp"
#include "lwo2/geometry.hpp"

namespace lwo2 {
namespace {

using namespace bytes;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::IsEmpty;
using testing::Pointwise;

/// A floor that faces +Y and a wall that faces +X, which share the points 0 and 1.
std::string fold() {
    return chunk("PNTS", floats({0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0})) +
           chunk("POLS", "FACE" + words({3, 0, 1, 2, 3, 0, 3, 1}));
}

std::string fold_of(const std::string& more) {
    return file(chunk("TAGS", text("stone") + text("lid")) + fold() + chunk("PTAG", "SURF" + words({0, 0, 1, 0})) +
                more);
}

std::string with_everything() {
    return fold_of(chunk("PTAG", "PART" + words({1, 1})) + chunk("PTAG", "SMGP" + words({1, 7})) +
                   chunk("VMAD", "TXUV" + u2(2) + text("a") + words({0, 1}) + floats({5, 6})) +
                   chunk("VMAP", "TXUV" + u2(2) + text("a") + u2(0) + floats({1, 2}) + u2(2) + floats({9, 9})) +
                   chunk("VMAP", "TXUV" + u2(2) + text("b") + u2(2) + floats({3, 4})) + chunk("TEXT", "odd") +
                   surface("stone", field("NOTE", "odd") + field("COLR", floats({1, 0.5F, 0}) + u2(0)) +
                                        field("SMAN", floats({2})) + field("SIDE", u2(3))));
}

std::string fault_of(const std::string& data) {
    try {
        read(data);
    } catch (const Error& error) {
        return std::to_string(error.offset()) + ": " + error.what();
    }
    return "none";
}

TEST(Lwo2, ReadsPolygonsTagsAndSurfaces) {
    const Object object = read(with_everything());
    ASSERT_EQ(object.layers.size(), 1U);
    const Layer& only = object.layers[0];
    EXPECT_THAT(only.corners, ElementsAre(0, 1, 2, 0, 3, 1));
    EXPECT_EQ(only.points[3], (Point{0, 1, 0}));
    EXPECT_EQ(only.polygons[0].part, std::nullopt);
    EXPECT_EQ(object.tags.at(only.polygons[1].part.value()), "lid");
    EXPECT_EQ(only.polygons[1].smoothing_group, 7);

    const Surface& stone = object.surfaces.at(only.polygons[1].surface);
    EXPECT_EQ(stone.name, "stone");
    EXPECT_THAT(stone.color, ElementsAre(1, 0.5F, 0));
    EXPECT_EQ(stone.smoothing_angle, 2);
    EXPECT_TRUE(stone.double_sided);
}

TEST(Lwo2, CountsIndicesFromTheLatestChunkOfTheirLayer) {
    const std::string lid = chunk("LAYR", words({4, 1}) + floats({1, 2, 3}) + text("lid") + u2(0));
    // The high bits of a count are flags, and any index may be written in four bytes.
    const std::string patch = chunk("POLS", "PTCH" + u2(0x403) + u4(0xff00'0003) + words({2, 1}));
    const Object object = read(file(chunk("TAGS", text("a")) + layer(0) + fold() + lid + fold() + fold() + patch +
                                    chunk("PTAG", "SURF" + words({0, 0})) + chunk("POLS", "BONE" + words({2, 0, 1}))));
    ASSERT_EQ(object.layers.size(), 2U);
    EXPECT_EQ(object.layers[0].parent, std::nullopt);
    const Layer& second = object.layers[1];
    EXPECT_EQ(second.number, 4);
    EXPECT_EQ(second.name, "lid");
    EXPECT_EQ(second.parent, 0);
    EXPECT_TRUE(second.hidden);
    EXPECT_EQ(second.pivot, (Point{1, 2, 3}));
    EXPECT_THAT(second.corners, ElementsAre(0, 1, 2, 0, 3, 1, 4, 5, 6, 4, 7, 5, 7, 6, 5, 4, 5));
    EXPECT_EQ(second.polygons[4].type, PolygonType::patch);
    EXPECT_EQ(object.surfaces[second.polygons[4].surface].name, "a");
    EXPECT_EQ(object.surfaces[second.polygons[0].surface].name, "a") << "with no tag, it takes the first";
    EXPECT_FALSE(second.polygons[5].is_face());
}

TEST(Lwo2, ReadsTheOldFormatWithItsDetailPolygons) {
    const Object object = read(chunk(
        "FORM", "LWOB" + chunk("PNTS", floats({0, 0, 0, 0, 0, 1, 1, 0, 0})) + chunk("SRFS", text("a") + text("b")) +
                    chunk("POLS", words({3, 0, 1, 2, 0xfffe, 1, 3, 2, 1, 0, 1})) +
                    chunk("SURF", text("a") + field("SMAN", floats({1}))) +
                    chunk("SURF", text("b") + field("COLR", u4(0xff00'3300)) + field("FLAG", u2(0x104)) +
                                      field("SMAN", floats({90})))));
    const Layer& only = object.layers.at(0);
    EXPECT_THAT(only.corners, ElementsAre(0, 1, 2, 2, 1, 0));
    const Surface& b = object.surfaces[only.polygons[0].surface];
    EXPECT_THAT(b.color, ElementsAre(1, 0, 0.2F));
    EXPECT_FLOAT_EQ(b.smoothing_angle, std::numbers::pi_v<float> / 2);
    EXPECT_TRUE(b.double_sided);
    EXPECT_EQ(object.surfaces[only.polygons[1].surface].smoothing_angle, 0) << "its flag is off";
}

TEST(Lwo2, SaysWhereAFileIsDamaged) {
    EXPECT_EQ(fault_of("solid cube"), "0: this is not a LightWave object, which starts with FORM");
    EXPECT_EQ(fault_of(chunk("FORM", "ILBM")), "8: this IFF file is not of the type LWO2, LWOB or LWLO");
    EXPECT_THAT(fault_of(chunk("FORM", "LWO3")), testing::HasSubstr("export it as LWO2"));
    EXPECT_EQ(fault_of(file(fold()).substr(0, 20)), "0: the FORM chunk is 88 bytes long, but the file ends after 12");
    EXPECT_EQ(fault_of(file("PNTS" + u4(0xffff'fff0))),
              "12: the PNTS chunk is 4294967280 bytes long, but the FORM chunk ends after 0");
    EXPECT_EQ(fault_of(file(chunk("POLS", "FACE" + words({3, 0})))),
              "28: the POLS chunk ends in the middle of a value");
    EXPECT_EQ(fault_of(file(chunk("PNTS", floats({1, NAN, 3})))),
              "24: the PNTS chunk holds a number that is not finite");
    EXPECT_EQ(fault_of(file(chunk("TAGS", "ab"))), "20: the TAGS chunk ends in the middle of a name");
    EXPECT_EQ(fault_of(file(fold() + chunk("POLS", "FACE" + words({1, 4})))),
              "110: point 4 is used, but only 4 are defined");
    EXPECT_EQ(fault_of(file(layer(0) + fold() + layer(1) + chunk("PTAG", "SMGP" + words({0, 0})))),
              "160: polygon 0 is used, but only 0 are defined");
}

TEST(Lwo2, GivesAnErrorOrAUsableObjectForAnyChangedByte) {
    const std::string whole = with_everything();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        EXPECT_THROW(read(whole.substr(0, at)), Error);
        for (const char byte : {'\0', '\1', '\x7f', '\xff'}) {
            try {
                const Object object = read(std::string(whole).replace(at, 1, 1, byte));
                for (const Layer& each : object.layers) {
                    EXPECT_THAT(each.corners, Each(testing::Lt(each.points.size())));
                    EXPECT_EQ(corner_normals(object, each).size(), corner_values(each, "TXUV").size());
                }
            } catch (const Error& error) {
                EXPECT_LE(error.offset(), whole.size());
            }
        }
    }
}

TEST(Lwo2Corners, TakeAPolygonsOwnValueAndElseTheLastMaps) {
    const Object object = read(with_everything());
    std::vector<std::vector<float>> values;
    for (const auto each : corner_values(object.layers[0], "TXUV")) {
        values.emplace_back(each.begin(), each.end());
    }
    EXPECT_THAT(values,
                ElementsAre(ElementsAre(1, 2), IsEmpty(), ElementsAre(3, 4), ElementsAre(5, 6), IsEmpty(), IsEmpty()));
    EXPECT_TRUE(corner_values(object.layers[0], "RGBA")[0].empty());
}

TEST(Lwo2Corners, AreSmoothWithinTheAngleAndTheGroup) {
    const auto normals = [](float degrees, const std::string& more) {
        const float angle = degrees * std::numbers::pi_v<float> / 180;
        const Object object = read(fold_of(more + surface("stone", field("SMAN", floats({angle})))));
        return corner_normals(object, object.layers[0]);
    };
    const Point up{0, 1, 0};
    EXPECT_THAT(normals(90, "")[0], Pointwise(FloatNear(1e-4F), {0.7071F, 0.7071F, 0.0F}));
    EXPECT_EQ(normals(90, "")[2], up);
    EXPECT_EQ(normals(89, "")[0], up);
    EXPECT_EQ(normals(-100, "")[3], (Point{1, 0, 0}));
    EXPECT_EQ(normals(100, chunk("PTAG", "SMGP" + words({1, 2})))[0], up);
}

/// Twice the area of each triangle, seen from +Z.
std::vector<float> areas_of(const std::vector<Point>& outline) {
    std::vector<float> areas;
    for (const auto& [i, j, k] : triangulate(outline)) {
        const Point& a = outline.at(i);
        areas.push_back((outline.at(j)[0] - a[0]) * (outline.at(k)[1] - a[1]) -
                        (outline.at(j)[1] - a[1]) * (outline.at(k)[0] - a[0]));
    }
    return areas;
}

/// Triangles cut from an outline always add up to its area, so they cover it once if none is turned over.
void expect_covered_from_any_start(std::vector<Point> outline, float least_area) {
    for (std::size_t start = 0; start < outline.size(); ++start) {
        EXPECT_EQ(areas_of(outline).size(), outline.size() - 2);
        EXPECT_THAT(areas_of(outline), Each(testing::Ge(least_area))) << start;
        EXPECT_THAT(areas_of({outline.rbegin(), outline.rend()}), Each(testing::Le(-least_area))) << start;
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    }
}

TEST(Lwo2Triangulate, CoversConcaveOutlinesOnce) {
    expect_covered_from_any_start({{0, 0}, {4, 2}, {0, 4}, {1, 2}}, 1);
    // Points along an edge stay in use, or a neighbour would get a crack.
    expect_covered_from_any_start({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 1);
    // A bridge to a hole, and a repeated point.
    expect_covered_from_any_start({{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 0);
    expect_covered_from_any_start({{0, 0}, {4, 2}, {0, 4}, {1, 2}, {1, 2}}, 0);

    std::mt19937 random(1);
    for (int star = 0; star < 20; ++star) {
        std::vector<Point> outline;
        for (int i = 0; i < 20; ++i) {
            const auto radius = static_cast<float>(20 + random() % 200);
            const float angle = static_cast<float>(i) * std::numbers::pi_v<float> / 10;
            outline.push_back({std::round(radius * std::cos(angle)), std::round(radius * std::sin(angle))});
        }
        expect_covered_from_any_start(outline, 0);
    }
}

TEST(Lwo2Triangulate, EndsOnOutlinesWithNoInside) {
    EXPECT_EQ(areas_of({{0, 0}, {1, 1}, {1, 0}, {0, 1}}).size(), 2U);
    EXPECT_THAT(areas_of({{0, 0}, {1, 0}, {2, 0}, {3, 0}}), ElementsAre(0, 0));
    EXPECT_THAT(areas_of({{0, 0}, {1, 0}}), IsEmpty());
}

}  // namespace
}  // namespace lwo2
