#pragma once

#include <span>

#include "tree/tree.hpp"

namespace bspc {

/// The part of a volume inside one node. Its faces are those not yet on a node plane.
struct Fragment : Volume {
    Box bounds;
};

/// One of the fragments' faces, unflipped, chosen to keep the tree small and shallow. The choice affects speed and
/// size only, never which points are solid. Each fragment has a face. Takes bounded time, by sampling.
PlaneId choose_splitter(const PlaneTable& planes, std::span<const Fragment> fragments);

}  // namespace bspc
