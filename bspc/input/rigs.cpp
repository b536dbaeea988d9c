#include "input/rigs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "decl/text.hpp"

namespace bspc {
namespace {

/// Gives a level of detail its object's skeleton, which gains the level's bones. Returns why it cannot, or nothing.
std::optional<std::string> bind_level(SceneModel& level, const std::shared_ptr<SceneRig>& main) {
    const formats::Rig& own = level.rig->rig;
    formats::Rig& shared = main->rig;
    const std::vector<std::int32_t> joints = match_joints(own.joints, shared.joints);
    std::vector<bmap::Bone> bones = shared.bones;
    std::vector<std::uint16_t> numbers;
    numbers.reserve(own.bones.size());
    for (bmap::Bone bone : own.bones) {
        if (joints[bone.joint] < 0) {
            return fmt::format("'{}' has no joint '{}'", main->name, own.joints[bone.joint].name);
        }
        bone.joint = joints[bone.joint];
        numbers.push_back(static_cast<std::uint16_t>(std::ranges::find(bones, bone) - bones.begin()));
        if (numbers.back() == bones.size()) {
            bones.push_back(bone);
        }
    }
    if (bones.size() > bmap::Skeleton::kMostBones) {
        return fmt::format("it and '{}' have more than the limit of {} bones", main->name, bmap::Skeleton::kMostBones);
    }
    shared.bones = std::move(bones);
    const auto first = static_cast<std::uint32_t>(shared.weights.size());
    std::ranges::transform(own.weights, std::back_inserter(shared.weights), [&](bmap::VertexWeights weights) {
        for (std::size_t i = 0; i < weights.bones.size() && weights.weights[i] > 0; ++i) {
            weights.bones[i] = numbers[weights.bones[i]];
        }
        return weights;
    });
    for (formats::ModelPart& part : level.model.parts) {
        for (formats::ModelVertex& vertex : part.vertices) {
            vertex.weights += first;
        }
    }
    level.rig = main;
    return std::nullopt;
}

/// Returns whether the level can be drawn.
bool settle_level(decl::ObjectLod& lod, const SceneObject& object, Scene& scene, Faults& faults) {
    const std::shared_ptr<SceneRig> main = scene.models.at(object.descriptor.model).rig;
    if (lod.model.empty() || !scene.models.at(lod.model).rig || scene.models.at(lod.model).rig == main) {
        return true;
    }
    const std::string key = fmt::format("{}\nunder {}", lod.model, object.descriptor.model);
    if (!scene.models.contains(key)) {
        SceneModel level = scene.models.at(lod.model);
        if (!main) {
            level.rig = nullptr;
        } else if (const auto why_not = bind_level(level, main)) {
            faults.report(rules::kBadModel, object.entity, object.key,
                          fmt::format("the level of detail '{}' is left out, since {}", level.rig->name, *why_not));
            return false;
        }
        scene.models.emplace(key, std::move(level));
    }
    lod.model = key;
    return true;
}

}  // namespace

bool names_animated_model(std::string_view name, const decl::Library& library) {
    return formats::is_md5_mesh_file(name) ||
           (!formats::is_model_file(name) && library.find(decl::DeclType::model, name).has_value());
}

std::optional<decl::Lookup<decl::ModelDef>> find_model_def(std::string_view name, const decl::Library& library) {
    const bool is_declared = !formats::is_model_file(name) && library.find(decl::DeclType::model, name);
    return is_declared ? std::optional(library.model_def(name)) : std::nullopt;
}

FilePart find_file_part(const std::string& path, const formats::GameFiles* files) {
    if (files != nullptr && formats::is_gltf_file(path) && files->find(path) == nullptr) {
        const std::size_t extension = path.rfind('.');
        const std::size_t part = path.substr(0, extension).find_last_of("./");
        if (part != std::string::npos && path[part] == '.') {
            return {path.substr(0, part) + path.substr(extension), path.substr(part + 1, extension - part - 1)};
        }
    }
    return {path};
}

SceneRig make_rig(const decl::ModelDef& definition, formats::Rig rig) {
    SceneRig made{definition.name, definition.mesh, definition.skin, std::move(rig)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        made.rig.root[axis][3] = to_finite_float(double{made.rig.root[axis][3]} + definition.offset[axis]);
    }
    std::map<std::string, std::size_t> own;
    for (const formats::RigClip& clip : made.rig.clips) {
        own.emplace(decl::to_lower(clip.name), made.clips.size());
        made.clips.push_back({{clip.name}});
    }
    for (const decl::ModelAnimation& animation : definition.animations) {
        if (const auto replaced = own.extract(decl::to_lower(animation.name))) {
            made.clips[replaced.mapped()] = {animation};
        } else {
            made.clips.push_back({animation});
        }
    }
    return made;
}

void settle_animated_objects(Scene& scene, Faults& faults) {
    for (SceneObject& object : scene.objects) {
        decl::Object& descriptor = object.descriptor;
        if (!object.brush_model) {
            std::vector<decl::ObjectLod> lods;
            for (decl::ObjectLod& lod : descriptor.lods) {
                if (settle_level(lod, object, scene, faults)) {
                    lods.push_back(std::move(lod));
                }
            }
            descriptor.lods = std::move(lods);
        }
        if (const SceneRig* rig = rig_of(object, scene)) {
            descriptor.mobile = true;
            descriptor.skin = descriptor.skin.empty() ? rig->skin : descriptor.skin;
            // These two would follow the triangles of a pose that it is never in.
            if (descriptor.collision == decl::CollisionShape::mesh ||
                descriptor.collision == decl::CollisionShape::hull) {
                descriptor.collision = decl::CollisionShape::none;
            }
        }
    }
}

SceneRig* rig_of(const SceneObject& object, const Scene& scene) {
    return object.brush_model ? nullptr : scene.models.at(object.descriptor.model).rig.get();
}

std::vector<std::int32_t> match_joints(std::span<const formats::RigJoint> from, std::span<const formats::RigJoint> to) {
    std::vector<std::int32_t> matches(from.size());
    // Two joints may have one name.
    if (std::ranges::equal(from, to, {}, &formats::RigJoint::name, &formats::RigJoint::name)) {
        std::iota(matches.begin(), matches.end(), 0);
        return matches;
    }
    std::map<std::string_view, std::int32_t> unmatched;
    for (std::int32_t joint = 0; joint < std::ssize(to); ++joint) {
        unmatched.emplace(to[joint].name, joint);
    }
    std::ranges::transform(from, matches.begin(), [&](const formats::RigJoint& joint) {
        const auto found = unmatched.extract(joint.name);
        return found ? found.mapped() : -1;
    });
    return matches;
}

}  // namespace bspc
