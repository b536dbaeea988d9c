#pragma once

#include <string>
#include <unordered_map>

#include "input/faults.hpp"
#include "input/input.hpp"

namespace bspc {

// The brushes that Quake's compilers do not draw as they are written.

inline constexpr std::string_view kAreaportalMaterial = "textures/editor/visportal";

/// Finds a name in a map's list of materials, and adds it if it is not there.
class MaterialIndex {
public:
    explicit MaterialIndex(formats::Map& map);

    std::uint32_t of(std::string_view name);

private:
    std::vector<std::string>& names_;
    std::unordered_map<std::string, std::uint32_t> indices_;
};

/// Turns origin brushes into `origin` keys, and removes omitted brushes. Gives every face of a clip, a hint or a
/// `func_areaportal` the material of that kind.
void convert_special_brushes(formats::Map& map, const Conventions& conventions, const decl::Library& library,
                             Faults& faults);

// Quake 2 says by flags what other games say by a texture's name or its declaration.

/// The header of the material's .wal file, if there is one.
std::optional<formats::WalHeader> find_wal(std::string_view material, const formats::GameFiles* files);

/// Gives every side its flags, with its texture's defaults, and gives those that are not drawn an editor's material.
void apply_quake2_flags(formats::Map& map, const decl::Library& library, const formats::GameFiles* files);

/// The property in which an implied material keeps the value of a face that gives light.
inline constexpr std::string_view kFaceLight = "faceLight";

/// Makes the materials of skies, liquids, lamps and translucent faces whose textures the game does not declare. A
/// texture that is used in several ways gets a name for each, such as `textures/e1u1/wndow0_3#trans33`.
ImpliedMaterials imply_quake2_materials(formats::Map& map, const decl::Library& library);

// Texturing that depends on more than the map: on an image's size, or on a shader's words to the compiler.

/// The rest of the line that starts with this word to the compiler.
std::optional<std::string> directive(const decl::Material& material, std::string_view keyword);

/// Gives every side and patch its final material, and its texture in repeats. Without `files`, each image is missing.
void resolve_quake_textures(formats::Map& map, const Conventions& conventions, const decl::Library& library,
                            const formats::GameFiles* files, Faults& faults);

// The lights of Quake, Half-Life and Quake 3. Their keys stay as they were written, for the game to read.

struct QuakeLight {
    double intensity = 0;
    /// No channel is above 1.
    Vec3 color;
};

QuakeLight read_quake_intensity(const EntityKeys& keys);

/// Whether the light has Doom 3's keys, and so is one of Doom 3's lights in any map.
bool has_light_volume(const EntityKeys& keys);

/// Fills in the input's `lights` and `point_lights`, for a map of any conventions.
void find_lights(Input& input);

// What RBDOOM-3-BFG does to a map as it reads it.

/// An entity in one of TrenchBroom's groups gets a new name if it has none, or shares one, and a light there may give
/// its colour from 0 to 255. Textures lose the `*` or `+` that Quake's names start with.
void mend_trenchbroom_names(formats::Map& map);

/// The `_extra_ents.map` of the map of that name. Nothing if it has none, or with an error if it cannot be read.
std::optional<formats::Map> read_extra_entities(std::string_view map_name, const formats::GameFiles& files,
                                                decl::Diagnostics& diagnostics);

/// Warns of the keys, classes and textures by which the compilers of Quake and its kin change geometry, and bspc does
/// not. Each kind is reported once, at its first use.
void report_ignored_keys(const formats::Map& map, Faults& faults);

}  // namespace bspc
