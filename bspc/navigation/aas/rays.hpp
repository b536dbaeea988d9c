#pragma once

#include "geometry/ray.hpp"
#include "space/area_tree.hpp"

namespace bspc::aas {

/// Calls `visit(id, from, to)` for each stretch of the line, in order, until it returns false. There is no id in solid.
/// Returns whether it got to the end.
template <class Visit>
bool follow_line(const CompactTree<AreaId>& tree, const Vec3& start, const Vec3& end, const Visit& visit) {
    const auto node_at = [&](AreaTree::Link link) -> const AreaTree::Node& { return tree.nodes[link]; };
    return cast_ray({start, end - start}, tree.root, node_at, [&](AreaTree::Link leaf, double from, double to) {
        return visit(AreaTree::id_in(leaf), from, to);
    });
}

inline bool is_open_between(const CompactTree<AreaId>& tree, const Vec3& start, const Vec3& end) {
    return follow_line(tree, start, end, [](std::optional<AreaId> id, double, double) { return id.has_value(); });
}

}  // namespace bspc::aas
