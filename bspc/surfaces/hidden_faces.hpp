#pragma once

// What brushes hide of each other's faces, beyond what the tree of the sealing brushes does.

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/axial_tree.hpp"
#include "space/area_tree.hpp"
#include "space/brushes.hpp"

namespace bspc {

/// Finds the faces that lie inside a detail brush, between two brushes of one kind, or under a flush face that wins.
/// Where a game's compiler would remove a face that can be seen, such as the wall behind a grate, the face stays.
class HiddenFaces {
public:
    /// All three must outlive this.
    HiddenFaces(const Brushes& brushes, const Materials& materials, const AreaTree& tree);

    /// What is left of the side's polygon. The brush must be one of the list's.
    [[nodiscard]] std::vector<Polygon> remains_of(const Brush& brush, const BrushSide& side, Polygon polygon) const;

private:
    /// From the weakest to the strongest, as ericw-tools ranks them.
    enum class Filling : std::uint8_t { nothing, mist, water, slime, lava, fence, wall, solid };

    struct Body {
        Filling filling = Filling::nothing;
        bool has_drawn_side = false;
        bool has_undrawn_side = false;
        bool has_clear_side = false;
        /// No eye outside it can see into it.
        bool is_closed = false;

        [[nodiscard]] bool is_liquid() const { return filling >= Filling::water && filling <= Filling::lava; }
    };

    /// A brush that reaches over some of a polygon.
    struct Overlap {
        const Brush* brush = nullptr;
        /// Its sides, but for one in the polygon's plane.
        std::vector<Plane> region;
    };

    [[nodiscard]] Body describe(const Brush& brush) const;
    [[nodiscard]] const Body& body_of(const Brush& brush) const { return bodies_[&brush - brushes_.list.data()]; }

    /// Throws BeyondLimit once the steps of all threads come to too many.
    void spend(std::size_t steps, const Brush& brush) const;

    /// Those of the other brushes over the polygon for which `is_wanted(brush, side)` holds, in the list's order. If
    /// one covers all of it, only that one.
    template <class IsWanted>
    std::vector<Overlap> overlaps_of(const Brush& brush, PlaneId plane, const Polygon& polygon,
                                     const IsWanted& is_wanted) const;

    /// The detail brushes that cover the brush's undrawn sides, or nothing if such a side is exposed.
    [[nodiscard]] std::optional<std::vector<std::size_t>> lids_of(const Brush& brush, const AreaTree& tree) const;
    void open_exposed_brushes(const AreaTree& tree);

    /// Whether the face is hidden where `other` is right before it. `touching` is the side that lies against it.
    [[nodiscard]] bool is_buried(const Brush& brush, const BrushSide& side, const Brush& other,
                                 const BrushSide* touching) const;
    /// Whether the face gives way where the two are flush.
    [[nodiscard]] bool gives_way(const Brush& brush, const BrushSide& side, const Brush& other,
                                 const BrushSide& flush) const;

    const Brushes& brushes_;
    const Materials& materials_;
    /// For each brush. Empty where all overlaps are kept.
    std::vector<Body> bodies_;
    AxialTree index_;
    mutable std::atomic<std::size_t> steps_ = 0;
};

}  // namespace bspc
