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
        max_height,  ///< The same, but never enlarged.
    };

    Kind kind = Kind::as_modelled;
    /// The ends of the range, which are equal if there is none. Only a box has three different numbers.
    std::array<float, 3> from{1, 1, 1};
    std::array<float, 3> to{1, 1, 1};

    /// The factor along each axis, for a model with these extents and an instance that drew this number from 0 to 1.
    /// A length asked of an axis on which the model is flat gives 1.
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

struct ObjectLod {
    float distance = 0;  ///< It is drawn from here outward.
    std::string model;   ///< Empty if it is to be made from Object::model,
    float fraction = 1;  ///< with this share of the triangles.

    bool operator==(const ObjectLod&) const = default;
};

struct Object {
    std::string name;   ///< Canonical.
    std::string model;  ///< A path in the game, as written but for forward slashes. So are the other models.
    std::string skin;   ///< Canonical, or empty.
    ObjectSize size;
    bool mobile = false;
    CollisionShape collision = CollisionShape::mesh;  ///< Unless one is named, a mobile object has a hull.
    std::string collision_model;
    std::vector<ObjectLod> lods;               ///< Nearest first.
    std::optional<float> cull_distance;        ///< Infinite for `never`.
    std::optional<float> normal_map_distance;  ///< Beyond it the normal map is dropped. Infinite for `never`.
};

}  // namespace decl
