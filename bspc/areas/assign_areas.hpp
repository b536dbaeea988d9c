#pragma once

#include "areas/area_tree.hpp"
#include "areas/seal.hpp"

namespace bspc {

/// Carries the flooded seal's areas over to the world as it was drawn.
///
/// Each open leaf of the seal claims its own space and the kSkin round it that the growth took away. A leaf of the
/// exact tree goes to the area that claims it, and is divided if it runs through a hairline gap into another. Slivers
/// that nothing claims go to the area beside them, so that they leave no holes.
AreaTree assign_areas(ExactTree exact, const Seal& seal);

/// For a brush entity: all space outside its opaque brushes is area 0.
AreaTree one_area(ExactTree exact);

}  // namespace bspc
