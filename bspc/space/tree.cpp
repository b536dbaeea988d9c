#include "space/tree.hpp"

namespace bspc {

std::vector<NodeIndex> Tree::open_leaves() const {
    std::vector<NodeIndex> leaves;
    for (NodeIndex index = 0; index < nodes.size(); ++index) {
        if (nodes[index].is_leaf() && nodes[index].contents != kSolid) {
            leaves.push_back(index);
        }
    }
    return leaves;
}

NodeIndex Tree::leaf_at(const PlaneTable& planes, const Vec3& point) const {
    NodeIndex index = 0;
    while (!nodes[index].is_leaf()) {
        const Node& node = nodes[index];
        index = planes[node.plane].distance(point) > 0 ? node.front : node.back();
    }
    return index;
}

void Tree::graft(NodeIndex leaf, Tree subtree) {
    const auto offset = static_cast<NodeIndex>(nodes.size() - 1);
    const NodeIndex parent = nodes[leaf].parent;
    for (Node& node : subtree.nodes) {
        node.front += node.is_leaf() ? 0 : offset;
        node.parent = node.parent == 0 ? leaf : node.parent + offset;
    }
    nodes[leaf] = std::move(subtree.nodes.front());
    nodes[leaf].parent = parent;
    nodes.insert(nodes.end(), std::make_move_iterator(subtree.nodes.begin() + 1),
                 std::make_move_iterator(subtree.nodes.end()));
}

}  // namespace bspc
