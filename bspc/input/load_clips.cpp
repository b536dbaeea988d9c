#include "input/load_clips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/parallel.hpp"
#include "decl/text.hpp"
#include "input/clip_files.hpp"
#include "input/describe_object.hpp"
#include "input/entity_classes.hpp"

namespace bspc {
namespace {

/// An AI of Doom 3 or The Dark Mod has up to hundreds of clips, which its engine plays from their own files. A model of
/// those games that has more than this many gets only the clips that the map names.
constexpr std::size_t kMostUnaskedClips = 32;

template <class Test>
const SceneClip* first_clip(const SceneRig& rig, const Test& test) {
    const auto found = std::ranges::find_if(rig.clips, [&](const SceneClip& clip) { return test(clip.source.name); });
    return found != rig.clips.end() ? &*found : nullptr;
}

/// Whether an engine plays the map although this key names no clip. It looks for the clip only when a func_animate
/// spawns. An entity with an `object` or `bake_clips` is written for the .bmap, and not for an engine.
bool engine_ignores_clip_key(const EntityKeys& keys, std::string_view key) {
    if (keys.has("object") || keys.has("bake_clips") || (key != "anim" && key != "start_anim")) {
        return false;
    }
    const bool is_animate = keys.text("spawnclass") == "idAnimated" || keys.is_a("func_animate");
    return !is_animate || keys.flag(key == "anim" ? "num_anims" : "hide");
}

/// The clips of one model that are to be baked.
struct ClipOrder {
    SceneRig* rig = nullptr;
    /// Where the model is first used, for messages.
    const SceneObject* user = nullptr;
    /// Indices into the rig's clips.
    std::set<std::size_t> clips;

    void add(const SceneClip& clip) { clips.insert(&clip - rig->clips.data()); }

    /// Returns whether any clip has such a name.
    bool add_matches(std::string_view pattern) {
        const bool is_start = pattern.ends_with('*');
        bool is_found = false;
        for (const SceneClip& clip : rig->clips) {
            const std::string_view name = clip.source.name;
            if (is_start ? decl::starts_with_ignoring_case(name, pattern.substr(0, pattern.size() - 1))
                         : decl::equals_ignoring_case(name, pattern) ||
                               decl::equals_ignoring_case(decl::animation_alias(name), pattern)) {
                add(clip);
                is_found = true;
            }
        }
        return is_found;
    }
};

class ClipLoader {
public:
    ClipLoader(Scene& scene, Context& context)
        : scene_(scene), context_(context), map_(context.faults.map()), classes_(context.library) {}

    void load() {
        for (SceneObject& object : scene_.objects) {
            if (SceneRig* rig = rig_of(object, scene_)) {
                order_for(object, *rig);
            } else {
                check_still_model(object);
            }
        }
        order_for_world();
        read_ordered_clips();
        check_bound_joints();
    }

private:
    void report(const decl::Rule& rule, int entity, std::string_view key, std::string message) {
        context_.faults.report(rule, entity, key, std::move(message));
        scene_.lacks_clip_or_joint = scene_.lacks_clip_or_joint || rule.severity == decl::Severity::error;
    }

    /// At the key that has the name.
    void report_clip_key(int entity, std::string_view name, std::string message) {
        constexpr std::array kKeys{"anim_blend", "start_anim", "anim"};
        const EntityKeys keys(map_, entity, nullptr, classes_.find(EntityKeys(map_, entity).text("classname")));
        const auto* found = std::ranges::find(kKeys, name, [&](const char* each) { return keys.text(each); });
        const std::string_view key = found != kKeys.end() ? *found : "bake_clips";
        const bool is_harmless =
            context_.library.dialect().syntax == decl::Syntax::id_tech4 && engine_ignores_clip_key(keys, key);
        report(is_harmless ? rules::kInvalidKey : rules::kUnknownClip, entity, key, std::move(message));
    }

    void report_unknown_clip(const SceneObject& object, const SceneRig& rig, std::string_view name) {
        std::vector<std::string_view> names(rig.clips.size());
        std::ranges::transform(rig.clips, names.begin(),
                               [](const SceneClip& clip) { return std::string_view(clip.source.name); });
        report_clip_key(object.entity, name,
                        fmt::format("the model '{}' has no clip '{}'{}", rig.name, name, suggest_name(name, names)));
    }

    /// Other formats hold no clips, and a game may give the key some other meaning.
    void check_still_model(const SceneObject& object) {
        const std::string& clip = object.clip_choice.clips[0];
        if (!clip.empty() && !object.brush_model) {
            if (const SceneModel& model = scene_.models.at(object.descriptor.model);
                !model.is_placeholder && formats::is_gltf_file(model.file)) {
                report_clip_key(object.entity, clip,
                                fmt::format("the model '{}' cannot play the clip '{}', since this map inlines it",
                                            model.file, clip));
            }
        }
    }

    void order_for(SceneObject& object, SceneRig& rig) {
        const auto [place, is_new] = places_.try_emplace(&rig, orders_.size());
        if (is_new) {
            orders_.push_back({&rig, &object});
        }
        ClipOrder& order = orders_[place->second];
        // No engine reads an `object`, so it is there for a game that loads the .bmap.
        if (context_.library.dialect().syntax != decl::Syntax::id_tech4 || object.key != "model" ||
            rig.clips.size() <= kMostUnaskedClips) {
            order.add_matches("*");
        }
        ClipChoice& choice = object.clip_choice;
        for (std::string& name : choice.clips) {
            if (const SceneClip* clip = name.empty() ? nullptr : find_clip(rig, name)) {
                order.add(*clip);
                name = clip->source.name;
            } else if (!name.empty()) {
                report_unknown_clip(object, rig, name);
                name.clear();
            }
        }
        if (const SceneClip* idle = find_idle_clip(rig)) {
            order.add(*idle);
            choice.clips[0] = choice.clips[0].empty() ? idle->source.name : choice.clips[0];
        }
        for (const std::string& pattern : choice.baked) {
            if (!order.add_matches(pattern) && pattern != "*") {
                report_unknown_clip(object, rig, pattern);
            }
        }
    }

    void order_for_world() {
        for (const std::string& pattern : clips_to_bake(EntityKeys(map_, 0))) {
            bool is_found = false;
            for (ClipOrder& order : orders_) {
                is_found = order.add_matches(pattern) || is_found;
            }
            if (!is_found && !orders_.empty() && pattern != "*") {
                report(rules::kUnknownClip, 0, "bake_clips",
                       fmt::format("no model of this map has a clip '{}'", pattern));
            }
        }
    }

    void read_ordered_clips() {
        const formats::GameFiles* game = context_.options.files;
        std::map<std::string, ClipFile> files;
        for (const ClipOrder& order : orders_) {
            for (const std::size_t clip : order.clips) {
                if (const std::string& path = order.rig->clips[clip].source.file; !path.empty()) {
                    files.try_emplace(find_file_part(path, game).file);
                }
            }
        }
        std::vector<decltype(files)::value_type*> unread(files.size());
        std::ranges::transform(files, unread.begin(), [](auto& file) { return &file; });
        for_each_index(unread.size(), [&](std::size_t i) {
            unread[i]->second = read_clip_file(unread[i]->first, context_.library, game, context_.options.cache);
        });
        for (const auto& [rig, user, clips] : orders_) {
            for (const std::size_t index : clips) {
                SceneClip& clip = rig->clips[index];
                if (clip.source.file.empty()) {
                    clip.baked = std::make_shared<const formats::RigClip>(std::move(rig->rig.clips[index]));
                    continue;
                }
                const auto [path, part] = find_file_part(clip.source.file, game);
                FittedClip fitted = fit_clip(clip.source, files.at(path), part, *rig, context_.library.dialect());
                clip.baked = std::move(fitted.clip);
                if (fitted.rule != nullptr) {
                    report(*fitted.rule, user->entity, user->key, std::move(fitted.message));
                }
            }
            // A clip that cannot be had is not one that `bake_clips` could add.
            for (const std::size_t index : std::views::reverse(clips)) {
                if (!rig->clips[index].baked) {
                    rig->clips.erase(rig->clips.begin() + static_cast<std::ptrdiff_t>(index));
                }
            }
        }
    }

    /// The engines stop at a `bindToJoint` that the other entity's model lacks.
    void check_bound_joints() {
        std::map<std::string, const SceneRig*> by_name;
        for (const PlacedObject& placed : orders_.empty() ? std::span<PlacedObject>() : scene_.placed) {
            if (const SceneRig* rig = rig_of(scene_.objects[scene_.variants[placed.variant].object], scene_)) {
                by_name.emplace(decl::to_lower(EntityKeys(map_, placed.entity).text("name")), rig);
            }
        }
        by_name.erase("");
        for (int entity = 0; !by_name.empty() && entity < std::ssize(map_.entities); ++entity) {
            const EntityKeys keys(map_, entity);
            const std::string_view joint = keys.text("bindToJoint");
            const auto master = by_name.find(decl::to_lower(keys.text("bind")));
            if (joint.empty() || master == by_name.end()) {
                continue;
            }
            std::vector<std::string_view> names(master->second->rig.joints.size());
            std::ranges::transform(master->second->rig.joints, names.begin(), &formats::RigJoint::name);
            if (std::ranges::none_of(names, [&](auto name) { return decl::equals_ignoring_case(name, joint); })) {
                report(rules::kUnknownJoint, entity, "bindToJoint",
                       fmt::format("the model '{}' has no joint '{}'{}", master->second->name, joint,
                                   suggest_name(joint, names)));
            }
        }
    }

    Scene& scene_;
    Context& context_;
    const formats::Map& map_;
    EntityClasses classes_;
    /// In order of first use.
    std::vector<ClipOrder> orders_;
    std::map<const SceneRig*, std::size_t> places_;
};

}  // namespace

void load_clips(Scene& scene, Context& context) {
    ClipLoader(scene, context).load();
}

const SceneClip* find_clip(const SceneRig& rig, std::string_view name) {
    const SceneClip* clip = first_clip(rig, [&](std::string_view each) { return each == name; });
    for (const bool is_alias : {false, true}) {
        clip = clip != nullptr ? clip : first_clip(rig, [&](std::string_view each) {
            return decl::equals_ignoring_case(is_alias ? decl::animation_alias(each) : each, name);
        });
    }
    return clip;
}

const SceneClip* find_idle_clip(const SceneRig& rig) {
    for (const std::string_view name : {"idle", "stand"}) {
        if (const SceneClip* clip = find_clip(rig, name)) {
            return clip;
        }
    }
    // Such as `Armature|Idle`, rather than `Jump_Idle_Long`.
    const SceneClip* shortest = nullptr;
    for (const SceneClip& clip : rig.clips) {
        const std::string& name = clip.source.name;
        if (decl::to_lower(name).find("idle") != std::string::npos &&
            (shortest == nullptr || name.size() < shortest->source.name.size())) {
            shortest = &clip;
        }
    }
    return shortest;
}

}  // namespace bspc
