#include "bspc/support/compiled.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <stdexcept>

namespace bspc::testing {
namespace {

constexpr const char* kMaterials = R"(
    wall { diffusemap _white }
    floor { diffusemap _white }
    trim { diffusemap _white }
    glass { translucent { blend add map _white } }
    decal { DECAL_MACRO { blend blend map _white } }
)";

template <class Visit>
void for_each_triangle(std::span<const Surface> surfaces, const Visit& visit) {
    for (const Surface& surface : surfaces) {
        for (const auto& [a, b, c] : surface.triangles) {
            visit(surface, std::array{surface.vertices[a], surface.vertices[b], surface.vertices[c]});
        }
    }
}

Vec3 scaled_normal(const std::array<SurfaceVertex, 3>& corners) {
    return (corners[1].position - corners[0].position).cross(corners[2].position - corners[0].position);
}

}  // namespace

decl::Library test_library(decl::DialectId dialect, const std::string& more) {
    decl::Library library(decl::dialect(dialect));
    library.add(decl::Source("more.mtr", more));
    library.add(decl::Source("test.mtr", kMaterials));
    return library;
}

formats::Map parse(const std::string& text) {
    decl::Diagnostics diagnostics;
    std::optional<formats::Map> map = formats::parse_map(decl::Source("test.map", text), diagnostics);
    if (!map) {
        throw std::runtime_error(diagnostics.list().front().message);
    }
    return std::move(*map);
}

Input input_of(const formats::Map& map, const decl::Library& library) {
    decl::Diagnostics diagnostics;
    return read_input(map, "", library, nullptr, diagnostics).value();
}

const World& Compiled::world() const {
    if (!succeeded) {
        throw std::runtime_error("the map did not compile: " + diagnostics.back().message);
    }
    return level.world;
}

std::vector<std::string> Compiled::rules() const {
    std::vector<std::string> names(diagnostics.size());
    std::ranges::transform(diagnostics, names.begin(), &decl::Diagnostic::rule);
    return names;
}

std::vector<Surface> Compiled::surfaces(const std::string& material) const {
    std::vector<Surface> found = world().surfaces;
    std::erase_if(found,
                  [&](const Surface& surface) { return level.source.materials[surface.material].name != material; });
    return found;
}

Compiled compile(const TestMap& map, const decl::Library& library, const CompileOptions& options) {
    return compile(map.text(), library, options);
}

Compiled compile(const std::string& text, const decl::Library& library, const CompileOptions& options) {
    // A Level points into both, so they last as long as the test.
    thread_local std::list<formats::Map> maps;
    thread_local std::list<Input> inputs;
    const formats::Map& parsed = maps.emplace_back(parse(text));
    decl::Diagnostics diagnostics;
    const Input& input =
        inputs.emplace_back(read_input(parsed, options.map_name, library, options.files, diagnostics).value());
    StageLog log;
    Context context{library, options, Faults(input.map(), diagnostics), log};
    auto outcome = run_pipeline(input, context);
    if (auto* compiled = std::get_if<CompiledLevel>(&outcome)) {
        return {std::move(compiled->level), std::move(compiled->plan), true, diagnostics.take()};
    }
    return {{}, std::get<FailedLevel>(outcome).plan, false, diagnostics.take()};
}

CompileResult compile_files(const TestMap& map, CompileOptions options, const decl::Library& library) {
    decl::Diagnostics diagnostics;
    options.emit_proc = true;
    return bspc::compile(parse(map.text()), library, options, diagnostics);
}

bmap::Map compile_bmap(const TestMap& map, const CompileOptions& options, const decl::Library& library) {
    bmap::ReadResult file = bmap::read(compile_files(map, options, library).bmap);
    if (!file.map) {
        throw std::runtime_error("the .bmap does not load: " + file.error);
    }
    return std::move(*file.map);
}

double surface_area(std::span<const Surface> surfaces) {
    double area = 0;
    for_each_triangle(surfaces,
                      [&](const Surface&, const auto& corners) { area += scaled_normal(corners).norm() / 2; });
    return area;
}

int count_triangles_spanning_areas(const World& world) {
    int count = 0;
    for_each_triangle(world.surfaces, [&](const Surface& surface, const auto& corners) {
        const Vec3 middle = (corners[0].position + corners[1].position + corners[2].position) / 3;
        const Vec3 normal = scaled_normal(corners).normalized();
        // On a slanted face beside a portal, the higher point alone may be through the portal.
        const auto is_elsewhere = [&](const Vec3& point) {
            const std::optional<AreaId> area = world.tree.area_at(point + 0.03 * normal);
            return area && area != surface.area && world.tree.area_at(point + 0.0001 * normal) == area;
        };
        const auto near_corner = [&](const SurfaceVertex& corner) {
            return is_elsewhere(0.95 * corner.position + 0.05 * middle);
        };
        count += is_elsewhere(middle) || std::ranges::any_of(corners, near_corner) ? 1 : 0;
    });
    return count;
}

int count_t_junctions(std::span<const Surface> surfaces) {
    std::set<std::array<double, 3>> unique;
    for_each_triangle(surfaces, [&](const Surface&, const auto& corners) {
        for (const SurfaceVertex& corner : corners) {
            unique.insert(to_array(corner.position));
        }
    });
    const std::vector<std::array<double, 3>> points(unique.begin(), unique.end());
    int count = 0;
    for_each_triangle(surfaces, [&](const Surface&, const auto& corners) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& from = corners[i].position;
            const Vec3& to = corners[(i + 1) % 3].position;
            const auto splits = [&](const std::array<double, 3>& coordinates) {
                const Vec3 point = to_vector(coordinates);
                return squared_distance_to_segment(point, from, to) < 1e-4 &&
                       std::ranges::none_of(
                           corners, [&](const SurfaceVertex& corner) { return corner.position == point; });
            };
            count += std::ranges::any_of(points, splits) ? 1 : 0;
        }
    });
    return count;
}

int count_open_edges(std::span<const Surface> surfaces) {
    std::map<std::pair<std::array<double, 3>, std::array<double, 3>>, int> balance;
    for_each_triangle(surfaces, [&](const Surface&, const auto& corners) {
        for (std::size_t i = 0; i < 3; ++i) {
            const auto from = to_array(corners[i].position);
            const auto to = to_array(corners[(i + 1) % 3].position);
            balance[std::minmax(from, to)] += from < to ? 1 : -1;
        }
    });
    return static_cast<int>(std::ranges::count_if(balance, [](const auto& entry) { return entry.second != 0; }));
}

int count_bad_vertices(std::span<const Surface> surfaces) {
    int count = 0;
    for_each_triangle(surfaces, [&](const Surface&, const auto& corners) {
        for (const SurfaceVertex& corner : corners) {
            const bool good = corner.position.allFinite() && corner.texture.allFinite() &&
                              std::abs(corner.normal.norm() - 1) < 1e-6 &&
                              corner.normal.dot(scaled_normal(corners)) > 0;
            count += good ? 0 : 1;
        }
    });
    return count;
}

SurfaceVertex vertex_near(std::span<const Surface> surfaces, const Vec3& point) {
    std::vector<SurfaceVertex> vertices;
    for (const Surface& surface : surfaces) {
        vertices.insert(vertices.end(), surface.vertices.begin(), surface.vertices.end());
    }
    if (vertices.empty()) {
        throw std::runtime_error("there are no vertices");
    }
    return std::ranges::min(vertices, {},
                            [&](const SurfaceVertex& vertex) { return (vertex.position - point).norm(); });
}

}  // namespace bspc::testing
