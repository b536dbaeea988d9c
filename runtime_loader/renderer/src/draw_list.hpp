#pragma once

// Turns what the culler found into sorted draws. There is no GL in here.

#include <optional>
#include <vector>

#include "loader/culler.hpp"
#include "materials.hpp"
#include "poses.hpp"
#include "probes.hpp"

namespace renderer {

/// What surface.vert reads for each instance.
struct Instance {
    /// From the eye.
    bmap::Vector position{};
    std::array<bmap::Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::int32_t area = 0;
    /// Not 0 if parts of it may be in other areas.
    std::int32_t spans_areas = 0;
    /// -1 for the world.
    std::int32_t lod = -1;
    PackedCube light{};
    /// own_stage.glsl's `own_rows`.
    std::array<std::int32_t, 2> rows{};
    /// Of DrawList::bones. -1 if no bones move it.
    std::int32_t first_bone = -1;
    /// From a vertex's place among the map's vertices to its place among the map's weights.
    std::int32_t weight_shift = 0;
};

/// One material on a surface. A tile of terrain has one for each of its layers, and any other surface only its own.
struct Coat {
    const Look* look = nullptr;
    bool has_normal_map = false;
    /// Of the map's layer_shares, for a layer of terrain.
    std::optional<std::uint32_t> share;
};

/// One call's worth of one surface.
struct Draw {
    std::uint32_t surface = 0;
    const bmap::Material* material = nullptr;
    const Look* look = nullptr;
    /// Of DrawList::runs. There are several only where there is one instance.
    bmap::Range runs;
    bmap::Range instances;
    /// Of DrawList::coats. They give its colours, and `look` its shape.
    bmap::Range coats;
    bool is_mirrored = false;
    bool has_normal_map = true;
    /// Round its vertices in any pose, from an instance's position.
    std::array<bmap::Vector, 2> bounds{};

    [[nodiscard]] bool is_translucent() const { return material->coverage == decl::Coverage::translucent; }
};

/// One stage to work out for each instance of a draw.
struct Evaluation {
    const StageValue* stage = nullptr;
    /// Of DrawList::parameters.
    bmap::Range instances;
    std::uint32_t first_row = 0;
};

/// By its material. A sky does not, or no sun would shine through it.
bool casts_shadows(const bmap::Map& map, const bmap::Material& material);

/// False for `noSelfShadow`. As in the engines, such a material takes no shadow from any other that has the keyword.
inline bool shadows_itself(const bmap::Material& material) {
    return !bmap::has_flag(material.flags, decl::MaterialFlag::no_self_shadow);
}

class DrawList {
public:
    /// A list holds what shows, or what casts shadows.
    enum class Purpose : std::uint8_t { picture, shadow };

    DrawList(const loader::World& world, Purpose purpose, Poses& poses);

    void set_styles(bmap::StyleBrightnesses brightnesses) { probes_.set_styles(brightnesses); }

    /// `visible` was culled from `cull_eye`, and is to be drawn from `eye`.
    void build(const loader::Visible& visible, const bmap::Point& cull_eye, const bmap::Point& eye,
               Materials& materials);

    /// By their materials' sort; then the opaque ones, by program, texture and mesh; then the translucent ones. The
    /// order of two draws does not depend on what else is visible.
    std::vector<Draw> draws;
    /// Of the map's indices.
    std::vector<bmap::Range> runs;
    std::vector<Instance> instances;
    std::vector<Coat> coats;
    std::vector<Evaluation> evaluations;
    /// Only of the instances that have rows.
    std::vector<bmap::Parameters> parameters;
    std::uint32_t row_count = 0;
    /// Each pose that an instance has, once.
    std::vector<bmap::Matrix> bones;
    /// By area: whether anything is drawn in it.
    std::vector<bool> is_area_drawn;
    std::size_t triangles = 0;

private:
    void add_clusters(std::span<const std::uint32_t> visible, const bmap::Point& eye, Materials& materials);
    void add_batch(const loader::Batch& batch, std::span<const loader::DrawnInstance> visible,
                   const bmap::Vector& shift, Materials& materials);
    void add_instance(const loader::DrawnInstance& drawn, std::uint32_t surface, const bmap::Vector& shift);
    /// Returns false if there is nothing of it to draw.
    bool add(Draw draw, const Look& look);
    /// In place of the last draw's own coat.
    void add_terrain_coats(const bmap::TerrainTile& tile, Materials& materials);
    void add_poses(Draw& draw, std::span<const loader::DrawnInstance* const> drawn);
    void add_evaluations(const Draw& draw, std::span<const loader::DrawnInstance* const> drawn);

    const loader::World& world_;
    const bmap::Map& map_;
    Purpose purpose_;
    Poses& poses_;
    /// Where each is in `bones`.
    std::map<const Poses::Bones*, std::int32_t> first_bones_;
    Probes probes_;
    /// By surface, for the world's.
    std::vector<std::int32_t> area_of_;
    std::vector<std::uint32_t> clusters_;
    std::vector<const loader::DrawnInstance*> order_;
};

}  // namespace renderer
