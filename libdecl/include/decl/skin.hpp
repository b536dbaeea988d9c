#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace decl {

struct Skin {
    /// Both names are canonical; `from` may be `*`.
    struct Remap {
        std::string from;
        std::string to;
    };

    std::string name;  ///< Canonical.
    std::vector<Remap> remaps;
    std::vector<std::string> models;  ///< A hint for editors.

    /// The canonical name of the material to draw in place of `material`: the first remap that matches decides.
    /// The engines do not apply a skin to a material that is not drawn.
    [[nodiscard]] std::string apply(std::string_view material) const;
};

}  // namespace decl
