#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decl/diagnostics.hpp"
#include "decl/library.hpp"
#include "formats/map.hpp"

namespace bspc {

struct CompileOptions {
    bool emit_bmap = true;
    bool emit_proc = false;
    /// Compress the sections of the .bmap.
    bool compress = false;
    /// Add a translucent surface on each side of each areaportal.
    bool debug_portals = false;
    /// 0 for one per core. The output does not depend on it.
    unsigned threads = 0;
    /// Called as each stage starts, never by two threads at once.
    std::function<void(std::string_view stage)> on_stage;
};

struct StageReport {
    std::string name;
    double seconds = 0;
    std::vector<std::pair<std::string, std::uint64_t>> counts;
};

struct CompileResult {
    /// Otherwise the diagnostics hold an error, and there is no .bmap or .proc.
    bool succeeded = false;
    /// The bytes of each file, or nothing. There is a pointfile only where the map leaks.
    std::string bmap;
    std::string proc;
    std::string pointfile;

    std::uint64_t areas = 0;
    std::uint64_t portals = 0;
    /// Those of the world and of the brush entities.
    std::uint64_t triangles = 0;
    std::vector<StageReport> stages;
};

/// Compiles the map in the library's dialect. Touches no files.
CompileResult compile(const formats::Map& map, const decl::Library& library, const CompileOptions& options,
                      decl::Diagnostics& diagnostics);

}  // namespace bspc
