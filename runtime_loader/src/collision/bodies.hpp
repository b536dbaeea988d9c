#pragma once

#include <span>
#include <vector>

#include "box_tree.hpp"
#include "sweep.hpp"

namespace loader {

/// A map's bodies, each with a tree of its volumes and triangles in its own space.
class Bodies {
public:
    /// The arrays must stay where they are.
    explicit Bodies(const bmap::Collision& collision);

    [[nodiscard]] const BoxTree& tree_of(std::uint32_t body) const { return trees_[body]; }

    /// Replaces the contact, and returns true, if the body has an earlier one.
    bool sweep(std::uint32_t body, const Sweep& sweep, const Frame& frame, Contents mask, Contact& contact) const;

    /// The contents, within the mask, of the parts that a sweep which does not move overlaps.
    [[nodiscard]] Contents overlap(std::uint32_t body, const Sweep& sweep, const Frame& frame, Contents mask) const;

private:
    /// A part is a volume's index, or a triangle's plus the number of volumes.
    bool sweep_part(std::uint32_t part, const Sweep& sweep, const Frame& frame, Contact& contact) const;

    std::span<const bmap::Volume> volumes_;
    std::span<const bmap::CollisionTriangle> triangles_;
    VolumeArrays arrays_;
    std::vector<BoxTree> trees_;
};

}  // namespace loader
