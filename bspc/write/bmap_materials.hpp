#pragma once

#include <map>
#include <span>

#include "input/materials.hpp"
#include "textures/texture.hpp"
#include "write/bmap_builder.hpp"

namespace bspc {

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

}  // namespace bspc
