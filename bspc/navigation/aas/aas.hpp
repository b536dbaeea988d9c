#pragma once

// The engine's own navigation: one file of convex areas and links for each size of AI. docs/aas.md has the method.

#include "input/aas_sizes.hpp"
#include "navigation/aas/shapes.hpp"
#include "space/world_space.hpp"

namespace bspc {

// What the engines can load.
inline constexpr int kDeepestAasTree = 128;
inline constexpr std::size_t kMostAasLinks = 256;

struct AasInput {
    std::vector<AasSize> sizes;
    std::vector<aas::Shape> brushes;
    /// Only where a size uses them.
    std::vector<aas::Shape> patches;
};

/// Has no size unless the options ask for the files.
AasInput read_aas_input(const MapSource& source, const Brushes& world, Context& context);

struct BuiltAas {
    AasSize size;
    /// It has no areas where the size is not used, where no one of that size is in open space, and where it leaks.
    formats::Aas file;
    std::vector<Leak> leaks;
};

/// May run beside other stages, since it leaves its faults for check_aas() to report.
std::vector<BuiltAas> build_aas(AasInput input, const CompileOptions& options);

/// Reports the leaks, the limits that are passed, and the AIs that cannot stand or walk where the map asks them to.
/// Adds their trails and the floors to the plan. Returns whether the level can be played.
bool check_aas(std::span<const BuiltAas> built, const MapSource& source, const Brushes& world, Plan& plan,
               Context& context);

}  // namespace bspc
