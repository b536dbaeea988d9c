#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "model/readers.hpp"

namespace formats::obj {

inline constexpr std::string_view kSpace = " \t\v\f";

inline std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

/// Removes the text up to the first of these separators, and that separator.
inline std::string_view take_until(std::string_view& text, std::string_view separators) {
    const std::string_view taken = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

/// What the words before the path of an image say.
struct MapOptions {
    std::array<float, 3> scale{1, 1, 1};
    std::array<float, 3> offset{};
    bool is_clamped = false;
};

/// Finds the material for a `usemtl` name. That is the game's of that name, or else the one in the .mtl file, of which
/// q3map2 takes the path of the diffuse image for the name.
class Materials {
public:
    explicit Materials(ModelReading& reading) : reading_(reading) {}

    /// From a `mtllib` line. Without one, the .mtl file is named as the model is.
    void name_library(std::string_view name) { library_ = name; }

    /// Returns a number from TriangleList::material().
    std::uint32_t material_for(std::string_view name);

    /// Applies the scale and offset of the diffuse image, if the triangle has one of the model's own materials.
    void map_texture(ModelTriangle& triangle) const;

private:
    struct Entry {
        ModelMaterial material;
        /// q3map2's name for it. Empty if it has no diffuse image.
        std::string shader;
        MapOptions diffuse;
    };

    std::uint32_t choose(std::string_view name);
    void read_library();
    void read_statement(std::string_view keyword, std::string_view rest, Entry& entry) const;

    ModelReading& reading_;
    std::string library_;
    /// By their `newmtl` names. The file is read once, when it is first needed.
    std::optional<std::map<std::string, Entry, std::less<>>> entries_;
    bool is_from_blender_ = false;
    std::map<std::string, std::uint32_t, std::less<>> chosen_;
    /// By the numbers of the model's own materials.
    std::map<std::uint32_t, MapOptions> diffuse_options_;
};

}  // namespace formats::obj
