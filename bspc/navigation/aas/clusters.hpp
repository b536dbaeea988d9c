#pragma once

#include "formats/aas.hpp"

namespace bspc::aas {

/// Fills in the clusters and portals of a file that has its areas and links. Of the areas in an areaportal, it keeps as
/// portals those that lie between two clusters.
void form_clusters(formats::Aas& aas);

}  // namespace bspc::aas
