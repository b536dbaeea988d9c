#pragma once

#include "formats/aas.hpp"
#include "geometry/vector.hpp"

namespace bspc {

/// About an AI's origin.
inline Box box_of_size(const formats::AasSettings& settings) {
    return {to_vector(settings.mins), to_vector(settings.maxs)};
}

}  // namespace bspc
