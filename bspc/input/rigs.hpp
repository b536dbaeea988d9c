#pragma once

// Animated models: from a `model` declaration or a skinned file to the skeleton that a scene's objects share.

#include "decl/model_def.hpp"
#include "formats/rig.hpp"
#include "input/scene.hpp"

namespace bspc {

namespace rules {
inline constexpr decl::Rule kAnimationReduced{"animation-reduced", decl::Severity::note,
                                              "A model's file moves it in a way that a .bmap does not hold."};
}  // namespace rules

/// A clip that a model has, which may not have been read yet.
struct SceneClip {
    /// It has no file if the mesh's own file holds it.
    decl::ModelAnimation source;
    /// Null unless it is to be baked. Its joints are the rig's. Models with the same joints share it.
    std::shared_ptr<const formats::RigClip> baked;
};

struct SceneRig {
    /// The declaration's, or else the file's.
    std::string name;
    std::string mesh;
    /// Canonical, or empty.
    std::string skin;
    /// Its root includes the declaration's offset. Its clips are those of the mesh's file.
    formats::Rig rig;
    std::vector<SceneClip> clips;
};

/// Whether an object's model, by its name alone, is one that is animated. A glTF file may turn out to be one too.
bool names_animated_model(std::string_view name, const decl::Library& library);

/// The declaration that an object's model names, if it names one.
std::optional<decl::Lookup<decl::ModelDef>> find_model_def(std::string_view name, const decl::Library& library);

/// As in RBDOOM-3-BFG, `a.walk.glb` stands for the part `walk` of `a.glb`, unless there is such a file.
struct FilePart {
    std::string file;
    std::string part;
};
FilePart find_file_part(const std::string& path, const formats::GameFiles* files);

/// For a file with no declaration, give a definition that has only a name and a mesh.
SceneRig make_rig(const decl::ModelDef& definition, formats::Rig rig);

/// Makes each animated object mobile, gives it its model's skin, and binds its levels of detail to its skeleton.
void settle_animated_objects(Scene& scene, Faults& faults);

/// Null unless the object is animated.
SceneRig* rig_of(const SceneObject& object, const Scene& scene);

/// For each of `from`, the joint of that name in `to`, or -1.
std::vector<std::int32_t> match_joints(std::span<const formats::RigJoint> from, std::span<const formats::RigJoint> to);

}  // namespace bspc
