#pragma once

#include <vector>

#include "diagnose/holes.hpp"
#include "diagnose/trail.hpp"

namespace bspc {

/// What a leak can be blamed on.
struct LeakScene {
    const formats::Map& map;
    const Sources& sources;
    const Brushes& brushes;
    const Materials& materials;
};

/// Reports each leak, then whatever lies in its hole that a builder may have expected to seal, or else the brushes
/// round it.
std::vector<Trail> report_leaks(const Leaks& leaks, const LeakScene& scene, decl::Severity severity, Faults& faults);

/// `seeds` are all in solid, if there are any.
void report_no_entity(std::span<const Seed> seeds, decl::Severity severity, Faults& faults);

}  // namespace bspc
