#include "bspc/support/quake_text.hpp"

#include <fmt/format.h>

namespace bspc::testing {

std::string face_text(const TestSide& side, Faces format, const std::string& ending) {
    const auto& [normal, d] = side.plane;
    const int axis = side.plane.axis().value_or(0);
    const Vec3 a = 8 * (side.plane.axis() ? Vec3(Vec3::Unit((axis + 1) % 3)) : normal.unitOrthogonal());
    const Vec3 foot = normal * -d + Vec3::Zero();
    std::string points;
    for (const Vec3& point : {foot, Vec3(foot + normal.cross(a)), Vec3(foot + a)}) {
        points += fmt::format("( {} {} {} ) ", point.x(), point.y(), point.z());
    }
    const Vec3 u = Vec3::Unit(axis == 2 ? 1 : 2);
    const Vec3 v = Vec3::Unit(axis == 0 ? 1 : 0);
    const Vec3 s = axis == 2 ? Vec3::UnitY() : Vec3(-normal.y(), normal.x(), 0);
    const Vec3 t = axis == 2 ? Vec3(normal.z(), 0, 0) : Vec3(0, 0, -1);
    const std::string matrix =
        fmt::format("( ( {} {} 0.125 ) ( {} {} 0.25 ) )", u.dot(s) / 64, u.dot(t) / 64, v.dot(s) / 64, v.dot(t) / 64);
    switch (format) {
        case Faces::doom3:
            return fmt::format("( {} {} {} {} ) {} \"textures/{}\" 0 0 0\n", normal.x(), normal.y(), normal.z(), d,
                               matrix, side.material);
        case Faces::primitives:
            return fmt::format("{}{} {} {}\n", points, matrix, side.material, ending);
        case Faces::classic:
            return fmt::format("{}{} 16 8 90 0.5 2 {}\n", points, side.material, ending);
        default:
            return fmt::format("{}{} [ {} {} {} 16 ] [ {} {} {} 8 ] 90 0.5 2 {}\n", points, side.material, u.x(), u.y(),
                               u.z(), v.x(), v.y(), v.z(), ending);
    }
}

std::string brush_text(const TestBrush& brush, Faces format, const std::string& ending) {
    std::string sides;
    for (const TestSide& side : brush) {
        sides += face_text(side, format, ending);
    }
    if (format == Faces::classic || format == Faces::valve) {
        return "{\n" + sides + "}\n";
    }
    return fmt::format("{{\n{}\n{{\n{}}}\n}}\n", format == Faces::doom3 ? "brushDef3" : "brushDef", sides);
}

std::string brushes_text(const TestMap& map, Faces format, const std::string& ending) {
    std::string text;
    for (const TestBrush& brush : map.brushes()) {
        text += brush_text(brush, format, ending);
    }
    return text;
}

std::string entity(const std::string& classname, const std::string& rest) {
    return fmt::format("{{\n\"classname\" \"{}\"\n{}}}\n", classname, rest);
}

std::string map_text(const std::string& world, const std::string& others) {
    return entity("worldspawn", world) + entity("info_player_start", "\"origin\" \"-100 0 24\"\n") + others;
}

}  // namespace bspc::testing
