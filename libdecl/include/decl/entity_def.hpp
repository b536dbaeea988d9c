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
    std::vector<Pair> pairs;           ///< Its own, then the inherited ones. No key is there twice, and no `inherit`.

    /// Keys ignore letter case.
    [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
};

}  // namespace decl
