#pragma once

// Which sections there are, and the order of each record's fields. Both the writer and the reader follow this.
//
// The format grows here, without a new version, and files that were written before still open:
// - A new section is visited with Presence::optional. In a file that lacks it, its array is empty.
// - A new field goes at the end of its record's added_fields_of(). In a file that lacks it, it has its member's
// default. The sections that are not optional, and every fields_of(), are those of the first release, and never change.

#include <concepts>
#include <tuple>
#include <type_traits>

#include "formats/bmap.hpp"

namespace bmap {

/// A decl::Table as it is stored.
struct TableRecord {
    decl::TableRange range{};
    std::uint32_t snap = 0;
    Range values;
};

struct StoredTables {
    std::vector<TableRecord> tables;
    std::vector<float> values;
};

/// The one streamed section, which holds Map::texels and follows all the others.
inline constexpr const char* kTexelsTag = "TEXL";

enum class Presence : std::uint8_t {
    required,
    optional,  ///< It is written only if it has records, and a reader that does not know it passes over it.
};

/// Calls `visit` with each other section's tag and array, and then its Presence if that is not `required`.
template <class MapType, class Tables, class Visit>
void for_each_section(MapType& map, Tables& tables, const Visit& visit) {
    visit("STRS", map.strings);
    visit("NODE", map.nodes);
    visit("LEAF", map.leaves);
    visit("AREA", map.areas);
    visit("APRT", map.area_portals);
    visit("PORT", map.portals);
    visit("PPNT", map.portal_points);
    visit("CHNK", map.chunks);
    visit("VISI", map.visible_runs);
    visit("CCLU", map.chunk_clusters);
    visit("CLUS", map.clusters);
    visit("SURF", map.surfaces);
    visit("VERT", map.vertices);
    visit("INDX", map.indices);
    visit("TERR", map.terrains);
    visit("HGTS", map.heights);
    visit("MESH", map.meshes);
    visit("LODS", map.lods);
    visit("SHAP", map.shapes);
    visit("SPNT", map.shape_points);
    visit("SIDX", map.shape_indices);
    visit("OBJS", map.objects);
    visit("VARI", map.variants);
    visit("POOL", map.pools);
    visit("INST", map.instances);
    visit("RECH", map.reaches);
    visit("RCHK", map.reach_chunks);
    visit("MATL", map.materials);
    visit("STAG", map.stages);
    visit("XFRM", map.transforms);
    visit("PROP", map.properties);
    visit("ARGS", map.arguments);
    visit("EXPR", map.instructions);
    visit("TABL", tables.tables);
    visit("TVAL", tables.values);
    visit("TEXR", map.textures);
    visit("TLEV", map.texture_levels);
    visit("TLOD", map.texture_needs);
    visit("MTEX", map.mesh_textures);
    visit("ENTS", map.entities);
    visit("KEYS", map.key_values);
    visit("LITE", map.lights);
    visit("BEAM", map.beams);
    visit("BPLN", map.beam_planes);
    visit("BODY", map.collision.bodies, Presence::optional);
    visit("VOLU", map.collision.volumes, Presence::optional);
    visit("VSID", map.collision.sides, Presence::optional);
    visit("VCOR", map.collision.corners, Presence::optional);
    visit("CTRI", map.collision.triangles, Presence::optional);
    visit("CPNT", map.collision.points, Presence::optional);
    visit("CTER", map.collision.terrains, Presence::optional);
    visit("CMAT", map.collision.materials, Presence::optional);
    visit("CLAY", map.collision.layer_materials, Presence::optional);
    visit("THOL", map.terrain_holes, Presence::optional);
    visit("TLAY", map.terrain_layers, Presence::optional);
    visit("TTIL", map.terrain_tiles, Presence::optional);
    visit("TSHA", map.layer_shares, Presence::optional);
    visit("TSAM", map.share_samples, Presence::optional);
    visit("ECLS", map.entity_classes, Presence::optional);
    visit("FOGS", map.fogs, Presence::optional);
    visit("AOBJ", map.animation.objects, Presence::optional);
    visit("SKEL", map.animation.skeletons, Presence::optional);
    visit("JOIN", map.animation.joints, Presence::optional);
    visit("BONE", map.animation.bones, Presence::optional);
    visit("SSRF", map.animation.surfaces, Presence::optional);
    visit("WGHT", map.animation.weights, Presence::optional);
    visit("CLIP", map.animation.clips, Presence::optional);
    visit("TRAK", map.animation.tracks, Presence::optional);
    visit("KTIM", map.animation.times, Presence::optional);
    visit("KVAL", map.animation.values, Presence::optional);
    visit("JUNC", map.settlement.junctions, Presence::optional);
    visit("ROAD", map.settlement.roads, Presence::optional);
    visit("RPNT", map.settlement.points, Presence::optional);
    visit("XING", map.settlement.crossings, Presence::optional);
    visit("TOWN", map.settlement.towns, Presence::optional);
    visit("PLOT", map.settlement.plots, Presence::optional);
    visit("WAYP", map.settlement.waypoints, Presence::optional);
    visit("NAVM", map.navigation.meshes, Presence::optional);
    visit("NTIL", map.navigation.tiles, Presence::optional);
    visit("NCOR", map.navigation.corners, Presence::optional);
    visit("NPOL", map.navigation.polygons, Presence::optional);
    visit("NDOR", map.navigation.doors, Presence::optional);
    visit("NPNT", map.navigation.points, Presence::optional);
    visit("NTRI", map.navigation.triangles, Presence::optional);
    visit("BAKE", map.baked_light.bakes, Presence::optional);
    visit("LMST", map.baked_light.coordinates, Presence::optional);
    visit("LMDI", map.baked_light.direct, Presence::optional);
    visit("LMBO", map.baked_light.bounced, Presence::optional);
    visit("LMLI", map.baked_light.live, Presence::optional);
    visit("LMWY", map.baked_light.directions, Presence::optional);
    visit("PROB", map.baked_light.probes, Presence::optional);
    visit("LSTY", map.baked_light.styles, Presence::optional);
    visit("LSTX", map.baked_light.styled_texels, Presence::optional);
    visit("LSPR", map.baked_light.styled_probes, Presence::optional);
}

/// A record of that type, const or not.
template <class T, class Record>
concept Is = std::derived_from<std::remove_const_t<T>, Record>;

// clang-format off
auto fields_of(Is<Range> auto& r) { return std::tie(r.first, r.count); }
auto fields_of(Is<Node> auto& r) { return std::tie(r.plane, r.children); }
auto fields_of(Is<Leaf> auto& r) { return std::tie(r.area, r.chunk); }
auto fields_of(Is<Area> auto& r) { return std::tie(r.surfaces, r.portals, r.chunks, r.terrain, r.far_distance); }
auto fields_of(Is<Cluster> auto& r) { return std::tie(r.surface, r.indices, r.bounds, r.coarser, r.distance); }
auto fields_of(Is<Terrain> auto& r) { return std::tie(r.origin, r.cell_size, r.cells, r.heights); }
auto fields_of(Is<TerrainLayer> auto& r) { return std::tie(r.material, r.texture_size); }
auto fields_of(Is<TerrainTile> auto& r) { return std::tie(r.terrain, r.samples_per_cell, r.shares); }
auto fields_of(Is<LayerShare> auto& r) { return std::tie(r.layer, r.samples); }
auto fields_of(Is<Beam> auto& r) { return std::tie(r.area, r.portal, r.descendants, r.planes); }
auto fields_of(Is<Portal> auto& r) { return std::tie(r.front_area, r.back_area, r.plane, r.points); }
auto fields_of(Is<Mesh> auto& r) { return std::tie(r.name, r.surfaces, r.flags, r.textures); }
auto fields_of(Is<Lod> auto& r) { return std::tie(r.mesh, r.distance); }
auto fields_of(Is<Shape> auto& r) { return std::tie(r.kind, r.center, r.half_size, r.axis, r.points, r.indices); }
auto fields_of(Is<Distance> auto& r) { return std::tie(r.units, r.radii); }
auto fields_of(Is<Variant> auto& r) { return std::tie(r.object, r.parameters); }
auto fields_of(Is<Pool> auto& r) { return std::tie(r.origin, r.bounds, r.instances); }
auto fields_of(Is<Instance> auto& r) { return std::tie(r.position, r.axes, r.variant, r.reach, r.entity_number); }
auto fields_of(Is<Surface> auto& r) { return std::tie(r.material, r.vertices, r.indices, r.origin, r.bounds); }
auto fields_of(Is<Vertex> auto& r) { return std::tie(r.position, r.texture, r.normal, r.color); }
auto fields_of(Is<TextureTransform> auto& r) { return std::tie(r.kind, r.s, r.t); }
auto fields_of(Is<Property> auto& r) { return std::tie(r.keyword, r.arguments); }
auto fields_of(Is<Argument> auto& r) { return std::tie(r.text, r.expression); }
auto fields_of(Is<decl::Instruction> auto& r) { return std::tie(r.opcode, r.operand); }
auto fields_of(Is<TableRecord> auto& r) { return std::tie(r.range, r.snap, r.values); }
auto fields_of(Is<Placement> auto& r) { return std::tie(r.origin, r.axes); }
auto fields_of(Is<Entity> auto& r) { return std::tie(r.keys, r.number, r.object, r.instance, r.placement); }
auto fields_of(Is<KeyValue> auto& r) { return std::tie(r.key, r.value); }
auto fields_of(Is<Fog> auto& r) { return std::tie(r.bounds, r.color, r.distance); }
auto fields_of(Is<EntityClass> auto& r) { return std::tie(r.name, r.keys); }
auto fields_of(Is<Junction> auto& r) { return std::tie(r.position); }
auto fields_of(Is<Road> auto& r) { return std::tie(r.ends, r.town, r.width, r.points); }
auto fields_of(Is<Crossing> auto& r) { return std::tie(r.road, r.points, r.entity_number); }
auto fields_of(Is<Town> auto& r) { return std::tie(r.name, r.kind, r.entity_number, r.junction, r.streets, r.plots); }
auto fields_of(Is<Plot> auto& r) { return std::tie(r.origin, r.facing, r.size, r.street, r.frontage, r.instance); }
auto fields_of(Is<Waypoint> auto& r) { return std::tie(r.name, r.entity_number, r.junction); }
auto fields_of(Is<NavigationTile> auto& r) { return std::tie(r.place, r.base, r.cell_height, r.corners, r.polygons); }
auto fields_of(Is<NavigationTriangle> auto& r) { return std::tie(r.points, r.outer_edges); }
auto fields_of(Is<TextureLevel> auto& r) { return std::tie(r.offset, r.stored_size, r.crc); }
auto fields_of(Is<TextureNeed> auto& r) { return std::tie(r.texture, r.level, r.early_level); }
auto fields_of(Is<MeshTexture> auto& r) { return std::tie(r.texture, r.footprint, r.flags); }
auto fields_of(Is<AnimatedObject> auto& r) { return std::tie(r.object, r.skeleton, r.clips, r.blend); }
auto fields_of(Is<Skeleton> auto& r) { return std::tie(r.name, r.root, r.joints, r.bones, r.clips, r.clips_left_out); }
auto fields_of(Is<JointPose> auto& r) { return std::tie(r.translation, r.rotation, r.scale); }
auto fields_of(Is<Joint> auto& r) { return std::tie(r.name, r.parent, r.rest); }
auto fields_of(Is<Bone> auto& r) { return std::tie(r.joint, r.inverse_bind); }
auto fields_of(Is<SkinnedSurface> auto& r) { return std::tie(r.surface, r.weights); }
auto fields_of(Is<VertexWeights> auto& r) { return std::tie(r.bones, r.weights); }
auto fields_of(Is<Clip> auto& r) { return std::tie(r.name, r.duration, r.travel, r.tracks); }
auto fields_of(Is<Track> auto& r) { return std::tie(r.joint, r.part, r.interpolation, r.times, r.values); }
auto fields_of(Is<Body> auto& r) { return std::tie(r.volumes, r.triangles); }
auto fields_of(Is<Volume> auto& r) { return std::tie(r.contents, r.sides, r.points); }
auto fields_of(Is<VolumeSide> auto& r) { return std::tie(r.plane, r.material, r.corners); }
auto fields_of(Is<Corner> auto& r) { return std::tie(r.point, r.neighbour); }
auto fields_of(Is<CollisionTriangle> auto& r) { return std::tie(r.points, r.material, r.contents); }
auto fields_of(Is<TerrainSurface> auto& r) { return std::tie(r.material, r.contents); }
auto fields_of(Is<CollisionMaterial> auto& r) { return std::tie(r.name, r.flags, r.surface_type); }
auto fields_of(Is<Probe> auto& r) { return std::tie(r.node, r.offset, r.clearance, r.direct, r.bounced, r.live); }
auto fields_of(Is<LightStyle> auto& r) { return std::tie(r.name, r.pattern, r.number, r.flags); }
auto fields_of(Is<StyledTexel> auto& r) { return std::tie(r.texel, r.style, r.light); }
auto fields_of(Is<StyledProbe> auto& r) { return std::tie(r.probe, r.style, r.light); }

auto added_fields_of(Is<Surface> auto& r) { return std::tie(r.tile); }
auto added_fields_of(Is<Terrain> auto& r) { return std::tie(r.holes, r.tiles); }
auto added_fields_of(Is<Object> auto& r) { return std::tie(r.body); }
// clang-format on

auto fields_of(Is<Texture> auto& r) {
    return std::tie(r.name, r.format, r.flags, r.width, r.height, r.faces, r.levels, r.streamed_levels);
}

auto fields_of(Is<NavigationMesh> auto& r) {
    return std::tie(r.agent, r.radius, r.height, r.step, r.slope, r.origin, r.cell_size, r.tiles);
}

auto fields_of(Is<NavigationPolygon> auto& r) {
    return std::tie(r.corners, r.neighbours, r.doors, r.points, r.triangles);
}

auto fields_of(Is<Bake> auto& r) {
    return std::tie(r.quality, r.gamma, r.ceiling, r.width, r.height, r.texel_size, r.probe_origin, r.probe_spacing,
                    r.probe_nodes);
}

auto fields_of(Is<Chunk> auto& r) {
    return std::tie(r.area, r.bounds, r.point, r.clusters, r.visible, r.visible_triangles, r.texture_needs);
}

auto fields_of(Is<Object> auto& r) {
    return std::tie(r.name, r.flags, r.lods, r.bounds, r.scale, r.cull_distance, r.normal_map_distance, r.shape);
}

auto fields_of(Is<Material> auto& r) {
    return std::tie(r.name, r.coverage, r.cull, r.sort, r.polygon_offset, r.contents, r.flags, r.spectrum,
                    r.surface_type, r.gui, r.light_falloff, r.stages, r.deforms, r.properties, r.falloff_texture);
}

auto fields_of(Is<Stage> auto& r) {
    return std::tie(r.kind, r.flags, r.source_factor, r.destination_factor, r.vertex_color, r.tex_gen, r.image,
                    r.layout, r.wrap, r.filter, r.condition, r.color, r.alpha_test, r.transforms, r.polygon_offset,
                    r.properties, r.texture);
}

auto fields_of(Is<Light> auto& r) {
    return std::tie(r.entity, r.material, r.kind, r.flags, r.placement, r.radius, r.center, r.target, r.up, r.right,
                    r.start, r.end, r.parameters, r.beams);
}

/// A record that has gained fields, as in
///
///     auto added_fields_of(Is<Light> auto& r) { return std::tie(r.softness); }
///
/// Only a section's own record can. One within another, such as a Range, would move the fields after it.
template <class T>
concept Grown = requires(T& record) { added_fields_of(record); };

/// Calls `visit` on a value and then, unless it is a number or an enumerator, on everything within it, in file order.
template <class T, class Visit>
void walk(T& value, const Visit& visit) {
    visit(value);
    if constexpr (requires { fields_of(value); }) {
        const auto walk_each = [&]<class... Field>(Field&... field) {
            static_assert(!(Grown<Field> || ...), "a record within another cannot gain fields");
            (walk(field, visit), ...);
        };
        std::apply(walk_each, fields_of(value));
        if constexpr (Grown<T>) {
            std::apply(walk_each, added_fields_of(value));
        }
    } else if constexpr (requires { value.begin(); }) {
        for (auto& element : value) {
            walk(element, visit);
        }
    }
}

/// The highest value of each stored enumeration. Those numbers are part of the format: a new enumerator goes at the
/// end, and is named here.
inline constexpr std::tuple kLastEnumerators = {
    decl::Coverage::translucent,
    decl::Cull::duplicated,
    decl::StageKind::parallax,
    decl::BlendFactor::source_alpha_saturate,
    decl::VertexColor::inverse_modulate,
    decl::TexGen::vector,
    decl::ImageLayout::panorama,
    decl::Wrap::alpha_zero_clamp,
    decl::Filter::nearest,
    decl::TextureTransform::Kind::rotate,
    decl::Opcode::maximum,
    decl::TableRange::clamp_early,
    Track::Part::scale,
    Track::Interpolation::step,
    Light::Kind::projected,
    Shape::Kind::mesh,
    Texture::Format::rgb9e5,
    Bake::Quality::full,
};

/// Throws Damaged unless the map, apart from its textures, is one that read() may return.
void check_references(const Map& map);

}  // namespace bmap
