#include "bspc/support/written_shadows.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <stdexcept>

namespace bspc::testing {
namespace {

/// The point's distance in front of the triangle, times twice the triangle's area. It avoids Eigen's functions, which
/// the linker may take from the unoptimised tests.
double height_over(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point) {
    const auto from_a = [&](const Vec3& to) { return std::array{to[0] - a[0], to[1] - a[1], to[2] - a[2]}; };
    const auto u = from_a(b);
    const auto v = from_a(c);
    const auto w = from_a(point);
    return w[0] * (u[1] * v[2] - u[2] * v[1]) + w[1] * (u[2] * v[0] - u[0] * v[2]) + w[2] * (u[0] * v[1] - u[1] * v[0]);
}

/// 1 where the segment passes through the triangle from its back, -1 from its front, and otherwise 0.
int sign_of_crossing(const Vec3& from, const Vec3& to, const std::array<Vec3, 3>& corners) {
    const auto& [a, b, c] = corners;
    const double start = height_over(a, b, c, from);
    if (start * height_over(a, b, c, to) >= 0) {
        return 0;
    }
    const int sign = start < 0 ? 1 : -1;
    for (std::size_t i = 0; i < 3; ++i) {
        if (sign * height_over(from, corners[i], corners[(i + 1) % 3], to) <= 0) {
            return 0;
        }
    }
    return sign;
}

}  // namespace

std::vector<WrittenShadow> shadows_in(const std::string& proc) {
    std::vector<WrittenShadow> shadows;
    const std::string marker = "\"_prelight_";
    for (std::size_t at = proc.find(marker); at != std::string::npos; at = proc.find(marker, at + 1)) {
        std::istringstream text(proc.substr(at + marker.size(), proc.find('}', at) - at));
        WrittenShadow& shadow = shadows.emplace_back();
        std::getline(text, shadow.light, '"');
        std::array<std::size_t, 5> counts{};
        std::string skipped;
        for (std::size_t& count : counts) {
            text >> skipped >> skipped >> skipped >> skipped >> count;
        }
        shadow.points.resize(counts[0]);
        shadow.without_caps = counts[1] / 3;
        shadow.without_near_caps = counts[2] / 3;
        shadow.triangles.resize(counts[3] / 3);
        for (Vec3& point : shadow.points) {
            text >> skipped >> point.x() >> point.y() >> point.z() >> skipped;
        }
        for (auto& [a, b, c] : shadow.triangles) {
            text >> a >> c >> b;
        }
        if (!(text >> skipped) || skipped != "}") {
            throw std::runtime_error("the counts of a shadow are wrong");
        }
    }
    std::erase_if(shadows, [](const WrittenShadow& shadow) { return shadow.light.starts_with("light_"); });
    return shadows;
}

int depth_in(const WrittenShadow& shadow, const Vec3& point, const Vec3& outside, std::size_t triangles) {
    int depth = 0;
    for (std::size_t i = 0; i < triangles; ++i) {
        depth += sign_of_crossing(point, outside, shadow.corners(i));
    }
    return depth;
}

int depth_in(const WrittenShadow& shadow, const Vec3& point) {
    return depth_in(shadow, point, point + Vec3(31'013, 17'389, 23'747), shadow.triangles.size());
}

int count_unpaired_edges(const WrittenShadow& shadow) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
    for (const Triangle& triangle : shadow.triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t next = triangle[(i + 1) % 3];
            balance[std::minmax(triangle[i], next)] += triangle[i] < next ? 1 : -1;
        }
    }
    return static_cast<int>(std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; }));
}

int count_casters(std::span<const Surface> surfaces, const Vec3& source, const Vec3& point,
                  const std::function<bool(const Vec3&)>& is_in_light) {
    int count = 0;
    for (const Surface& surface : surfaces) {
        for (const auto& [a, b, c] : surface.triangles) {
            const std::array corners{surface.vertices[a].position, surface.vertices[b].position,
                                     surface.vertices[c].position};
            if (sign_of_crossing(source, point, corners) == 1) {
                const Vec3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
                const double along = normal.dot(corners[0] - source) / normal.dot(point - source);
                count += is_in_light(source + along * (point - source)) ? 1 : 0;
            }
        }
    }
    return is_in_light(point) ? count : 0;
}

}  // namespace bspc::testing
