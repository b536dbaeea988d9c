#include "bspc/compile.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "bspc/cache.hpp"
#include "bspc/ledger.hpp"
#include "decl/rules.hpp"
#include "input/quake/wads.hpp"
#include "pipeline/dry_run.hpp"
#include "pipeline/pipeline.hpp"
#include "surfaces/terrain/opencl.hpp"
#include "surfaces/terrain/unblended.hpp"
#include "write/overview.hpp"
#include "write/to_cm.hpp"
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
CompileResult write_plan(const Plan& plan, const Relief& relief, Context& context) {
    CompileResult result;
    for (const Trail& trail : plan.trails) {
        result.pointfiles.push_back(
            {kPointfileKinds[static_cast<std::size_t>(trail.kind)], to_pointfile(trail.points), trail.diagnostic});
    }
    if (const auto leak = std::ranges::find(result.pointfiles, kPointfileKinds.front(), &Pointfile::kind);
        leak != result.pointfiles.end()) {
        result.pointfile = leak->text;
    }
    if (context.options.emit_overview) {
        context.log.start("overview");
        result.overview = formats::write_png(draw_overview(plan, relief));
    }
    return result;
}

CompileResult write_outputs(FailedLevel&& failed, Context& context) {
    return write_plan(failed.plan, {}, context);
}

void write_engine_files(const Level& level, const EngineParts& engine, Context& context, CompileResult& result) {
    const auto& [library, options, faults, log] = context;
    const auto write_proc = [&] { result.proc = options.emit_proc ? to_proc(level, engine.shadows) : ""; };
    const auto write_others = [&] {
        const std::uint32_t checksum = formats::engine_checksum(*level.source.input->written, library.dialect().id);
        const auto write_aas = [&](const BuiltAas& built) {
            const auto& [size, file, leaks] = built;
            return AasFile{size.settings.extension,
                           file.areas.empty() ? "" : to_aas_text(file, size.settings, checksum)};
        };
        in_parallel([&] { result.cm = options.emit_cm ? to_cm(engine.collision_models, checksum) : ""; },
                    [&] { result.aas = map_parallel(engine.aas, write_aas); });
    };
    if (options.emit_cm || options.emit_aas) {
        log.start(options.emit_proc ? "proc" : "engine_files");
        in_parallel(write_proc, write_others);
    } else if (options.emit_proc) {
        log.start("proc");
        write_proc();
    }
    if (options.emit_proc) {
        log.count("bytes", result.proc.size());
    }
}

CompileResult write_outputs(CompiledLevel&& compiled, Context& context) {
    const auto& [library, options, faults, log] = context;
    const Level& level = compiled.level;
    CompileResult result = write_plan(compiled.plan, {&level.world.grounds, &compiled.settlement}, context);
    result.succeeded = true;
    result.areas = static_cast<std::uint64_t>(level.world.tree.area_count);
    result.portals = level.world.portals.size();
    result.triangles = count_triangles(level.world.surfaces);
    for (const BrushModel& model : level.models) {
        result.triangles += count_triangles(model.surfaces);
    }
    write_engine_files(level, compiled.engine, context, result);
    if (!compiled.map) {
        return result;
    }
    bmap::Map& map = *compiled.map;
    result.lacks_light = compiled.lacks_light;
    result.chunks = map.chunks.size();
    result.instances = map.instances.size();
    result.busiest_chunks = busiest_chunks(map);
    if (options.emit_gltf) {
        log.start("gltf");
        const auto unblended = map.terrains.empty() ? std::nullopt : std::optional(with_unblended_ground(map, level));
        const bmap::Map& shown = unblended ? *unblended : map;
        result.gltf = to_gltf(shown, level.source,
                              gltf_materials_of(shown, level.source.materials, options.files, library.dialect()),
                              punctual_lights_of(shown, level.source));
        log.count("bytes", result.gltf.size());
    }
    if (options.emit_bmap) {
        log.start("pack");
        const auto compression = options.compress ? bmap::Compression::zlib : bmap::Compression::none;
        if (options.ledger != nullptr) {
            bmap::Provenance provenance = options.ledger->provenance_of(map, compiled.texture_sources);
            provenance.lacks_light = compiled.lacks_light;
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

namespace {

CompileResult pursue(Goal goal, const formats::Map& map, const decl::Library& library, const CompileOptions& options,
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
        const auto files = open_wads(map, options.map_name, library, options.files, diagnostics);
        CompileOptions with_wads = options;
        with_wads.files = files ? &*files : options.files;
        input = read_input(map, options.map_name, library, with_wads.files, diagnostics);
        if (input && !input->map().included.empty()) {
            check_limits(input->map());
        }
        if (input) {
            Context context{library, with_wads, Faults(input->map(), diagnostics), log};
            const auto write = [&](auto&& outcome) {
                return write_outputs(std::forward<decltype(outcome)>(outcome), context);
            };
            with_threads(options.threads, [&] { result = std::visit(write, run_pipeline(*input, context, goal)); });
        }
    } catch (const BeyondLimit& excess) {
        if (excess.primitive) {
            // Finding a brush's middle would take the time that the limit is there to save.
            const auto [source, span] = (input ? input->map() : map).place_of(excess.primitive->span);
            decl::Diagnostic& fault = diagnostics.add(decl::rules::kBeyondLimit, source, span, excess.what());
            fault.entity = excess.entity;
            fault.primitive = excess.primitive->primitive;
        } else {
            Faults(input ? input->map() : map, diagnostics)
                .report(decl::rules::kBeyondLimit, excess.entity, "classname", excess.what());
        }
    } catch (const opencl::Error& error) {
        diagnostics.add(rules::kNoOpenCl, "",
                        std::string(error.what()) + ", or leave out --opencl: the CPU gives the same result");
    }
    result.stages = log.finish();
    cache_use.add_to(result.stages);
    return result;
}

}  // namespace

CompileResult compile(const formats::Map& map, const decl::Library& library, const CompileOptions& options,
                      decl::Diagnostics& diagnostics) {
    return pursue(Goal::level, map, library, options, diagnostics);
}

void dry_run(const formats::Map& map, const decl::Library& library, const CompileOptions& options,
             decl::Diagnostics& diagnostics) {
    pursue(Goal::faults, map, library, options, diagnostics);
}

}  // namespace bspc
