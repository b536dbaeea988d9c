#pragma once

#include <memory>
#include <span>
#include <vector>

#include "loader/world.hpp"
#include "vectors.hpp"

namespace loader {

/// The instances as they now stand: those of the map, and what the game has done since.
class Pools {
public:
    /// All that it takes to reject an instance.
    struct Item {
        /// Of the sphere round its bounds, from the pool's origin.
        bmap::Vector centre{};
        float radius = 0;
        float cull_distance = 0;
        std::uint32_t slot = 0;
        std::span<const std::uint32_t> chunks;
    };

    /// Its bounds, distance and chunks cover every item that it has ever held.
    struct Pool {
        Point origin{};
        Point low{};
        Point high{};
        double cull_distance = -1;
        std::vector<std::uint32_t> chunks;
        std::vector<Item> items;
    };

    /// What an instance holds for itself once the game has added or moved it.
    struct Own {
        bmap::Vector scale{};
        bmap::Parameters parameters{};
        std::vector<std::uint32_t> chunks;
    };

    struct Slot {
        /// With its scale.
        bmap::Placement placement;
        std::uint32_t object = 0;
        /// Null in a free slot.
        const bmap::Parameters* parameters = nullptr;
        std::unique_ptr<Own> own;
        std::uint32_t pool = 0;
        std::uint32_t item = 0;
        /// How often it has been freed.
        std::uint32_t generation = 0;
        /// Its place in loose(), if it is there.
        std::uint32_t loose = 0;
    };

    /// The map's arrays must stay where they are.
    explicit Pools(const bmap::Map& map);

    [[nodiscard]] std::span<const Pool> pools() const { return pools_; }
    [[nodiscard]] std::span<const Slot> slots() const { return slots_; }
    /// The slots that the texture table knows nothing of: those that are mobile, or have been added or moved.
    [[nodiscard]] std::span<const std::uint32_t> loose() const { return loose_; }
    [[nodiscard]] InstanceId id_of(std::uint32_t slot) const { return {slot, slots_[slot].generation}; }
    /// Throws std::out_of_range unless the instance exists.
    [[nodiscard]] const Slot& slot_of(InstanceId id) const;

    InstanceId add(const bmap::Map& map, std::uint32_t object, const bmap::Placement& placement,
                   const bmap::Parameters& parameters);
    void move(const bmap::Map& map, InstanceId id, const bmap::Placement& placement);
    void remove(InstanceId id);

private:
    void place(const bmap::Map& map, std::uint32_t index, const bmap::Placement& placement);
    void insert(const bmap::Map& map, std::uint32_t index, std::span<const std::uint32_t> chunks);
    void take_out(const Slot& slot);
    [[nodiscard]] bool is_loose(const Slot& slot) const { return slot.own || slot.pool + 1 == pools_.size(); }

    std::vector<Pool> pools_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    std::vector<std::uint32_t> loose_;
};

}  // namespace loader
