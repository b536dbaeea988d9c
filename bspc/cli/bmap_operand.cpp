#include "cli/bmap_operand.hpp"

#include "formats/files.hpp"
#include "project/rules.hpp"

namespace bspc::cli {

std::optional<BmapOperand> read_bmap_operand(Invocation& invocation) {
    if (invocation.line.operands.size() != 1) {
        throw UsageError("give one .bmap file");
    }
    const std::string& path = invocation.line.operands.front();
    const std::string bytes = formats::read_file(path);
    bmap::ReadResult file = bmap::read(bytes);
    if (!file.map) {
        invocation.workspace.report().add_fatal(kBadBmap, path, "cannot load this file: " + file.error);
        return std::nullopt;
    }
    return BmapOperand{path, bytes.size(), file.format_version, std::move(*file.map), bmap::read_provenance(bytes)};
}

}  // namespace bspc::cli
