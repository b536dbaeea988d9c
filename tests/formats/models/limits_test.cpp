#include <cmath>
#include <numbers>

#include "formats/models/corners.hpp"
#include "lwo2/bytes.hpp"
#include "support/repeated.hpp"

namespace formats {
namespace {

using ::support::repeated;
using namespace lwo2::bytes;
using testing::HasSubstr;

TEST(ModelLimits, AFaceHasAtMost4096Corners) {
    EXPECT_EQ(read_model("a.obj", "v 0 0 0\nf" + repeated(" 1", 4097)).error,
              "line 2: a face has 4097 corners; the limit is 4096");
    const std::string old = chunk("PNTS", floats({0, 0, 0})) + chunk("POLS", u2(4097) + repeated(u2(0), 4098));
    EXPECT_EQ(read_model("a.lwo", chunk("FORM", "LWOB" + old)).error, "a face has 4097 corners; the limit is 4096");
}

TEST(ModelLimits, TrianglesAreCountedBeforeTheyAreMade) {
    const std::string polygons = repeated(u2(1002) + std::string(2004, '\0'), 4001);
    EXPECT_THAT(read_model("a.lwo", file(chunk("PNTS", floats({0, 0, 0})) + chunk("POLS", "FACE" + polygons))).error,
                HasSubstr("more than the limit of 4000000 triangles"));
}

TEST(ModelLimits, AnAseFileHasShortNamesAndShallowBlocks) {
    EXPECT_THAT(read_model("a.ase", "*MATERIAL_LIST { *MATERIAL 0 {\n*MATERIAL_NAME " + std::string(1025, 'a')).error,
                HasSubstr("line 2: expected a name of at most 1024 bytes"));
    EXPECT_EQ(read_model("a.ase", repeated("*GROUP {\n", 65)).error, "line 65: blocks are nested more than 64 deep");
}

TEST(ModelLimits, TextInUtf16WithNoMarkIsNamedAsSuch) {
    EXPECT_THAT(read_model("a.obj", repeated(std::string("v\0 \0", 4), 9)).error, HasSubstr("byte order mark"));
}

TEST(ModelLimits, APointOfMoreThan1024FacesIsNotSmoothed) {
    const auto rise_at_tip = [](std::size_t faces) {
        std::string points = floats({0, 100, 0});
        std::string polygons;
        for (std::size_t i = 0; i < faces; ++i) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(faces);
            points += floats({100 * std::cos(angle), 0, 100 * std::sin(angle)});
            polygons += words({3, 0, 1 + (i + 1) % faces, 1 + i});
        }
        const std::string cone =
            file(chunk("PNTS", points) + chunk("POLS", "FACE" + polygons) + surface("", field("SMAN", floats({3}))));
        return corners_of(read_model("a.lwo", cone))[0].normal[2];
    };
    EXPECT_NEAR(rise_at_tip(1024), 1, 1e-3);
    EXPECT_NEAR(rise_at_tip(1025), std::sqrt(0.5), 1e-3);
}

}  // namespace
}  // namespace formats
