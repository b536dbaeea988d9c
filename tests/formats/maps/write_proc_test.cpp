#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <sstream>

#include "formats/proc.hpp"

namespace formats {
namespace {

TEST(WriteProc, AModel) {
    const ProcVertex vertex{{1, -2.5, 1e-9}, {0.001, -1e-9}, {0, 0, 1}};

    EXPECT_EQ(to_proc_text(ProcModel{"a \"b\"", {{"c\\d", {vertex}, {0, 0, 0}}}}),
              R"(model { /* name = */ "a \"b\"" /* numSurfaces = */ 1

/* surface 0 */ { "c\\d" /* numVerts = */ 1 /* numIndexes = */ 3
( 1 -2.5 0 0.001 0 0 0 1 )
0 0 0
}

}

)");
}

TEST(WriteProc, PortalsAndNodes) {
    const std::vector<ProcPortal> portals = {{1, 0, {{0, 0, 0}, {0, 8, 0}, {0, 8, 8.25}}}};
    const std::vector<ProcNode> nodes = {{{0.6, 0.8, 0, -100}, {-2, 0}}};

    EXPECT_EQ(to_proc_text(2, portals),
              "interAreaPortals { /* numAreas = */ 2 /* numIAP = */ 1\n\n"
              "/* iap 0 */ 3 1 0 ( 0 0 0 ) ( 0 8 0 ) ( 0 8 8.25 )\n}\n\n");
    EXPECT_EQ(to_proc_text(nodes), "nodes { /* numNodes = */ 1\n\n/* node 0 */ ( 0.6 0.8 0 -100 ) -2 0\n}\n");
}

TEST(WriteProc, AShadow) {
    const ProcShadow shadow{"lamp \"1\"", {{0, 0, 0}, {8, 0, 0.5}, {0, -8, 0}}, {0, 1, 2, 2, 1, 0}, 0, 3};

    EXPECT_EQ(to_proc_text(shadow), R"(
shadowModel { /* name = */ "_prelight_lamp \"1\""

/* numVerts = */ 3 /* noCaps = */ 0 /* noFrontCaps = */ 3 /* numIndexes = */ 6 /* planeBits = */ 63
( 0 0 0 )
( 8 0 0.5 )
( 0 -8 0 )
0 1 2 2 1 0
}
)");
}

TEST(WriteProc, NumbersRoundTripWithoutExponents) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> unit(-1, 1);
    for (int trial = 0; trial < 2000; ++trial) {
        const ProcNode node{{unit(random), unit(random) * 1e-7, 0, unit(random) * std::pow(10, trial % 12 - 5)}};
        const std::string text = to_proc_text(std::span(&node, 1));
        const std::string numbers = text.substr(text.find('(') + 1);
        std::array<double, 4> read{};
        std::istringstream(numbers) >> read[0] >> read[1] >> read[2] >> read[3];

        EXPECT_EQ(numbers.find_first_of("e+"), std::string::npos);
        EXPECT_NEAR(read[0], node.plane[0], 1e-12);
        EXPECT_NEAR(read[1], node.plane[1], 1e-12);
        EXPECT_NEAR(read[3], node.plane[3], 1e-6);
    }
}

TEST(WriteProc, NumbersOfEveryLength) {
    const std::vector<ProcNode> nodes = {{{1e-12, -0.99999999, 0.000000012, 99'999'999.5}, {1, 2}},
                                         {{10.00000001, -1, 1e-13, -123'456'789'012}, {1, 2}}};

    EXPECT_EQ(to_proc_text(nodes),
              "nodes { /* numNodes = */ 2\n\n"
              "/* node 0 */ ( 0.000000000001 -0.99999999 0.000000012 99999999.5 ) 1 2\n"
              "/* node 1 */ ( 10.00000001 -1 0 -123456789012 ) 1 2\n}\n");
}

TEST(WritePointfile, IsPlainLinesOfThreeNumbers) {
    const std::vector<std::array<double, 3>> points = {{0, -64, 8.0625}, {0.9999, 2, 3}};

    EXPECT_EQ(to_pointfile_text(points), "0 -64 8.063\n1 2 3\n");
}

}  // namespace
}  // namespace formats
