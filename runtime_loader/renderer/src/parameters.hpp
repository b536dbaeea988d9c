#pragma once

// Which of parm0 to parm11 each material reads, and which of those differ among its instances. There is no GL in here.

#include <bitset>
#include <optional>
#include <vector>

#include "formats/bmap.hpp"

namespace renderer {

using ParameterSet = std::bitset<std::tuple_size_v<bmap::Parameters>>;

ParameterSet parameters_read_by(const bmap::Map& map, bmap::Program program);

/// Unlike floats, these can be sorted even if one is not a number.
using ParameterBits = std::array<std::uint32_t, std::tuple_size_v<bmap::Parameters>>;

/// Those that are not kept become 0.
ParameterBits bits_of(ParameterSet kept, bmap::Parameters parameters);

/// A parameter that is the same for all of a material's instances costs one evaluation on the CPU, where a stage that
/// it switches off is dropped. One that differs goes to the GPU if it can, and otherwise splits the draw.
class ParameterUse {
public:
    /// Starts with the map's own instances, so that what is in view does not decide how they are drawn.
    ParameterUse(const bmap::Map& map, bool is_of_a_quake_game);

    void note_instance(std::uint32_t material, const bmap::Parameters& parameters);

    [[nodiscard]] ParameterSet read_by(std::uint32_t material) const { return uses_[material].read; }
    [[nodiscard]] ParameterSet on_gpu(std::uint32_t material) const;
    /// Instances share a draw only if they agree in these.
    [[nodiscard]] ParameterSet splitting(std::uint32_t material) const;

private:
    struct Use {
        ParameterSet read;
        ParameterSet needed_on_cpu;
        ParameterSet differing;
        std::optional<bmap::Parameters> first;
    };

    std::vector<Use> uses_;
};

}  // namespace renderer
