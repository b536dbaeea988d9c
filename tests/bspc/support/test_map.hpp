#pragma once

// Builds the text of a .map in a few lines.

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry/plane.hpp"

namespace bspc::testing {

// The materials that compile() declares.
constexpr const char* kWall = "wall";
constexpr const char* kFloor = "floor";
constexpr const char* kTrim = "trim";
constexpr const char* kGlass = "glass";
constexpr const char* kDecal = "decal";
constexpr const char* kCaulk = "textures/common/caulk";
constexpr const char* kNodraw = "textures/common/nodraw";
constexpr const char* kVisportal = "textures/editor/visportal";

struct TestSide {
    Plane plane;
    std::string material;
    std::string texture = "( ( 0.015625 0 0 ) ( 0 0.015625 0 ) )";
};

using TestBrush = std::vector<TestSide>;

/// The sides are -x, +x, -y, +y, -z, +z.
TestBrush box(const Vec3& low, const Vec3& high, const std::string& material = kWall);

/// A convex polygon, counter-clockwise from above, from one height to another.
TestBrush prism(const std::vector<std::array<double, 2>>& outline, double bottom, double top,
                const std::string& material = kWall);

/// A box whose side of that number is an areaportal.
TestBrush portal(const Vec3& low, const Vec3& high, std::size_t side = 0);

TestBrush transformed(TestBrush brush, const Eigen::Isometry3d& motion);

struct TestPatch {
    int width = 3;
    int height = 3;
    /// Gives the control point in a column and a row. Its texture coordinates are half its column and row.
    std::function<Vec3(int, int)> point;
    std::string material = kTrim;
    std::optional<std::array<int, 2>> subdivisions;
};

struct TestEntity {
    std::vector<std::pair<std::string, std::string>> keys;
    std::optional<Vec3> origin;
    std::vector<TestBrush> brushes;
    std::vector<TestPatch> patches;
};

class TestMap {
public:
    TestMap& add(TestBrush brush);
    TestMap& add(TestPatch patch);
    TestMap& add(TestEntity entity);
    TestMap& add_light(const Vec3& origin);
    TestMap& set_world_key(const std::string& key, const std::string& value);

    /// Six walls, 16 units thick, round that space.
    TestMap& add_room(const Vec3& low, const Vec3& high, const std::string& material = kWall);
    /// Brushes that fill a box 16 units larger than the spaces, but for the spaces themselves.
    TestMap& add_solid_around(const std::vector<Box>& spaces);

    /// Moves the world and the entities' origins.
    TestMap& move(const Eigen::Isometry3d& motion);
    /// Reorders the world's brushes and each one's sides.
    TestMap& shuffle(std::uint32_t seed);
    /// How the planes' numbers are written, as a format such as "{:.6f}".
    TestMap& write_planes_as(const std::string& format);

    std::vector<TestBrush>& brushes() { return entities_[0].brushes; }
    [[nodiscard]] const std::vector<TestBrush>& brushes() const { return entities_[0].brushes; }
    [[nodiscard]] std::string text() const;

private:
    std::vector<TestEntity> entities_ = {{{{"classname", "worldspawn"}}}};
    std::string plane_format_ = "{}";
};

/// Rooms of 256 x 256 x 128 to the west and east of a wall at x = 0 to 16, with a light in the west one. The doorway
/// is 64 wide about y = 0 and 96 high, and one floor brush runs under it all.
TestMap two_rooms();

/// Fills that doorway at x = 8, less a gap at the top.
TestBrush doorway_portal(double gap = 0);

constexpr double kTwoRoomFloorArea = 2 * 256 * 256 + 16 * 64;

/// One room of 256 x 256 x 128, whose floor is centred on the origin, with a light.
TestMap one_room();

enum class Doorways : std::uint8_t { with_portals, bare };

/// Rooms of 256 units in a grid, joined by staggered doorways.
TestMap room_grid(int columns, int rows, Doorways doorways = Doorways::with_portals);

/// One room, 1,024 high, whose floor is a chessboard of `tiles` by `tiles` squares.
TestMap tiled_hall(int tiles, double tile_size);

}  // namespace bspc::testing
