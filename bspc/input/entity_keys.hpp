#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "decl/entity_def.hpp"
#include "formats/bmap.hpp"
#include "input/faults.hpp"

namespace bspc {

/// Reads one entity's values by type.
class EntityKeys {
public:
    /// With `faults`, a value that is not what its key needs is reported. Missing numbers are then 0, as in the
    /// engines. `defaults` give the value of a key that the entity lacks.
    EntityKeys(const formats::Map& map, int entity, Faults* faults = nullptr, const decl::EntityDef* defaults = nullptr)
        : source_(map.entities[entity]), entity_(entity), faults_(faults), defaults_(defaults) {}

    [[nodiscard]] bool has(std::string_view key) const { return source_.find(key) != nullptr || !text(key).empty(); }
    /// Empty where the key is missing.
    [[nodiscard]] std::string_view text(std::string_view key) const;
    [[nodiscard]] bool is_a(std::string_view classname) const;
    /// Whether the value is a number other than 0.
    [[nodiscard]] bool flag(std::string_view key) const;

    [[nodiscard]] std::optional<std::vector<double>> numbers(std::string_view key, std::size_t count) const;
    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    [[nodiscard]] std::optional<Vec3> vector(std::string_view key) const;

private:
    const formats::MapEntity& source_;
    int entity_;
    Faults* faults_;
    const decl::EntityDef* defaults_;
};

using Axes = std::array<bmap::Vector, 3>;

/// From the matrix where the entity has it, and otherwise from `angle`.
Axes axes_of(const EntityKeys& keys, std::string_view matrix_key);

/// The same for a model, which may also have `angles` and a `modelscale`.
Axes model_axes_of(const EntityKeys& keys, bool rotation_beats_scale);

/// `_color`, and then `shaderParm3` onward.
template <std::size_t N>
std::array<float, N> parameters_of(const EntityKeys& keys);

}  // namespace bspc
