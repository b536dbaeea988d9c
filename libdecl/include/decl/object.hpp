#pragma once

// Object descriptors: what a model file does not say about itself. Lengths are in the game's units.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace decl {

struct ObjectSize {
    enum class Kind : std::uint8_t {
        as_modelled,
        box,         ///< Each axis is stretched to its own length.
        scale,       ///< One factor for all axes.
        height,      ///< Scaled evenly, to this length along Z.
        max_height,  ///< Like `height`, but never enlarged.
    };

    Kind kind = Kind::as_modelled;
    /// The ends of the range, which are equal for a fixed size. Only a box has three different numbers.
    std::array<float, 3> from{1, 1, 1};
    std::array<float, 3> to{1, 1, 1};

    /// The factor along each axis, for a model with these extents. `draw` is the instance's random number from 0 to
    /// 1, which picks a size in the range. A length for an axis on which the model is flat gives the factor 1.
    [[nodiscard]] std::array<float, 3> scale_for(const std::array<float, 3>& extents, float draw) const;

    bool operator==(const ObjectSize&) const = default;
};

enum class CollisionShape : std::uint8_t {
    none,
    box,
    cylinder,
    sphere,
    hull,
    mesh,   ///< The triangles of Object::model.
    model,  ///< The triangles of Object::collision_model.
};

/// The axis of a model file that points up.
enum class UpAxis : std::uint8_t { as_format, y, z };

struct ObjectLod {
    float distance = 0;  ///< The level is drawn from this distance outward.
    std::string model;   ///< Empty if the level is made by simplifying Object::model.
    float fraction = 1;  ///< The share of the triangles that simplifying keeps.

    bool operator==(const ObjectLod&) const = default;
};

struct Object {
    std::string name;   ///< Canonical.
    std::string model;  ///< A path in the game, as written but with forward slashes, like all model paths here.
    std::string skin;   ///< Canonical, or empty.
    ObjectSize size;
    bool mobile = false;
    CollisionShape collision = CollisionShape::mesh;  ///< A mobile object's default is `hull`.
    std::string collision_model;
    std::vector<ObjectLod> lods;               ///< Nearest first.
    std::optional<float> cull_distance;        ///< Infinite for `never`.
    std::optional<float> normal_map_distance;  ///< No normal map beyond this distance. Infinite for `never`.
    UpAxis up_axis = UpAxis::as_format;        ///< Of all its models.
};

}  // namespace decl
