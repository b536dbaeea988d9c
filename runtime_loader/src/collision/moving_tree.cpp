// Erin Catto, "Dynamic Bounding Volume Hierarchies" (2019), with rotations that keep the heights even.

#include "moving_tree.hpp"

#include <algorithm>
#include <utility>

namespace loader {

std::uint32_t MovingTree::insert(const FloatBox& box, std::uint32_t id) {
    const std::uint32_t leaf = add_node({.box = box, .id = id});
    if (root_ == kNone) {
        root_ = leaf;
        return leaf;
    }
    const auto growth = [&](std::uint32_t node) {
        return nodes_[node].box.with(box).area() - (nodes_[node].is_leaf() ? 0 : nodes_[node].box.area());
    };
    std::uint32_t sibling = root_;
    while (!nodes_[sibling].is_leaf()) {
        sibling = std::ranges::min(nodes_[sibling].children, {}, growth);
    }
    const std::uint32_t parent = add_node({.parent = nodes_[sibling].parent, .children = {sibling, leaf}});
    link_to(sibling) = parent;
    nodes_[sibling].parent = nodes_[leaf].parent = parent;
    refit_upward(parent);
    return leaf;
}

void MovingTree::remove(std::uint32_t leaf) {
    free_nodes_.push_back(leaf);
    if (leaf == root_) {
        root_ = kNone;
        return;
    }
    const std::uint32_t parent = nodes_[leaf].parent;
    const std::uint32_t sibling = sibling_of(leaf);
    link_to(parent) = sibling;
    nodes_[sibling].parent = nodes_[parent].parent;
    free_nodes_.push_back(parent);
    refit_upward(nodes_[sibling].parent);
}

std::uint32_t MovingTree::add_node(const Node& node) {
    if (free_nodes_.empty()) {
        nodes_.push_back(node);
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t index = free_nodes_.back();
    free_nodes_.pop_back();
    nodes_[index] = node;
    return index;
}

std::uint32_t& MovingTree::link_to(std::uint32_t node) {
    if (node == root_) {
        return root_;
    }
    auto& [first, second] = nodes_[nodes_[node].parent].children;
    return first == node ? first : second;
}

void MovingTree::fit(std::uint32_t node) {
    const Node& first = nodes_[nodes_[node].children[0]];
    const Node& second = nodes_[nodes_[node].children[1]];
    nodes_[node].box = first.box.with(second.box);
    nodes_[node].height = std::max(first.height, second.height) + 1;
}

/// Where one child is much the taller, its own taller child changes places with the shorter one.
void MovingTree::balance(std::uint32_t node) {
    const auto height_of = [&](std::uint32_t each) { return nodes_[each].height; };
    const std::uint32_t tall = std::ranges::max(nodes_[node].children, {}, height_of);
    const std::uint32_t low = sibling_of(tall);
    if (height_of(tall) > height_of(low) + 1) {
        const std::uint32_t raised = std::ranges::max(nodes_[tall].children, {}, height_of);
        std::swap(link_to(low), link_to(raised));
        std::swap(nodes_[low].parent, nodes_[raised].parent);
        fit(tall);
    }
}

void MovingTree::refit_upward(std::uint32_t node) {
    for (; node != kNone; node = nodes_[node].parent) {
        balance(node);
        fit(node);
    }
}

}  // namespace loader
