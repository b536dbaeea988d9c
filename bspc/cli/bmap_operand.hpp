#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "formats/bmap_provenance.hpp"

namespace bspc::cli {

struct BmapOperand {
    std::string path;
    std::size_t size = 0;
    std::uint32_t format_version = 0;
    bmap::Map map;
    std::optional<bmap::Provenance> provenance;
};

/// Reads the command's one operand, or reports why it is no compiled map.
std::optional<BmapOperand> read_bmap_operand(Invocation& invocation);

}  // namespace bspc::cli
