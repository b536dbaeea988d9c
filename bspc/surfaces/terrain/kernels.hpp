#pragma once

// Terrain's noise and the quadtree's flags, on an OpenCL device. Each gives the same bytes as its twin for the CPU.

#include "surfaces/terrain/opencl.hpp"
#include "surfaces/terrain/quadtree.hpp"

namespace bspc {

/// Its functions throw opencl::Error.
class TerrainKernels {
public:
    /// Opens the device when it is first called, and keeps it until the program ends, since that is slow.
    static const TerrainKernels& shared();

    [[nodiscard]] const std::string& device_name() const { return program_.device_name(); }

    /// Fills in the field's heights from the terrain's pattern, which must be noise.
    void add_noise(const PlacedTerrain& terrain, HeightField& field) const;

    /// Adds to the flags, of a grid from (0, 0) to `last`, as PointFlags does.
    void add_flags(const HeightField& field, const LevelErrors& errors, const GridIndex& last,
                   std::span<std::uint8_t> flags) const;

private:
    TerrainKernels();

    opencl::Program program_;
};

}  // namespace bspc
