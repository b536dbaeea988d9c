#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/faults.hpp"
#include "input/input.hpp"

namespace bspc {

/// An index into Materials::list.
enum class MaterialId : std::uint32_t {};

/// What the geometry stages need to know of a material.
struct MaterialTraits {
    /// Canonical.
    std::string name;
    /// Nothing shows through it, so it can seal.
    bool opaque = false;
    bool areaportal = false;
    /// It is drawn or casts a shadow, so a brush side that has it becomes a surface.
    bool visible = false;
    /// Each side or patch stays a surface of its own, and takes no vertices from its neighbours.
    bool discrete = false;
    /// Not to be clipped while it is in one area.
    bool unfragmented = false;
    /// The renderer moves its vertices, so a patch keeps them all.
    bool deformed = false;
    /// Its stages blend by the alpha of its vertices, so a face keeps its corners.
    bool painted = false;
    bool fog_light = false;
    /// It shows what is infinitely far away.
    bool sky = false;
    /// The game does not declare it, and its name or its faces' flags say what it is.
    bool is_implied = false;
    /// The engine would use its default in place of this material: "undeclared", "broken", or empty.
    std::string_view defect;
    std::shared_ptr<const decl::Material> declaration;
    /// For one that the game does not declare: a warning at its first use, the place for faults of its image.
    std::optional<decl::Diagnostic> first_use;
};

/// A material that no brush or patch need name, and the key of the entity that brings it in.
struct MaterialUse {
    std::string name;
    int entity = 0;
    std::string key;
    /// What a model's own files say of it. A declaration beats this.
    std::shared_ptr<const decl::Material> fallback;
};

inline constexpr std::string_view kPlaceholderMaterial = "textures/bspc/placeholder";

/// The materials of one map, in the order of their names.
struct Materials {
    std::vector<MaterialTraits> list;
    /// For each of formats::Map::materials.
    std::vector<MaterialId> of_map;
    /// For each light, by its entity's number.
    std::map<int, MaterialId> of_light;
    std::optional<MaterialId> debug_portal;

    const MaterialTraits& operator[](MaterialId id) const { return list[static_cast<std::size_t>(id)]; }
    /// By its canonical name, which must be in the list.
    [[nodiscard]] MaterialId id_of(std::string_view name) const;
};

/// Looks up each material that the map names, and reports the undeclared and the broken at their first use.
Materials resolve_materials(const Input& input, std::span<const MaterialUse> others, const decl::Library& library,
                            const formats::GameFiles* files, bool debug_portals, Faults& faults);

/// An entity's origin, from which the flood starts.
struct Seed {
    int entity = 0;
    Vec3 position;
    /// It keeps the room that it is in, but is no leak in the void.
    bool may_be_outside = false;
};

/// Those of the entities that have an origin, but for the kinds that builders put in the void on purpose.
std::vector<Seed> find_seeds(const Input& input, std::span<const int> entities, const Materials& materials,
                             Faults& faults);

}  // namespace bspc
