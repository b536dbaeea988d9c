#pragma once

// What the parts of BmapWriter share.

#include <map>
#include <unordered_map>

#include "base/records.hpp"
#include "formats/model.hpp"
#include "surfaces/surfaces.hpp"
#include "textures/texture.hpp"

namespace bspc {

/// A map being filled in, with each string stored once.
class BmapBuilder {
public:
    bmap::Map map;

    bmap::Text add_text(std::string_view text) {
        const auto [entry, is_new] = texts_.try_emplace(std::string(text));
        if (is_new) {
            entry->second = bmap::Text{appended_to(map.strings, [&] { map.strings += text; })};
        }
        return entry->second;
    }

private:
    std::unordered_map<std::string, bmap::Text> texts_;
};

/// Copies materials into a map as they are first used, with just the tables that they need.
class MaterialStore {
public:
    MaterialStore(BmapBuilder& out, const Materials& materials, std::span<const decl::Table> tables)
        : out_(out), materials_(materials), tables_(tables) {}

    /// A material that has both roles is stored for each, since its images are baked differently.
    std::uint32_t index_of(MaterialId id, MaterialRole role = MaterialRole::surface);

private:
    bmap::Program add(const decl::Expression& expression);
    bmap::Range add(std::span<const decl::Property> properties);
    bmap::Stage convert(const decl::Stage& stage);
    bmap::Material convert(const MaterialTraits& traits);

    BmapBuilder& out_;
    const Materials& materials_;
    std::span<const decl::Table> tables_;
    std::map<std::pair<MaterialId, MaterialRole>, std::uint32_t> material_indices_;
    std::map<std::uint32_t, std::uint32_t> table_indices_;
};

// These add vertices and indices to the map. They return surfaces that have no material, and are not yet in it.

/// One for each. A point that two of them share is the same point in both, whatever their origins, so no crack opens.
/// `triangles`, unless it is empty, has each surface's triangles in the order in which to store them.
std::vector<bmap::Surface> add_geometry(bmap::Map& map, std::span<const Surface> surfaces,
                                        std::span<const std::vector<Triangle>> triangles = {});

/// As many as 16-bit indices call for, with the triangles in their order. For a skinned part, give its rig's
/// weights, and the map gains a copy for each vertex that it gains.
std::vector<bmap::Surface> add_geometry(bmap::Map& map, const formats::ModelPart& part,
                                        std::span<const bmap::VertexWeights> rig_weights = {});

}  // namespace bspc
