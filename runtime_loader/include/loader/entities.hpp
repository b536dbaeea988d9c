#pragma once

// A map's entities, by class, name and target. Keys, classes and names ignore letter case.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/bmap.hpp"

namespace loader {

/// A small handle to one entity. It and its texts last as long as the map stays where it is.
class Entity {
public:
    /// An index into the map's entities.
    [[nodiscard]] std::uint32_t index() const { return index_; }
    /// Its number in the .map, its placement, its object and its instance.
    [[nodiscard]] const bmap::Entity& record() const { return map_->entities[index_]; }

    [[nodiscard]] std::string_view classname() const;
    /// Its `name`, or else its `targetname`. Empty if it has neither.
    [[nodiscard]] std::string_view name() const;

    // Each of these reads the entity's own value, or else its entityDef's, and gives nothing if neither has the key.

    [[nodiscard]] std::optional<std::string_view> text(std::string_view key) const;
    /// As in the engines, what follows the numbers is ignored. It gives nothing if the value starts with too few.
    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    [[nodiscard]] std::optional<bmap::Point> vector(std::string_view key) const;
    /// Whether the value is a number other than 0.
    [[nodiscard]] bool flag(std::string_view key) const { return number(key).value_or(0) != 0; }

    /// The values of its `target` and of `target0`, `target1` and so on, in the order of its keys.
    [[nodiscard]] std::vector<std::string_view> targets() const;

    bool operator==(const Entity&) const = default;

private:
    friend class Entities;

    Entity(const bmap::Map& map, std::uint32_t index) : map_(&map), index_(index) {}

    const bmap::Map* map_;
    std::uint32_t index_;
    bmap::Range class_keys_;
};

/// Every list is in the map's order. Any number of threads may use it at once.
class Entities {
public:
    /// The map must be one that was read, and must outlive this.
    explicit Entities(const bmap::Map& map);
    explicit Entities(const bmap::Map&&) = delete;

    /// By index, so the world is first.
    [[nodiscard]] std::span<const Entity> all() const { return all_; }
    [[nodiscard]] std::span<const Entity> of_class(std::string_view classname) const;

    /// Those whose `name` or `targetname` this is. In Quake's maps, several may share one.
    [[nodiscard]] std::span<const Entity> named(std::string_view name) const;
    /// The first of those.
    [[nodiscard]] std::optional<Entity> find(std::string_view name) const;
    /// By its number in the .map. Scenery that is only an instance has no entity.
    [[nodiscard]] std::optional<Entity> numbered(std::uint32_t number) const;

    /// Those that the entity's targets name.
    [[nodiscard]] std::vector<Entity> targets_of(const Entity& entity) const;
    /// Those that have this name among their targets.
    [[nodiscard]] std::span<const Entity> targeting(std::string_view name) const;

private:
    /// Entities in order of a text of theirs.
    class Index {
    public:
        using Row = std::pair<std::string_view, Entity>;

        Index() = default;
        explicit Index(std::vector<Row> rows);
        [[nodiscard]] std::span<const Entity> find(std::string_view text) const;

    private:
        std::vector<std::string_view> texts_;
        std::vector<Entity> entities_;
    };

    std::vector<Entity> all_;
    Index by_class_;
    Index by_name_;
    Index by_target_;
};

}  // namespace loader
