#pragma once

#include "navigation/aas/links.hpp"

namespace bspc::aas {

/// The file's records, but for its clusters. Each living region becomes an area.
formats::Aas to_records(const Regions& regions, const Layout& layout, std::span<const Link> links,
                        const formats::AasSettings& settings);

}  // namespace bspc::aas
