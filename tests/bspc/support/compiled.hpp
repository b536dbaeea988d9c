#pragma once

// Compiles a TestMap in-process, and measures the result by brute force.

#include <string>
#include <vector>

#include "bspc/support/test_map.hpp"
#include "formats/bmap.hpp"
#include "pipeline/pipeline.hpp"

namespace bspc::testing {

/// The materials that test_map.hpp names, and any others given.
decl::Library test_library(decl::DialectId dialect = decl::DialectId::native, const std::string& more = "");

/// Throws if the text is not a map.
formats::Map parse(const std::string& text);

/// The map must outlive the result. Throws if it is refused.
Input input_of(const formats::Map& map, const decl::Library& library = test_library());

struct Compiled {
    /// Empty where the map did not compile.
    Level level;
    Plan plan;
    bool succeeded = false;
    std::vector<decl::Diagnostic> diagnostics;

    /// Throws, with the diagnostics, if there is none.
    [[nodiscard]] const World& world() const;
    [[nodiscard]] int area_count() const { return world().tree.area_count; }
    [[nodiscard]] std::optional<AreaId> area_at(const Vec3& point) const { return world().tree.area_at(point); }
    /// The rule of each diagnostic.
    [[nodiscard]] std::vector<std::string> rules() const;

    /// The world's surfaces that have this material.
    [[nodiscard]] std::vector<Surface> surfaces(const std::string& material) const;
};

Compiled compile(const TestMap& map, const decl::Library& library = test_library(),
                 const CompileOptions& options = {.emit_bmap = false});

Compiled compile(const std::string& text, const decl::Library& library,
                 const CompileOptions& options = {.emit_bmap = false});

/// The whole compile, through the public function, with both outputs.
CompileResult compile_files(const TestMap& map, CompileOptions options = {},
                            const decl::Library& library = test_library());

/// The .bmap, read back.
bmap::Map compile_bmap(const TestMap& map, const CompileOptions& options = {},
                       const decl::Library& library = test_library());

double surface_area(std::span<const Surface> surfaces);

/// Triangles that have another area than their own before a point near one of their corners or their middle.
int count_triangles_spanning_areas(const World& world);

/// Edges with another triangle's corner in their middle.
int count_t_junctions(std::span<const Surface> surfaces);

/// Edges that no other triangle runs back along. A closed surface without cracks has none.
int count_open_edges(std::span<const Surface> surfaces);

/// Vertices whose numbers are not finite, or whose normal is not of unit length or faces behind one of its triangles.
int count_bad_vertices(std::span<const Surface> surfaces);

/// The vertex nearest to the point.
SurfaceVertex vertex_near(std::span<const Surface> surfaces, const Vec3& point);

}  // namespace bspc::testing
