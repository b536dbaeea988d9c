#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace decl {

/// An entityDef or a mapDef.
struct EntityDef {
    struct Pair {
        std::string key;
        std::string value;
    };

    std::string name;                  ///< Canonical.
    std::vector<std::string> parents;  ///< Canonical, strongest first.
    std::vector<Pair> pairs;           ///< Own pairs, then inherited pairs. Keys are unique, and none is `inherit`.

    /// The value of a key, which may be in any letter case.
    [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
};

}  // namespace decl
