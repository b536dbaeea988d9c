#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iomanip>
#include <numbers>
#include <random>
#include <sstream>

#include "bspc/support/compiled.hpp"
#include "formats/cm.hpp"

namespace bspc::testing {
namespace {

using decl::DialectId;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Not;

/// A collision model as an engine reads it from the text.
struct LoadedModel {
    struct Face {
        std::vector<int> edges;
        Polygon corners;
        Plane plane;
        Box bounds;
        std::string material;
    };
    struct Volume {
        std::vector<Plane> planes;
        std::string contents;
    };

    std::string name;
    std::vector<Vec3> vertices;
    std::vector<formats::CmEdge> edges;
    int leaves = 0;
    std::vector<Face> faces;
    std::vector<Volume> volumes;

    /// How far a ray gets.
    [[nodiscard]] double trace(const Vec3& from, const Vec3& direction) const {
        double nearest = kInfinity;
        for (const Face& face : faces) {
            const double rate = face.plane.normal.dot(direction);
            const double distance = rate < 0 ? -face.plane.distance(from) / rate : -1;
            const Vec3 hit = from + distance * direction;
            if (distance >= 0 && (nearest_point(face.corners, face.plane.normal, hit) - hit).norm() < 1e-3) {
                nearest = std::min(nearest, distance);
            }
        }
        return nearest;
    }

    [[nodiscard]] std::vector<std::string> contents_at(const Vec3& point) const {
        std::vector<std::string> found;
        for (const Volume& volume : volumes) {
            if (std::ranges::all_of(volume.planes, [&](const Plane& plane) { return plane.distance(point) < 0; })) {
                found.push_back(volume.contents);
            }
        }
        return found;
    }

    /// The edges through the point that something can strike.
    [[nodiscard]] auto count_outer_edges_at(const Vec3& point) const {
        return std::ranges::count_if(edges, [&](const formats::CmEdge& edge) {
            return edge.users > 0 && !edge.is_internal &&
                   squared_distance_to_segment(point, vertices[edge.vertices[0]], vertices[edge.vertices[1]]) < 1e-4;
        });
    }
};

class CmReader {
public:
    explicit CmReader(const std::string& text) : words_(text) {}

    std::vector<LoadedModel> read() {
        expect("CM \"1.00\"");
        next<std::uint32_t>();
        std::vector<LoadedModel> models;
        while (!(words_ >> std::ws).eof()) {
            read_model(models.emplace_back());
        }
        return models;
    }

private:
    template <class T>
    T next() {
        T value{};
        if (!(words_ >> value)) {
            throw std::runtime_error("the .cm has a syntax error");
        }
        return value;
    }

    void expect(const std::string& text) {
        std::istringstream wanted(text);
        for (std::string word; wanted >> word;) {
            if (next<std::string>() != word) {
                throw std::runtime_error("the .cm lacks " + word);
            }
        }
    }

    std::string string() {
        std::string text;
        words_ >> std::quoted(text);
        return text;
    }

    Vec3 vector() {
        expect("(");
        const std::array parts{next<double>(), next<double>(), next<double>()};
        expect(")");
        return to_vector(parts);
    }

    Plane plane() { return {vector(), -next<double>()}; }

    bool is_at_end_of_list() { return (words_ >> std::ws).peek() == '}' && words_.get() == '}'; }

    void read_model(LoadedModel& model) {
        expect("collisionModel");
        model.name = string();
        expect("{ vertices {");
        model.vertices.resize(next<std::size_t>());
        std::ranges::generate(model.vertices, [&] { return vector(); });
        expect("} edges {");
        model.edges.resize(next<std::size_t>());
        for (formats::CmEdge& edge : model.edges) {
            expect("(");
            edge.vertices = {next<std::uint32_t>(), next<std::uint32_t>()};
            expect(")");
            edge.is_internal = next<bool>();
            edge.users = static_cast<std::uint8_t>(next<int>());
        }
        expect("} nodes {");
        for (int wanted = 1; wanted > 0;) {
            expect("(");
            const bool is_leaf = next<int>() < 0;
            next<double>();
            expect(")");
            wanted += is_leaf ? -1 : 1;
            model.leaves += is_leaf ? 1 : 0;
        }
        expect("} polygons");
        read_faces(model);
        expect("brushes");
        read_volumes(model);
        expect("}");
    }

    void read_faces(LoadedModel& model) {
        next<int>();
        for (expect("{"); !is_at_end_of_list();) {
            LoadedModel::Face& face = model.faces.emplace_back();
            face.edges.resize(next<std::size_t>());
            expect("(");
            for (int& edge : face.edges) {
                edge = next<int>();
                face.corners.push_back(model.vertices.at(model.edges.at(std::abs(edge)).vertices[edge < 0 ? 1 : 0]));
            }
            expect(")");
            face.plane = plane();
            face.bounds = {vector(), vector()};
            face.material = string();
        }
    }

    void read_volumes(LoadedModel& model) {
        next<int>();
        for (expect("{"); !is_at_end_of_list();) {
            LoadedModel::Volume& volume = model.volumes.emplace_back();
            volume.planes.resize(next<std::size_t>());
            expect("{");
            std::ranges::generate(volume.planes, [&] { return plane(); });
            expect("}");
            vector();
            vector();
            volume.contents = string();
        }
    }

    std::istringstream words_;
};

constexpr const char* kCmMaterials = R"(
    pond { water translucent { blend add map _white } }
    fence { twoSided diffusemap _white }
    ghost { nonSolid translucent { blend add map _white } }
    clip { nonSolid playerClip translucent }
)";

std::string cm_of(const TestMap& map, DialectId dialect = DialectId::doom3, CompileOptions options = {}) {
    options.emit_bmap = false;
    options.emit_cm = true;
    return compile_files(map, options, test_library(dialect, kCmMaterials)).cm;
}

LoadedModel collision_world(const TestMap& map, DialectId dialect = DialectId::doom3) {
    return CmReader(cm_of(map, dialect)).read().at(0);
}

/// Boxes that are turned every way and run into each other, and into the floor.
TestMap room_of_rubble(std::uint32_t seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> share(-1, 1);
    TestMap map = TestMap().add_room({-256, -256, 0}, {256, 256, 256}).add_light({0, 0, 250});
    for (int i = 0; i < 40; ++i) {
        const std::array at{200 * share(random), 200 * share(random), 40 + 60 * share(random), share(random)};
        const Vec3 middle(at.data());
        const Eigen::Isometry3d motion =
            Eigen::Translation3d(middle) * Eigen::AngleAxisd(i % 2 * at[3], middle.normalized());
        map.add(transformed(box({-48, -32, -24}, {48, 32, 24}, i % 4 == 0 ? kGlass : kWall), motion));
    }
    return map;
}

/// How far a ray gets among the map's own brushes, or nothing if it starts in one.
std::optional<double> trace_brushes(const TestMap& map, const Vec3& from, const Vec3& direction) {
    double nearest = kInfinity;
    for (const TestBrush& brush : map.brushes()) {
        double enter = -kInfinity;
        double leave = kInfinity;
        for (const TestSide& side : brush) {
            const double rate = side.plane.normal.dot(direction);
            const double distance = -side.plane.distance(from) / rate;
            enter = rate < 0 ? std::max(enter, distance) : enter;
            leave = rate > 0 ? std::min(leave, distance) : leave;
        }
        if (enter < 0 && leave > 0) {
            return std::nullopt;
        }
        nearest = enter > 0 && enter < leave ? std::min(nearest, enter) : nearest;
    }
    return nearest;
}

TEST(Cm, RaysStopWhereTheBrushesAre) {
    const TestMap map = room_of_rubble(1);
    const LoadedModel world = collision_world(map);
    std::mt19937 random(2);
    std::uniform_real_distribution<double> share(-1, 1);
    const auto any = [&] { return to_vector({share(random), share(random), share(random)}); };
    int traced = 0;
    for (int i = 0; i < 300; ++i) {
        const Vec3 from = Vec3(0, 0, 128) + 120 * any();
        const Vec3 direction = any().normalized();
        if (const std::optional<double> expected = trace_brushes(map, from, direction)) {
            ASSERT_NEAR(world.trace(from, direction), *expected, 0.01) << i;
            ++traced;
        }
    }
    EXPECT_GT(traced, 200);
    EXPECT_GT(world.leaves, 4);
}

TEST(Cm, PolygonsAreClosedLoopsThatFaceTheirPlanesAndEdgesCountTheirUsers) {
    std::vector<std::array<double, 2>> circle;
    circle.reserve(100);
    for (int i = 0; i < 100; ++i) {
        circle.push_back({100 * std::cos(i * std::numbers::pi / 50), 100 * std::sin(i * std::numbers::pi / 50)});
    }
    const LoadedModel world = collision_world(room_of_rubble(3).add(prism(circle, 200, 210)));
    std::vector<int> users(world.edges.size());
    for (const LoadedModel::Face& face : world.faces) {
        ASSERT_THAT(face.edges.size(), ::testing::AllOf(::testing::Ge(3), ::testing::Le(formats::kMostCmEdges)));
        Vec3 area = Vec3::Zero();
        for (std::size_t i = 0; i < face.edges.size(); ++i) {
            const int edge = face.edges[i];
            const Vec3& end = world.vertices[world.edges[std::abs(edge)].vertices[edge < 0 ? 0 : 1]];
            ASSERT_EQ(end, face.corners[(i + 1) % face.edges.size()]);
            ASSERT_TRUE(face.bounds.contains(end));
            ASSERT_NEAR(face.plane.distance(end), 0, 0.1);
            area += (face.corners[i] - face.corners[0]).cross(end - face.corners[0]);
            ++users[std::abs(edge)];
        }
        EXPECT_GT(area.dot(face.plane.normal), 0);
    }
    for (std::size_t i = 0; i < users.size(); ++i) {
        ASSERT_EQ(users[i], world.edges[i].users);
    }
    for (const double x : {-90, 0, 90}) {
        EXPECT_NEAR(world.trace({x, x / 3, 240}, -Vec3::UnitZ()), 30, 1e-3);
    }
}

TEST(Cm, OnlyTheInsideOfARoomIsKeptAndNoneOfItsEdgesCanBeStruck) {
    const LoadedModel world = collision_world(one_room());
    EXPECT_EQ(world.name, "worldMap");
    EXPECT_EQ(world.faces.size(), 6);
    EXPECT_EQ(world.volumes.size(), 6);
    EXPECT_EQ(world.count_outer_edges_at({0, 128, 0}), 0);
}

TEST(Cm, ASeamInAFloorIsInternalEvenAtATJunctionButALedgeIsNot) {
    const LoadedModel world = collision_world(one_room()
                                                  .add(box({-64, -64, 0}, {0, 64, 16}))
                                                  .add(box({0, -64, 0}, {64, 10, 16}, kTrim))
                                                  .add(box({0, 10, 0}, {64, 64, 16}, kFloor)));
    EXPECT_EQ(world.count_outer_edges_at({0, -30, 16}), 0);
    EXPECT_EQ(world.count_outer_edges_at({30, 10, 16}), 0);
    EXPECT_EQ(world.count_outer_edges_at({-64, 0, 0}), 0);
    EXPECT_EQ(world.count_outer_edges_at({-64, 0, 16}), 1);
}

TEST(Cm, AnEdgeStaysWhereItsNeighbourStopsOtherThingsOrOnlyRepeatsIt) {
    const TestBrush block = box({-64, -64, 0}, {0, 64, 16});
    EXPECT_GT(collision_world(one_room().add(block).add(box({0, -64, 0}, {64, 64, 16}, "clip")))
                  .count_outer_edges_at({0, 0, 16}),
              0);
    EXPECT_GT(collision_world(one_room().add(block).add(block)).count_outer_edges_at({0, 0, 16}), 0);
}

TEST(Cm, AFloorStaysUnderWaterAndUnderABrushThatCanBeWalkedInto) {
    TestBrush sign = box({-128, -128, 0}, {128, 128, 8}, "ghost");
    sign[0].material = kWall;
    const LoadedModel world = collision_world(one_room().add(sign).add(box({-128, -128, 0}, {128, 128, 32}, "pond")));
    EXPECT_NEAR(world.trace({0, 0, 20}, -Vec3::UnitZ()), 20, 1e-3);
    EXPECT_THAT(world.contents_at({0, 0, 20}), ElementsAre("water"));
}

TEST(Cm, OnlyTheDarkModCountsABrushsLastSide) {
    TestBrush brush = box({0, 0, 32}, {16, 16, 48}, "clip");
    brush.back().material = "pond";
    const TestMap map = one_room().add(brush);
    EXPECT_THAT(collision_world(map).contents_at({8, 8, 40}), ElementsAre("playerclip"));
    EXPECT_THAT(collision_world(map, DialectId::darkmod).contents_at({8, 8, 40}), ElementsAre("water,playerclip"));
}

TEST(Cm, APatchIsCoarserThanItIsDrawnAndCollidesFromBehindOnlyIfTwoSided) {
    TestPatch arch{
        .point = [](int column, int row) { return Vec3(64 * column - 64, 64 * row - 64, column == 1 ? 72 : 32); }};
    const LoadedModel world = collision_world(one_room().add(arch));
    // Two chords meet at the top, which is at 52. The curve itself is at 47 here.
    EXPECT_NEAR(world.trace({-32, 0, 100}, -Vec3::UnitZ()), 58, 1e-3);
    EXPECT_NEAR(world.trace({-32, 0, 2}, Vec3::UnitZ()), 126, 1e-3);
    EXPECT_EQ(world.faces.size(), 6 + 2);

    arch.material = "fence";
    arch.subdivisions = {4, 4};
    const LoadedModel fenced = collision_world(one_room().add(arch));
    EXPECT_NEAR(fenced.trace({-32, 0, 2}, Vec3::UnitZ()), 45, 1e-3);
    EXPECT_EQ(fenced.faces.size(), 6 + 2 * 4);
    EXPECT_EQ(cm_of(one_room().add(arch), DialectId::doom3, {.draw_patches = false}), cm_of(one_room().add(arch)));
}

TEST(Cm, ABrushEntityIsAModelInItsOwnSpaceWithoutInnerFacesOrSeams) {
    const TestEntity door{{{"classname", "func_door"}, {"name", "door"}, {"model", "a\\b"}},
                          Vec3(32, 0, 32),
                          {box({0, 0, 0}, {8, 8, 8}), box({8, 0, 0}, {16, 8, 8})}};
    const std::vector<LoadedModel> models = CmReader(cm_of(one_room().add(door))).read();
    ASSERT_EQ(models.size(), 2);
    EXPECT_EQ(models[1].name, "a\\b");
    EXPECT_EQ(models[1].faces.size(), 6);
    EXPECT_NEAR(models[1].trace({4, 4, 20}, -Vec3::UnitZ()), 12, 1e-3);
}

TEST(Cm, HasTheMapsChecksumAndTheSameBytesOnAnyNumberOfThreads) {
    const TestMap map = room_of_rubble(4);
    const std::string text = cm_of(map, DialectId::doom3, {.threads = 1});
    const std::uint32_t sum = formats::engine_checksum(parse(map.text()), DialectId::doom3);
    EXPECT_TRUE(formats::has_checksum(text, sum));
    EXPECT_FALSE(formats::has_checksum(text, sum + 1));
    EXPECT_EQ(text, cm_of(map, DialectId::doom3, {.threads = 4}));
}

TEST(Cm, MoreModelsThanTheEngineHoldsGetAWarning) {
    TestMap map = one_room();
    for (int i = 0; i < 2048; ++i) {
        map.add(TestEntity{{{"classname", "func_static"}, {"model", fmt::format("{}.lwo", i)}}, Vec3(0, 0, 8)});
    }
    const CompileOptions options{.emit_bmap = false, .emit_cm = true};
    EXPECT_THAT(compile(map, test_library(DialectId::doom3), options).rules(), Contains("too-many-models"));
    EXPECT_THAT(compile(map, test_library(DialectId::darkmod), options).rules(), Not(Contains("too-many-models")));
}

}  // namespace
}  // namespace bspc::testing
