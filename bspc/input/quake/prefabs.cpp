#include "input/quake/prefabs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <numbers>

#include "base/limits.hpp"
#include "base/lists.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "geometry/rotation.hpp"
#include "input/move_primitives.hpp"
#include "input/positions.hpp"
#include "input/quake/conversions.hpp"

namespace bspc {
namespace {

using formats::MapEntity;

constexpr std::string_view kPrefabFile = "_external_map";
constexpr std::string_view kPrefabClass = "_external_map_classname";
constexpr std::string_view kPrefabScale = "_external_map_scale";

constexpr std::size_t kDeepestPrefab = 16;
/// Over all copies. A few files that each place the next ten times would otherwise fill any memory.
constexpr std::size_t kMostPrefabFaces = 2'000'000;
constexpr std::size_t kMostPrefabBytes = std::size_t{256} << 20U;
constexpr double kGreatestPrefabScale = 65536;

std::size_t count_faces_and_points(const MapEntity& entity) {
    const auto of_mesh = [](const formats::MapMesh& mesh) {
        return sum_of(mesh.faces, mesh.vertices.size() + 1, [](const auto& face) { return face.corners.size(); });
    };
    return sum_of(entity.brushes, std::size_t{0}, [](const auto& brush) { return brush.sides.size() + 1; }) +
           sum_of(entity.patches, std::size_t{0}, [](const auto& patch) { return patch.points.size() + 1; }) +
           sum_of(entity.meshes, std::size_t{0}, of_mesh);
}

/// Moves all of one entity's primitives to another, whose number is `number`, and counts them on from its own.
void hand_over(MapEntity&& from, MapEntity& to, int number) {
    auto next = static_cast<int>(to.brushes.size() + to.patches.size() + to.meshes.size());
    const auto append = [&](auto& primitives, auto& list) {
        for (auto& primitive : primitives) {
            primitive.entity = number;
            primitive.primitive = next++;
            list.push_back(std::move(primitive));
        }
    };
    append(from.brushes, to.brushes);
    append(from.patches, to.patches);
    append(from.meshes, to.meshes);
}

/// Rounded, so that right angles are exact.
Eigen::Matrix3d turn_about(const Vec3& axis, double degrees) {
    constexpr double kSteps = 0x1p40;
    const Eigen::Matrix3d turn = rotation_about(axis, std::fmod(degrees, 360) * std::numbers::pi / 180);
    return (turn * kSteps).array().round() / kSteps;
}

/// The names within the game that a path may stand for, the likeliest first. Editors may write a full path, of which
/// only the end means anything on another computer.
std::vector<std::string> names_for_prefab(std::string written, std::string_view user) {
    namespace fs = std::filesystem;
    std::ranges::replace(written, '\\', '/');
    std::vector<std::string> names;
    if (written.starts_with('/') || written.find(':') == 1) {
        for (std::size_t slash = written.find('/'); slash != std::string::npos; slash = written.find('/', slash + 1)) {
            names.push_back(written.substr(slash + 1));
        }
    } else {
        for (const fs::path& folder : {fs::path(user).parent_path(), fs::path(), fs::path("maps")}) {
            names.push_back((folder / written).lexically_normal().generic_string());
        }
    }
    std::erase_if(names, [](const std::string& name) { return formats::is_hidden(name); });
    return names;
}

const formats::GameFile* find_prefab(const std::string& written, std::string_view user,
                                     const formats::GameFiles& files) {
    for (const std::string& name : names_for_prefab(written, user)) {
        if (const formats::GameFile* file = files.find(name)) {
            return file;
        }
    }
    return nullptr;
}

class PrefabPlacer {
public:
    PrefabPlacer(formats::Map& map, std::string_view name, const formats::GameFiles* files, decl::Diagnostics& sink)
        : map_(map), files_(files), sink_(sink), open_{std::string(name)} {}

    /// `user` is the map, or the prefab that was opened last.
    bool place_all(formats::Map& user) {
        bool is_whole = true;
        for (int number = 1; number < static_cast<int>(user.entities.size()) && !is_full(); ++number) {
            if (EntityKeys(user, number).is_a("misc_external_map")) {
                is_whole = place(user, number) && is_whole;
            }
        }
        return is_whole;
    }

private:
    [[nodiscard]] bool is_full() const { return faces_ > kMostPrefabFaces || bytes_ > kMostPrefabBytes; }

    /// Spans in a prefab are the map's by now, so the map's Faults would find the file but not the entity.
    bool refuse(const formats::Map& user, int number, std::string_view key, std::string message) {
        const MapEntity& entity = user.entities[number];
        const MapEntity::Property* property = entity.find(key);
        const auto [source, span] = map_.place_of(property != nullptr ? property->span : entity.span);
        sink_.add(rules::kBadPrefab, source, span, std::move(message)).entity = number;
        return false;
    }

    /// Nothing if its scale is out of range.
    static std::optional<Eigen::Affine3d> transform_of(const EntityKeys& keys) {
        Vec3 angles = keys.vector("_external_map_angles").value_or(Vec3::Zero());
        if (angles.isZero()) {
            angles.y() = keys.number("_external_map_angle").value_or(0);
        }
        const std::vector<double> numbers = formats::parse_numbers(keys.text(kPrefabScale));
        const Vec3 scale = numbers.size() >= 3 ? Vec3(numbers.data())
                                               : Vec3::Constant(numbers.empty() || numbers[0] == 0 ? 1 : numbers[0]);
        if (scale.cwiseAbs().minCoeff() < 1 / kGreatestPrefabScale ||
            scale.cwiseAbs().maxCoeff() > kGreatestPrefabScale) {
            return std::nullopt;
        }
        Eigen::Affine3d transform = Eigen::Affine3d::Identity();
        transform.linear() = turn_about(Vec3::UnitZ(), angles.y()) * turn_about(Vec3::UnitY(), angles.x()) *
                             turn_about(Vec3::UnitX(), angles.z()) * scale.asDiagonal();
        return transform;
    }

    bool place(formats::Map& user, int number) {
        const EntityKeys keys(user, number);
        const std::string classname(keys.text(kPrefabClass));
        const std::optional<Eigen::Affine3d> transform = transform_of(keys);
        if (keys.text(kPrefabFile).empty()) {
            return refuse(user, number, "classname", "this entity names no prefab; give it an _external_map key");
        }
        if (classname.empty()) {
            return refuse(user, number, "classname",
                          "this entity does not say what its prefab becomes; give it an _external_map_classname key, "
                          "such as func_detail or func_group");
        }
        if (!transform) {
            return refuse(user, number, kPrefabScale, "each scale of a prefab must be from 1/65536 to 65536 in size");
        }
        const MapEntity* prefab = find(user, number);
        if (prefab == nullptr) {
            return false;
        }
        faces_ += count_faces_and_points(*prefab);
        if (is_full()) {
            return refuse(user, number, kPrefabFile,
                          fmt::format("with this copy, the prefabs have more than the limit of {} faces and points",
                                      kMostPrefabFaces));
        }
        MapEntity copy = *prefab;
        move_primitives(copy, *transform);
        MapEntity& entity = user.entities[number];
        hand_over(std::move(copy), entity, number);
        // As in ericw-tools, the entity's origin is the world's from now on.
        move_primitives(entity, Eigen::Affine3d(Eigen::Translation3d(origin_of(user, number))));
        std::erase_if(entity.properties, [](auto& each) { return decl::equals_ignoring_case(each.key, "origin"); });
        for (MapEntity::Property& property : entity.properties) {
            property.value = decl::equals_ignoring_case(property.key, "classname") ? classname : property.value;
        }
        return true;
    }

    /// The primitives of the file that the entity names. Null where a fault has been reported.
    const MapEntity* find(const formats::Map& user, int number) {
        const std::string written(EntityKeys(user, number).text(kPrefabFile));
        const formats::GameFile* file = files_ != nullptr ? find_prefab(written, open_.back(), *files_) : nullptr;
        std::string fault;
        if (file == nullptr) {
            fault =
                "is not in the game, beside this map or from the game's folder; correct the path, or move the file "
                "there";
        } else if (std::ranges::any_of(open_,
                                       [&](auto& each) { return decl::equals_ignoring_case(each, file->name); })) {
            fault = "would be inside itself; remove this entity";
        } else if (open_.size() > kDeepestPrefab) {
            fault = fmt::format("is more than the limit of {} prefabs deep", kDeepestPrefab);
        }
        if (file == nullptr || !fault.empty()) {
            refuse(user, number, kPrefabFile, fmt::format("the prefab '{}' {}", written, fault));
            return nullptr;
        }
        const auto [entry, is_new] = prefabs_.try_emplace(file->name);
        std::optional<MapEntity>& prefab = entry->second;
        if (is_new) {
            prefab = read(*file, fault);
            if (!prefab) {
                refuse(user, number, kPrefabFile, fmt::format("the prefab '{}' {}", written, fault));
            }
        }
        return prefab ? &*prefab : nullptr;
    }

    /// All the file's primitives in one entity. Otherwise `fault` says what is wrong.
    std::optional<MapEntity> read(const formats::GameFile& file, std::string& fault) {
        std::string text;
        try {
            text = files_->read(file);
        } catch (const formats::FileError& error) {
            fault = fmt::format("cannot be read: {}", error.what());
            return std::nullopt;
        }
        bytes_ += text.size();
        if (is_full()) {
            fault = fmt::format("takes the prefabs' files over the limit of {} MiB", kMostPrefabBytes >> 20U);
            return std::nullopt;
        }
        fault = "has an error, so it cannot be placed";
        std::optional<formats::Map> prefab = formats::parse_map({file.location.string(), std::move(text)}, sink_);
        if (!prefab) {
            return std::nullopt;
        }
        formats::include_source(map_, *prefab);
        remove_omitted_layers(*prefab);
        open_.push_back(file.name);
        const bool is_whole = place_all(*prefab);
        open_.pop_back();
        if (!is_whole) {
            return std::nullopt;
        }
        MapEntity all = gather(*prefab);
        if (std::ranges::any_of(all.brushes, [](const auto& brush) { return brush.sides.size() > kMostSides; })) {
            fault = fmt::format("has a brush with more than the limit of {} sides", kMostSides);
        } else if (!all.has_primitives()) {
            fault = "has no brushes, and its other entities are not placed; remove this entity";
        } else {
            return all;
        }
        return std::nullopt;
    }

    static MapEntity gather(formats::Map& prefab) {
        MapEntity all;
        for (int number = 0; number < static_cast<int>(prefab.entities.size()); ++number) {
            if (MapEntity& entity = prefab.entities[number]; !EntityKeys(prefab, number).flag("_omitbrushes")) {
                move_primitives(entity, Eigen::Affine3d(Eigen::Translation3d(origin_of(prefab, number))));
                hand_over(std::move(entity), all, 0);
            }
        }
        return all;
    }

    formats::Map& map_;
    const formats::GameFiles* files_;
    decl::Diagnostics& sink_;
    /// The names of the map and of the prefabs that are being read, each inside the one before.
    std::vector<std::string> open_;
    /// By name. Nothing for one that has a fault.
    std::map<std::string, std::optional<MapEntity>> prefabs_;
    std::size_t faces_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace

bool place_prefabs(formats::Map& map, std::string_view name, const formats::GameFiles* files,
                   decl::Diagnostics& diagnostics) {
    return PrefabPlacer(map, name, files, diagnostics).place_all(map);
}

std::vector<const formats::GameFile*> prefabs_of(const formats::Map& map, std::string_view name,
                                                 const formats::GameFiles& files) {
    std::vector<const formats::GameFile*> prefabs;
    for (int number = 1; number < static_cast<int>(map.entities.size()); ++number) {
        if (const EntityKeys keys(map, number); keys.is_a("misc_external_map")) {
            prefabs.push_back(find_prefab(std::string(keys.text(kPrefabFile)), name, files));
        }
    }
    std::erase(prefabs, nullptr);
    return prefabs;
}

}  // namespace bspc
