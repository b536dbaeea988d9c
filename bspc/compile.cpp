#include "bspc/compile.hpp"

#include <algorithm>

#include "level.hpp"
#include "output/to_bmap.hpp"
#include "output/to_proc.hpp"
#include "parallel.hpp"

namespace bspc {
namespace {

CompileResult run_stages(const formats::Map& map, const decl::Library& library, const CompileOptions& options,
                         decl::Diagnostics& diagnostics, StageLog& log) {
    Level level = build_level(map, library, options, diagnostics, log);
    if (!level.world) {
        return {.pointfile = to_pointfile(level.leak_path)};
    }
    CompileResult result{.succeeded = true,
                         .areas = static_cast<std::uint64_t>(level.world->tree.area_count),
                         .portals = level.world->portals.size(),
                         .triangles = count_triangles(level.world->surfaces)};
    for (const BrushModel& model : level.models) {
        result.triangles += count_triangles(model.surfaces);
    }
    if (options.emit_proc) {
        log.start("proc");
        result.proc = to_proc(level);
        log.count("bytes", result.proc.size());
    }
    if (options.emit_bmap) {
        Faults faults(map, diagnostics);
        const Partition partition = partition_world(level, map, options, faults, log);
        log.start("bmap");
        const bmap::Map compiled = to_bmap(level, partition, map, library.tables(), faults);
        result.chunks = compiled.chunks.size();
        result.instances = compiled.instances.size();
        result.busiest_chunks = busiest_chunks(compiled);
        result.bmap = bmap::write(compiled, options.compress ? bmap::Compression::zlib : bmap::Compression::none);
        log.count("bytes", result.bmap.size());
    }
    return result;
}

}  // namespace

std::vector<BusyChunk> busiest_chunks(const bmap::Map& map) {
    constexpr std::size_t kMost = 5;
    std::vector<BusyChunk> chunks;
    chunks.reserve(map.chunks.size());
    for (const bmap::Chunk& chunk : map.chunks) {
        chunks.push_back({static_cast<std::uint32_t>(chunks.size()), chunk.area, chunk.point, chunk.visible_triangles});
    }
    std::ranges::stable_sort(chunks, std::greater{}, &BusyChunk::visible_triangles);
    chunks.resize(std::min(chunks.size(), kMost));
    return chunks;
}

CompileResult compile(const formats::Map& map, const decl::Library& library, const CompileOptions& options,
                      decl::Diagnostics& diagnostics) {
    CompileResult result;
    StageLog log(options.on_stage);
    with_threads(options.threads, [&] { result = run_stages(map, library, options, diagnostics, log); });
    result.stages = log.finish();
    return result;
}

}  // namespace bspc
