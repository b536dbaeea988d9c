#pragma once

#include <vector>

#include "areas/seal.hpp"

namespace bspc {

/// A leaf can run from a room, through a hole in its wall, far into the void, so that no leaf portal lies in the hole.
/// This divides such leaves, among the marked nodes, at the faces of the walls that they pass. Returns whether it
/// divided any.
bool divide_at_necks(Seal& seal, const std::vector<bool>& marked);

}  // namespace bspc
