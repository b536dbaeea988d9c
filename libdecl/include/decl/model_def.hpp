#pragma once

// A `model` declaration: a skinned mesh and its animations. Paths are as written, but with forward slashes.

#include <array>
#include <string>
#include <vector>

namespace decl {

struct ModelAnimation {
    std::string name;  ///< As written.
    /// Of several that the engine may mix, the first, which is the one that it plays until a script says otherwise.
    std::string file;
    /// ModelDef::mesh where the animation was declared. The engines check its joints against that mesh alone.
    std::string mesh;

    bool operator==(const ModelAnimation&) const = default;
};

struct ModelDef {
    std::string name;  ///< Canonical.
    std::string mesh;  ///< Empty for a model that is broken or undeclared.
    std::string skin;  ///< Canonical, or empty.
    std::array<float, 3> offset{};
    /// The inherited ones first. One that replaces another takes its place.
    std::vector<ModelAnimation> animations;
};

/// The name without the digits at its end. To the engines, `walk1` and `walk2` are both `walk`.
inline std::string_view animation_alias(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

}  // namespace decl
