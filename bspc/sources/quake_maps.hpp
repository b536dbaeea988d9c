#pragma once

// The brushes that Quake's compilers do not draw as they are written.

#include <string>
#include <unordered_map>

#include "sources/input.hpp"

namespace bspc {

inline constexpr std::string_view kAreaportalMaterial = "textures/editor/visportal";

/// Finds a name in a map's list of materials, and adds it if it is not there.
class MaterialIndex {
public:
    explicit MaterialIndex(formats::Map& map);

    std::uint32_t of(std::string_view name);

private:
    std::vector<std::string>& names_;
    std::unordered_map<std::string, std::uint32_t> indices_;
};

/// Turns origin brushes into `origin` keys, and removes omitted brushes. Gives every face of a clip, a hint or a
/// `func_areaportal` the material of that kind.
void convert_special_brushes(formats::Map& map, const Conventions& conventions, const decl::Library& library,
                             Faults& faults);

}  // namespace bspc
