#include "bspc/compile.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "bspc/cache.hpp"
#include "bspc/ledger.hpp"
#include "decl/rules.hpp"
#include "pipeline/pipeline.hpp"
#include "write/overview.hpp"
#include "write/to_gltf.hpp"
#include "write/to_proc.hpp"

namespace bspc {
namespace {

/// Counts the entries that each stage found in the cache, and those that it had to make.
class CacheUse {
public:
    explicit CacheUse(const Cache* cache) : cache_(cache) {}

    /// To be called as each stage starts.
    void mark() {
        if (cache_ != nullptr) {
            marks_.emplace_back(cache_->hits(), cache_->misses());
        }
    }

    void add_to(std::span<StageReport> stages) {
        mark();
        for (std::size_t i = 0; i + 1 < marks_.size(); ++i) {
            if (marks_[i] != marks_[i + 1]) {
                stages[i].counts.emplace_back("cache_hits", marks_[i + 1].first - marks_[i].first);
                stages[i].counts.emplace_back("cache_misses", marks_[i + 1].second - marks_[i].second);
            }
        }
    }

private:
    const Cache* cache_;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> marks_;
};

/// What there is to show even where the map does not compile.
CompileResult write_plan(const Plan& plan, Context& context) {
    CompileResult result;
    for (const Trail& trail : plan.trails) {
        result.pointfiles.push_back(
            {kPointfileKinds[static_cast<std::size_t>(trail.kind)], to_pointfile(trail.points), trail.diagnostic});
    }
    if (plan.leaks) {
        result.pointfile = result.pointfiles.front().text;
    }
    if (context.options.emit_overview) {
        context.log.start("overview");
        result.overview = formats::write_png(draw_overview(plan));
    }
    return result;
}

CompileResult write_outputs(FailedLevel&& failed, Context& context) {
    return write_plan(failed.plan, context);
}

CompileResult write_outputs(CompiledLevel&& compiled, Context& context) {
    const auto& [library, options, faults, log] = context;
    const Level& level = compiled.level;
    CompileResult result = write_plan(compiled.plan, context);
    result.succeeded = true;
    result.areas = static_cast<std::uint64_t>(level.world.tree.area_count);
    result.portals = level.world.portals.size();
    result.triangles = count_triangles(level.world.surfaces);
    for (const BrushModel& model : level.models) {
        result.triangles += count_triangles(model.surfaces);
    }
    if (options.emit_proc) {
        log.start("proc");
        result.proc = to_proc(level);
        log.count("bytes", result.proc.size());
    }
    if (!compiled.map) {
        return result;
    }
    bmap::Map& map = *compiled.map;
    result.chunks = map.chunks.size();
    result.instances = map.instances.size();
    result.busiest_chunks = busiest_chunks(map);
    if (options.emit_gltf) {
        log.start("gltf");
        result.gltf = to_gltf(map, gltf_materials_of(map, level.source.materials, options.files, library.dialect()));
        log.count("bytes", result.gltf.size());
    }
    if (options.emit_bmap) {
        log.start("pack");
        const auto compression = options.compress ? bmap::Compression::zlib : bmap::Compression::none;
        if (options.ledger != nullptr) {
            const bmap::Provenance provenance = options.ledger->provenance_of(map, compiled.texture_sources);
            result.bmap = bmap::write(std::move(map), compression, provenance);
        } else {
            result.bmap = bmap::write(map, compression);
        }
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
    CacheUse cache_use(options.cache);
    StageLog log([&](std::string_view stage) {
        cache_use.mark();
        if (options.on_stage) {
            options.on_stage(stage);
        }
    });
    std::optional<Input> input;
    try {
        check_limits(map);
        input = read_input(map, options.map_name, library, options.files, diagnostics);
        if (input) {
            Context context{library, options, Faults(input->map(), diagnostics), log};
            const auto write = [&](auto&& outcome) {
                return write_outputs(std::forward<decltype(outcome)>(outcome), context);
            };
            with_threads(options.threads, [&] { result = std::visit(write, run_pipeline(*input, context)); });
        }
    } catch (const BeyondLimit& excess) {
        if (excess.primitive) {
            // Finding a brush's middle would take the time that the limit is there to save.
            decl::Diagnostic& fault =
                diagnostics.add(decl::rules::kBeyondLimit, map.source, excess.primitive->span, excess.what());
            fault.entity = excess.entity;
            fault.primitive = excess.primitive->primitive;
        } else {
            Faults(input ? input->map() : map, diagnostics)
                .report(decl::rules::kBeyondLimit, excess.entity, "classname", excess.what());
        }
    }
    result.stages = log.finish();
    cache_use.add_to(result.stages);
    return result;
}

}  // namespace bspc
