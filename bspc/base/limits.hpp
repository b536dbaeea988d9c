#pragma once

// What bounds the work that a map can ask for. docs/limits.md lists them for users.

#include <optional>
#include <stdexcept>
#include <string>

#include "formats/map.hpp"

namespace bspc {

/// Of one brush. Each side is cut by all the others.
constexpr std::size_t kMostSides = 1024;

/// Ends a compile. compile() reports it as an error at that place.
struct BeyondLimit : std::runtime_error {
    explicit BeyondLimit(const std::string& message, int at_entity = 0)
        : std::runtime_error(message), entity(at_entity) {}
    BeyondLimit(const std::string& message, const formats::MapPrimitive& at)
        : std::runtime_error(message), entity(at.entity), primitive(at) {}

    int entity;
    std::optional<formats::MapPrimitive> primitive;
};

}  // namespace bspc
