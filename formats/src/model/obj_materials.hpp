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

/// Finds the game's material for a `usemtl` name. That is the name itself, except that q3map2 looks up a name such as
/// `Material.001` in the .mtl file and takes the path of its diffuse image.
class Materials {
public:
    explicit Materials(const ModelReading& reading) : reading_(reading) {}

    /// From a `mtllib` line. Without one, the .mtl file is named as the model is.
    void name_library(std::string_view name) { library_ = name; }

    std::string material_for(std::string_view name);

private:
    void read_library();

    const ModelReading& reading_;
    std::string library_;
    /// The material for each `newmtl` name that has an image. The file is read once, when it is first needed.
    std::optional<std::map<std::string, std::string, std::less<>>> images_;
};

}  // namespace formats::obj
