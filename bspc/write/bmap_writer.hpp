#pragma once

#include "collision/collision.hpp"
#include "lighting/baking/bake_light.hpp"
#include "lighting/light_beams.hpp"
#include "navigation/navigation.hpp"
#include "surfaces/object_meshes.hpp"
#include "textures/material_textures.hpp"
#include "towns/settlement.hpp"
#include "visibility/partition.hpp"
#include "visibility/pools.hpp"
#include "write/bmap_builder.hpp"

namespace bspc {

/// Turns the stages' results into the records of a .bmap. Call the functions in the order in which they stand here.
/// The later stages read map(), so that they work from the same rounded numbers as the loader will.
class BmapWriter {
public:
    /// `tables` are those that the level's materials index. Both must outlive this.
    BmapWriter(const Level& level, std::span<const decl::Table> tables)
        : level_(level), materials_(out_, level.source.materials, tables) {}

    [[nodiscard]] const bmap::Map& map() const { return out_.map; }

    /// The areas, portals, surfaces, chunks and terrains.
    void add_world(const Partition& partition, const VisibleSets& visible);
    /// The scene's objects and variants, which keep their indices.
    void add_objects(const ObjectMeshes& meshes);
    /// One for each vertex.
    void set_vertex_alpha(std::span<const std::uint8_t> alphas);
    void add_fogs(std::vector<bmap::Fog> fogs) { out_.map.fogs = std::move(fogs); }
    void add_collision(LevelCollision collision);
    /// `buildings` has the instance of each plot.
    void add_settlement(const Settlement& settlement, std::span<const std::uint32_t> buildings);
    void add_entities(std::span<const GameEntity> entities, Pools pools);
    void add_entity_classes(std::span<const decl::EntityDef> classes);
    void add_light_beams(LightBeams beams);
    void add_navigation(std::span<const WalkMesh> meshes);
    void add_textures(std::vector<BakedTexture> textures, std::span<const MaterialTextures::Use> uses,
                      bmap::Compression compression);
    void add_mesh_textures(std::span<const std::vector<bmap::MeshTexture>> of_meshes);
    void add_texture_table(std::span<const std::vector<bmap::TextureNeed>> rows);
    /// It adds vertices to the surfaces, and marks the lights that are baked.
    void add_baked_light(BakeResult result, std::span<const LightStyle> styles);

    [[nodiscard]] bmap::Map finish() { return std::move(out_.map); }

private:
    const Level& level_;
    BmapBuilder out_;
    MaterialStore materials_;
};

}  // namespace bspc
