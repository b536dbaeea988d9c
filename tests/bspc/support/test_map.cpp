#include "bspc/support/test_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace bspc::testing {
namespace {

constexpr double kThickness = 16;

std::string brush_text(const TestBrush& brush, const std::string& plane_format) {
    std::string text = "{\nbrushDef3\n{\n";
    for (const TestSide& side : brush) {
        text += "(";
        for (const double value : to_array(side.plane)) {
            text += " " + fmt::format(fmt::runtime(plane_format), value);
        }
        text += fmt::format(" ) {} \"{}\" 0 0 0\n", side.texture, side.material);
    }
    return text + "}\n}\n";
}

std::string patch_text(const TestPatch& patch) {
    const std::string subdivisions =
        patch.subdivisions ? fmt::format("{} {} ", (*patch.subdivisions)[0], (*patch.subdivisions)[1]) : "";
    std::string text = fmt::format("{{\npatchDef{}\n{{\n\"{}\"\n( {} {} {}0 0 0 )\n(\n", patch.subdivisions ? 3 : 2,
                                   patch.material, patch.width, patch.height, subdivisions);
    for (int column = 0; column < patch.width; ++column) {
        text += "(";
        for (int row = 0; row < patch.height; ++row) {
            const Vec3 point = patch.point(column, row);
            text += fmt::format(" ( {} {} {} {} {} )", point.x(), point.y(), point.z(), column / 2.0, row / 2.0);
        }
        text += " )\n";
    }
    return text + ")\n}\n}\n";
}

/// Appends boxes that make up `solid` less `space`.
void subtract(Box solid, const Box& space, std::vector<Box>& remains) {
    if (solid.intersection(space).sizes().minCoeff() <= 0) {
        remains.push_back(solid);
        return;
    }
    for (const Eigen::Index axis : {2, 0, 1}) {
        if (solid.min()[axis] < space.min()[axis]) {
            remains.push_back(solid);
            remains.back().max()[axis] = solid.min()[axis] = space.min()[axis];
        }
        if (solid.max()[axis] > space.max()[axis]) {
            remains.push_back(solid);
            remains.back().min()[axis] = solid.max()[axis] = space.max()[axis];
        }
    }
}

/// A wall along y, or along x if `turned`, from `start` for one room's length, with a doorway and its portal or
/// without.
void add_grid_wall(TestMap& map, bool turned, double across, double start, std::optional<double> doorway) {
    const auto at = [&](double thickness, double along, double z) {
        return turned ? Vec3(along, across + thickness, z) : Vec3(across + thickness, along, z);
    };
    if (!doorway) {
        map.add(box(at(-8, start, 0), at(8, start + 256, 128)));
        return;
    }
    const double door = start + *doorway;
    map.add(box(at(-8, start, 0), at(8, door, 128)));
    map.add(box(at(-8, door + 64, 0), at(8, start + 256, 128)));
    map.add(box(at(-8, door, 96), at(8, door + 64, 128)));
    map.add(portal(at(0, door, 0), at(4, door + 64, 96), turned ? 2 : 0));
}

}  // namespace

TestBrush box(const Vec3& low, const Vec3& high, const std::string& material) {
    TestBrush brush;
    for (Eigen::Index axis = 0; axis < 3; ++axis) {
        brush.push_back({Plane::through(low, -Vec3::Unit(axis)), material});
        brush.push_back({Plane::through(high, Vec3::Unit(axis)), material});
    }
    return brush;
}

TestBrush prism(const std::vector<std::array<double, 2>>& outline, double bottom, double top,
                const std::string& material) {
    TestBrush brush = {{{-Vec3::UnitZ(), bottom}, material}, {{Vec3::UnitZ(), -top}, material}};
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const auto [x, y] = outline[i];
        const auto [next_x, next_y] = outline[(i + 1) % outline.size()];
        brush.push_back({Plane::through({x, y, 0}, Vec3(next_y - y, x - next_x, 0).normalized()), material});
    }
    return brush;
}

TestBrush portal(const Vec3& low, const Vec3& high, std::size_t side) {
    TestBrush brush = box(low, high, kNodraw);
    brush[side].material = kVisportal;
    return brush;
}

TestBrush transformed(TestBrush brush, const Eigen::Isometry3d& motion) {
    for (TestSide& side : brush) {
        side.plane = Plane::through(motion * (side.plane.normal * -side.plane.d), motion.linear() * side.plane.normal);
    }
    return brush;
}

TestMap& TestMap::add(TestBrush brush) {
    brushes().push_back(std::move(brush));
    return *this;
}

TestMap& TestMap::add(TestPatch patch) {
    entities_[0].patches.push_back(std::move(patch));
    return *this;
}

TestMap& TestMap::add(TestEntity entity) {
    entities_.push_back(std::move(entity));
    return *this;
}

TestMap& TestMap::add_light(const Vec3& origin) {
    return add(TestEntity{{{"classname", "light"}, {"name", fmt::format("light_{}", entities_.size())}}, origin});
}

TestMap& TestMap::set_world_key(const std::string& key, const std::string& value) {
    entities_[0].keys.emplace_back(key, value);
    return *this;
}

TestMap& TestMap::add_room(const Vec3& low, const Vec3& high, const std::string& material) {
    std::vector<Box> walls;
    subtract(padded({low, high}, kThickness), {low, high}, walls);
    for (const Box& wall : walls) {
        add(box(wall.min(), wall.max(), material));
    }
    return *this;
}

TestMap& TestMap::add_solid_around(const std::vector<Box>& spaces) {
    Box all;
    for (const Box& space : spaces) {
        all.extend(space);
    }
    std::vector<Box> solids = {padded(all, kThickness)};
    for (const Box& space : spaces) {
        std::vector<Box> remains;
        for (const Box& solid : solids) {
            subtract(solid, space, remains);
        }
        solids = std::move(remains);
    }
    for (const Box& solid : solids) {
        add(box(solid.min(), solid.max()));
    }
    return *this;
}

TestMap& TestMap::move(const Eigen::Isometry3d& motion) {
    for (TestBrush& brush : brushes()) {
        brush = transformed(std::move(brush), motion);
    }
    for (TestPatch& patch : entities_[0].patches) {
        patch.point = [motion, point = patch.point](int column, int row) { return Vec3(motion * point(column, row)); };
    }
    for (TestEntity& entity : entities_) {
        if (entity.origin) {
            entity.origin = motion * *entity.origin;
        }
    }
    return *this;
}

TestMap& TestMap::shuffle(std::uint32_t seed) {
    std::mt19937 random(seed);
    std::ranges::shuffle(brushes(), random);
    for (TestBrush& brush : brushes()) {
        std::ranges::shuffle(brush, random);
    }
    return *this;
}

TestMap& TestMap::write_planes_as(const std::string& format) {
    plane_format_ = format;
    return *this;
}

std::string TestMap::text() const {
    std::string text = "Version 2\n";
    for (const TestEntity& entity : entities_) {
        text += "{\n";
        for (const auto& [key, value] : entity.keys) {
            text += fmt::format("\"{}\" \"{}\"\n", key, value);
        }
        if (entity.origin) {
            text +=
                fmt::format("\"origin\" \"{} {} {}\"\n", entity.origin->x(), entity.origin->y(), entity.origin->z());
        }
        for (const TestBrush& brush : entity.brushes) {
            text += brush_text(brush, plane_format_);
        }
        for (const TestPatch& patch : entity.patches) {
            text += patch_text(patch);
        }
        text += "}\n";
    }
    return text;
}

TestMap two_rooms() {
    TestMap map;
    map.add_room({-256, -128, 0}, {272, 128, 128});
    map.brushes()[0][5].material = kFloor;
    map.add(box({0, -128, 0}, {16, -32, 128}))
        .add(box({0, 32, 0}, {16, 128, 128}))
        .add(box({0, -32, 96}, {16, 32, 128}));
    return map.add_light({-128, 0, 64});
}

TestBrush doorway_portal(double gap) {
    return portal({8, -32, 0}, {12, 32, 96 - gap});
}

TestMap one_room() {
    return TestMap().add_room({-128, -128, 0}, {128, 128, 128}).add_light({-100, -100, 100});
}

TestMap room_grid(int columns, int rows, Doorways doorways) {
    TestMap map;
    map.add(box({-8, -8, -16}, {columns * 256.0 + 8, rows * 256.0 + 8, 0}, kFloor));
    map.add(box({-8, -8, 128}, {columns * 256.0 + 8, rows * 256.0 + 8, 144}));
    for (const bool turned : {false, true}) {
        const int walls = turned ? rows : columns;
        for (int wall = 0; wall <= walls; ++wall) {
            for (int room = 0; room < (turned ? columns : rows); ++room) {
                const double doorway = (wall + room) % 2 == 0 ? 32 : 160;
                add_grid_wall(map, turned, wall * 256.0, room * 256.0,
                              wall == 0 || wall == walls ? std::nullopt : std::optional(doorway));
            }
        }
    }
    if (doorways == Doorways::bare) {
        std::erase_if(map.brushes(), [](const TestBrush& brush) { return brush.back().material == kNodraw; });
    }
    return map.add_light({128, 128, 64});
}

TestMap tiled_hall(int tiles, double tile_size) {
    TestMap map;
    map.add_room({0, 0, -16}, {tiles * tile_size, tiles * tile_size, 1024});
    for (int x = 0; x < tiles; ++x) {
        for (int y = 0; y < tiles; ++y) {
            map.add(box({x * tile_size, y * tile_size, -16}, {(x + 1) * tile_size, (y + 1) * tile_size, 0},
                        (x + y) % 2 == 0 ? kFloor : kTrim));
        }
    }
    return map.add_light({128, 128, 64});
}

}  // namespace bspc::testing
