#include "project/test_room.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "geometry/meshes.hpp"
#include "input/clip_files.hpp"
#include "input/load_clips.hpp"
#include "input/model_materials.hpp"
#include "project/settings.hpp"

namespace bspc {
namespace {

constexpr double kWallThickness = 16;
/// The side of a material's block, and of one repeat of its texture.
constexpr double kBlockSide = 128;
/// How far the viewer puts the eye above a player's start.
constexpr double kEyeHeight = 64;

std::string brush(const Box& box, std::string_view material) {
    std::string text = "{\nbrushDef3\n{\n";
    for (int side = 0; side < 6; ++side) {
        const Vec3 normal = Vec3::Unit(side / 2) * (side % 2 == 0 ? -1 : 1);
        const double distance = -normal.dot(side % 2 == 0 ? box.min() : box.max());
        text += fmt::format("( {0} {1} {2} {3} ) ( ( {4} 0 0.5 ) ( 0 {4} {5} ) ) \"{6}\" 0 0 0\n", normal.x(),
                            normal.y(), normal.z(), distance, 1 / kBlockSide, side < 4 ? 0 : 0.5, material);
    }
    return text + "}\n}\n";
}

std::string walls_round(const Box& room) {
    std::string text;
    for (int side = 0; side < 6; ++side) {
        Box wall = padded(room, kWallThickness);
        (side % 2 == 0 ? wall.max() : wall.min())[side / 2] = (side % 2 == 0 ? room.min() : room.max())[side / 2];
        text += brush(wall, side == 4 ? "textures/bspc/preview_floor" : "textures/bspc/preview_wall");
    }
    return text;
}

std::string key(std::string_view name, std::string_view value) {
    return fmt::format("\"{}\" \"{}\"\n", name, value);
}

std::string key(std::string_view name, const Vec3& value) {
    return key(name, fmt::format("{:.3f} {:.3f} {:.3f}", value.x(), value.y(), value.z()));
}

std::string entity(std::string_view classname, const std::string& rest) {
    return "{\n" + key("classname", classname) + rest + "}\n";
}

struct Exhibit {
    /// In its own space, at its largest.
    Box bounds{Vec3::Constant(-8), Vec3::Constant(8)};
    /// Otherwise the compile says what is wrong with it.
    bool is_loaded = false;
    std::optional<SceneRig> rig;
};

Exhibit read_exhibit(const PreviewSubject& subject, const formats::GameFiles& game, const decl::Library& library) {
    if (subject.kind == PreviewSubject::Kind::material) {
        return {Box(Vec3(-kBlockSide / 2, -kBlockSide / 2, 0), Vec3(kBlockSide / 2, kBlockSide / 2, kBlockSide)), true};
    }
    const decl::Object object = subject.kind == PreviewSubject::Kind::object ? library.object(subject.name).value
                                                                             : decl::Object{.model = subject.name};
    const auto declared = find_model_def(object.model, library);
    const decl::ModelDef definition = declared ? declared->value : decl::ModelDef{object.model, object.model};
    const formats::GameFile* file = game.find(find_file_part(definition.mesh, &game).file);
    if (file == nullptr) {
        return {};
    }
    formats::ModelOptions options = model_options(file->name, library, &game, OwnMaterials::refused);
    options.up_axis = object.up_axis;
    const std::string bytes = game.read(*file);
    formats::RiggedResult read = formats::read_rigged_model(file->name, bytes, options);
    if (!read.mesh.model) {
        // A static glTF file may have more nodes than a skeleton can.
        read = {formats::read_model(file->name, bytes, options)};
    }
    if (!read.mesh.model) {
        return {};
    }
    const Box own = bounds_of(*read.mesh.model);
    const Vec3 scale = from_floats(scale_range(object, own)[1]);
    const Box moved = own.translated(from_floats(definition.offset));
    return {Box(moved.min().cwiseProduct(scale), moved.max().cwiseProduct(scale)), true,
            read.rig ? std::optional(make_rig(definition, std::move(*read.rig))) : std::nullopt};
}

/// With no clip chosen and no idle clip, the first one plays.
std::string clip_keys(const PreviewSubject& subject, const Exhibit& exhibit) {
    std::string first = subject.clips[0];
    if (!exhibit.rig || (first.empty() && exhibit.rig->clips.empty())) {
        if (exhibit.is_loaded && !first.empty()) {
            throw UsageError(fmt::format("'{}' is not an animated model, so it has no clip '{}'", subject.name, first));
        }
        return "";
    }
    if (first.empty()) {
        const SceneClip* idle = find_idle_clip(*exhibit.rig);
        first = (idle != nullptr ? *idle : exhibit.rig->clips[0]).source.name;
        first = first.find_first_of("\"\n\r") == std::string::npos ? first : "";
    }
    return key("bake_clips", "*") + key("anim", first) + key("anim_blend", subject.clips[1]) +
           key("anim_blend_share", fmt::format("{}", subject.blend));
}

}  // namespace

decl::Source test_room_materials() {
    // They are read in the game's dialect, and in some an image's name runs to the end of its line.
    return {"the test room's materials", R"(
        textures/bspc/preview_floor { {
            blend diffusemap
            map _white
            rgb 0.25
        } }
        textures/bspc/preview_wall { {
            blend diffusemap
            map _white
            rgb 0.4
        } }
        lights/bspc/preview {
            lightFalloffImage _quadratic
            {
                map _quadratic
                colored
                zeroClamp
            }
        }
    )"};
}

decl::Source test_room_model(const std::string& mesh, const formats::GameFiles& game, const decl::Library& library) {
    std::string text = fmt::format("model \"{0}\" {{\nmesh \"{0}\"\n", mesh);
    const std::optional<SceneRig> rig = read_exhibit({PreviewSubject::Kind::model, mesh}, game, library).rig;
    const std::string folder = mesh.substr(0, mesh.rfind('/') + 1);
    for (const formats::GameFile* file : game.list(folder)) {
        const std::string& path = file->name;
        if (rig && formats::is_md5_clip_file(path) &&
            path.find_first_of("/\"\n\r", folder.size()) == std::string::npos) {
            const decl::ModelAnimation clip{path.substr(folder.size(), path.rfind('.') - folder.size()), path, mesh};
            // A damaged file is kept, so that the compile reports it.
            if (fit_clip(clip, read_clip_file(path, library, &game, nullptr), "", *rig, library.dialect()).rule !=
                &rules::kUnknownJoint) {
                text += fmt::format("anim \"{}\" \"{}\"\n", clip.name, path);
            }
        }
    }
    return {"the test room's model", text + "}\n"};
}

std::string test_room(const PreviewSubject& subject, const formats::GameFiles& game, const decl::Library& library) {
    const Exhibit exhibit = read_exhibit(subject, game, library);
    const std::string clips = clip_keys(subject, exhibit);
    const Box& own = exhibit.bounds;
    const double size = std::clamp(own.sizes().norm(), 4.0, 16384.0);
    const double half_width = std::ceil(std::max(1.75 * size, 64.0));
    const Box room(Vec3(-half_width, -half_width, 0), Vec3::Constant(half_width));
    const bool is_material = subject.kind == PreviewSubject::Kind::material;

    std::string text =
        "Version 2\n" + entity("worldspawn", walls_round(room) + (is_material ? brush(own, subject.name) : ""));
    if (!is_material) {
        // Its origin may be anywhere, too.
        const Vec3 origin = -Vec3(own.center().x(), own.center().y(), own.min().z());
        text += entity("func_static",
                       key("name", "exhibit") + key("origin", origin) + key("noFlood", "1") + clips +
                           key(subject.kind == PreviewSubject::Kind::model ? "model" : "object", subject.name));
    }
    // The view and the lights are on the exhibit's broad side. The start may be under the floor, which is no leak.
    const bool is_seen_along_y = own.sizes().x() > own.sizes().y();
    const auto turned = [&](const Vec3& place) {
        return is_seen_along_y ? Vec3(place.y(), -place.x(), place.z()) : place;
    };
    const Vec3 eye = turned({size, -size / 2, size / 8}) + own.sizes().z() / 2 * Vec3::UnitZ();
    text += entity("info_player_start", key("origin", eye - kEyeHeight * Vec3::UnitZ()) + key("noFlood", "1") +
                                            key("angle", is_seen_along_y ? "63.435" : "153.435"));
    // A key light, a fill and a back light.
    for (const auto& [place, brightness] :
         {std::pair{Vec3(0.6, 0.2, 0.7), 0.9}, {Vec3(0.3, -0.7, 0.4), 0.5}, {Vec3(-0.6, 0.4, 0.7), 0.4}}) {
        text += entity("light", key("origin", turned(place) * half_width) + key("texture", "lights/bspc/preview") +
                                    key("light_radius", Vec3::Constant(3 * half_width)) +
                                    key("_color", Vec3::Constant(brightness)));
    }
    return text;
}

}  // namespace bspc
