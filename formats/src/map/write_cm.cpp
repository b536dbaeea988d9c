#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "formats/cm.hpp"
#include "record_line.hpp"

namespace formats {
namespace {

static_assert(kMostCmEdges + 16 <= RecordLine::kMostNumbers, "a polygon must fit on a line");

RecordLine& write_plane(RecordLine& line, const CmPlane& plane) {
    return line.normal(std::span(plane).first<3>()).decimal(-plane[3]);
}

std::string names_of(decl::Flags<decl::Content> contents) {
    using enum decl::Content;
    using Name = std::pair<decl::Content, std::string_view>;
    constexpr std::array kNames{Name{solid, "solid"},
                                Name{opaque, "opaque"},
                                Name{water, "water"},
                                Name{player_clip, "playerclip"},
                                Name{monster_clip, "monsterclip"},
                                Name{moveable_clip, "moveableclip"},
                                Name{ik_clip, "ikclip"},
                                Name{blood, "blood"},
                                Name{trigger, "trigger"},
                                Name{aas_solid, "aas_solid"},
                                Name{aas_obstacle, "aas_obstacle"},
                                Name{flashlight_trigger, "flashlight_trigger"}};
    std::string names;
    for (const auto& [content, name] : kNames) {
        if (contents.has(content)) {
            names.append(names.empty() ? "" : ",").append(name);
        }
    }
    return names;
}

// The engines allocate one block for a model's polygons and one for its brushes, if they are told the sizes. These are
// the sizes of their records in a 64-bit build.
constexpr std::size_t kPolygonBytes = 60;
constexpr std::size_t kPolygonEdgeBytes = 4;
constexpr std::size_t kBrushBytes = 48;
constexpr std::size_t kBrushPlaneBytes = 16;

void write_polygons(RecordLine& line, const CmModel& model) {
    const std::size_t bytes = kPolygonBytes * model.polygons.size() + kPolygonEdgeBytes * model.polygon_edges.size();
    line.word("polygons ").integer(static_cast<std::int64_t>(bytes)).word("{ ").finish();
    std::string_view material;
    std::string ending;
    for (const CmPolygon& polygon : model.polygons) {
        if (std::exchange(material, polygon.material) != polygon.material || ending.empty()) {
            ending = quoted(material) + '\n';
        }
        line.integer(polygon.edge_count).word("( ");
        for (const std::int32_t edge : std::span(model.polygon_edges).subspan(polygon.first_edge, polygon.edge_count)) {
            line.integer(edge);
        }
        write_plane(line.word(") "), polygon.plane).point(polygon.bounds[0]).point(polygon.bounds[1]).finish(ending);
    }
    line.finish("}\n");
}

void write_brushes(RecordLine& line, const CmModel& model) {
    const std::size_t bytes = kBrushBytes * model.brushes.size() + kBrushPlaneBytes * model.brush_planes.size();
    line.word("brushes ").integer(static_cast<std::int64_t>(bytes)).word("{ ").finish();
    decl::Flags<decl::Content> contents;
    std::string ending;
    for (const CmBrush& brush : model.brushes) {
        if (std::exchange(contents, brush.contents) != brush.contents || ending.empty()) {
            ending = formats::quoted(names_of(contents)) + '\n';
        }
        line.integer(brush.plane_count).word("{ ").finish();
        for (const CmPlane& plane : std::span(model.brush_planes).subspan(brush.first_plane, brush.plane_count)) {
            write_plane(line, plane).finish();
        }
        line.word("} ").point(brush.bounds[0]).point(brush.bounds[1]).finish(ending);
    }
    line.finish("}\n");
}

}  // namespace

std::string cm_header(std::uint32_t checksum) {
    return fmt::format("CM \"1.00\"\n\n{}\n\n", checksum);
}

std::string to_cm_text(const CmModel& model) {
    std::string text = "collisionModel " + formats::quoted(model.name) + " {\n";
    text.reserve(256 + 36 * model.vertices.size() + 28 * model.edges.size() + 170 * model.polygons.size() +
                 48 * model.brush_planes.size());
    RecordLine line(text);
    line.word("vertices { ").integer(std::ssize(model.vertices)).finish();
    for (const auto& vertex : model.vertices) {
        line.point(vertex).finish();
    }
    line.word("}\nedges { ").integer(std::ssize(model.edges)).finish();
    for (const auto& [vertices, is_internal, users] : model.edges) {
        line.word("( ").integer(vertices[0]).integer(vertices[1]).word(") ");
        line.integer(is_internal ? 1 : 0).integer(users).finish();
    }
    line.finish("}\nnodes {\n");
    for (const CmNode& node : model.nodes) {
        line.word("( ").integer(node.axis).decimal(node.distance).word(") ").finish();
    }
    line.finish("}\n");
    write_polygons(line, model);
    write_brushes(line, model);
    line.finish("}\n");
    return text;
}

}  // namespace formats
