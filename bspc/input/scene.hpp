#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "decl/library.hpp"
#include "decl/object.hpp"
#include "decl/skin.hpp"
#include "formats/bmap.hpp"
#include "formats/game_files.hpp"
#include "formats/model.hpp"
#include "geometry/vector.hpp"
#include "input/materials.hpp"
#include "input/model_sources.hpp"

namespace bspc {

struct SceneRig;

/// What an entity's keys ask of an animated model.
struct ClipChoice {
    /// Its instances start with the first, which is the idle clip if it is empty, and that share of the second.
    std::array<std::string, 2> clips;
    float blend = 0;
    /// More clips to bake, by name. One that ends in `*` stands for all that start so.
    std::vector<std::string> baked;
};

/// A descriptor as some entities use it: declared, or implied by their keys, or one with the other's changes.
struct SceneObject {
    /// It has a name only where it is a declaration unchanged.
    decl::Object descriptor;
    /// Takes the place of the descriptor's model: an index into ModelSources::brush_entities.
    std::optional<std::size_t> brush_model;
    /// Where it is first used, for messages.
    int entity = 0;
    std::string key;
    ClassContents contents;
    bool casts_shadows = true;
    /// As Quake 3's compiler takes them: the name or number of a .skin file, and a frame of an MD3 model.
    std::string skin_file;
    std::uint32_t frame = 0;
    /// From `_remap` keys. The descriptor's skin is then a name that stands for them.
    std::vector<decl::Skin::Remap> remaps;
    ClipChoice clip_choice;
};

struct PlacedObject {
    int entity = 0;
    /// An index into Scene::variants.
    std::uint32_t variant = 0;
    /// Without the size that the descriptor gives.
    bmap::Placement placement;
    /// The game is to place it when it wants it.
    bool is_hidden = false;
    /// Its triangles go into the world.
    bool is_inlined = false;
    /// The instance says all that the entity does, and nothing refers to it, so the entity is not stored.
    bool is_anonymous = false;
};

/// An instance that is yet to be put in a pool.
struct PoolEntry {
    /// An index into the map's variants.
    std::uint32_t variant = 0;
    std::uint32_t entity_number = 0;
    /// Without the size that its object gives.
    bmap::Placement placement;
};

struct SceneModel {
    formats::Model model;
    bool is_placeholder = false;
    /// Its name in the game.
    std::string file;
    /// Null unless the model is animated. See input/rigs.hpp.
    std::shared_ptr<SceneRig> rig;
};

/// The map's objects, and all that has been loaded for them.
struct Scene {
    std::vector<SceneObject> objects;
    /// Their objects index `objects`.
    std::vector<bmap::Variant> variants;
    /// In order of entity.
    std::vector<PlacedObject> placed;

    /// By the names in the descriptors. load_models() changes those where a descriptor has an up axis, since one file
    /// may then give two models.
    std::map<std::string, SceneModel> models;
    std::map<std::string, decl::Skin> skins;
    std::vector<MaterialUse> materials;
    /// An inlined model could not be read, and no box may take its place. The compile goes on only to find other
    /// faults.
    bool lacks_inlined_model = false;
    /// The same, for a clip or a joint that was asked for.
    bool lacks_clip_or_joint = false;

    /// The canonical name of the material that a part of one of the object's models is drawn with.
    [[nodiscard]] std::string material_of(const decl::Object& descriptor, const formats::ModelPart& part) const {
        return skins.at(descriptor.skin).apply(part.material);
    }
};

/// The least and greatest scale that the descriptor asks of a model with these bounds.
inline std::array<bmap::Vector, 2> scale_range(const decl::Object& descriptor, const Box& bounds) {
    const bmap::Vector extents = to_floats(Vec3(bounds.sizes()));
    const auto at = [&](float draw) { return to_floats(from_floats(descriptor.size.scale_for(extents, draw))); };
    return {at(0), at(1)};
}

enum class ObjectChoice : std::uint8_t { everything, only_inlined };

/// A scene with its objects, variants and placements, but nothing loaded.
Scene place_objects(const formats::Map& map, const ModelSources& sources, const decl::Library& library,
                    ObjectChoice wanted, decl::Diagnostics& diagnostics);

class Cache;

/// Whether a box may stand in for an inlined model. In a .proc it may not: the engine hides the entity, and has no
/// material for the box.
enum class InlinedBox : std::uint8_t { allowed, refused };

/// Fills in the scene's models, skins and materials. A model that cannot be had is reported once, and becomes a box.
void load_models(Scene& scene, const decl::Library& library, const formats::GameFiles* files, Cache* cache,
                 InlinedBox inlined_box, Faults& faults);

}  // namespace bspc
