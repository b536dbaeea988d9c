#pragma once

#include <cmath>
#include <span>

#include "bspc/compile.hpp"
#include "project/json.hpp"

namespace bspc {

/// To a tenth of a unit.
inline std::array<double, 3> rounded_position(const BusyChunk& chunk) {
    std::array<double, 3> position = chunk.position;
    for (double& value : position) {
        value = std::round(value * 10) / 10 + 0.0;
    }
    return position;
}

inline Json to_json(std::span<const BusyChunk> chunks) {
    Json list = Json::array();
    for (const BusyChunk& chunk : chunks) {
        list.push_back({{"chunk", chunk.chunk},
                        {"area", chunk.area},
                        {"position", rounded_position(chunk)},
                        {"visible_triangles", chunk.visible_triangles}});
    }
    return list;
}

}  // namespace bspc
