#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "decl/library.hpp"
#include "input/conventions.hpp"
#include "input/faults.hpp"
#include "input/vertex_paint.hpp"

namespace bspc {

struct PointLight {
    /// In units.
    double radius = 0;
    /// No channel is above 1.
    Vec3 color;
    bool starts_off = false;
};

/// Materials by canonical name.
using ImpliedMaterials = std::map<std::string, decl::Material>;

/// A map in the terms that the stages know, whichever game it was made for. Textures are measured in repeats, origin
/// brushes have become `origin` keys, and a face that is not drawn has a material that says so.
struct Input {
    const Conventions* conventions = nullptr;
    /// It must outlive this.
    const formats::Map* written = nullptr;
    /// Nothing where the written map needs no change.
    std::optional<formats::Map> converted;
    /// What the flags of faces and worldspawn's keys say of the textures that the game does not declare.
    ImpliedMaterials implied_materials;
    VertexPaint paint;
    /// The numbers of the entities that are lights.
    std::vector<int> lights;
    /// Those of the lights whose keys do not give their size and colour in Doom 3's terms.
    std::map<int, PointLight> point_lights;

    [[nodiscard]] const formats::Map& map() const { return converted ? *converted : *written; }
};

/// `name` is the map's path within `files`, or empty. Returns nothing, with an error, if no engine would load the map.
std::optional<Input> read_input(const formats::Map& map, std::string_view name, const decl::Library& library,
                                const formats::GameFiles* files, decl::Diagnostics& diagnostics);

}  // namespace bspc
