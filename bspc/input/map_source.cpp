#include "input/map_source.hpp"

#include "input/load_clips.hpp"

namespace bspc {

std::optional<MapSource> read_source(const Input& input, Context& context) {
    auto& [library, options, faults, log] = context;
    log.start("objects");
    MapSource source{&input, gather_sources(input, library.dialect(), faults)};
    Scene& scene = source.scene;
    const bool wants_everything = options.emit_bmap || options.emit_gltf;
    // Roads go round objects, and the ground must be the same in every output.
    const bool needs_objects = wants_everything || asks_for_roads(input.map(), source.models.entities);
    scene = place_objects(input.map(), source.models, library,
                          needs_objects ? ObjectChoice::everything : ObjectChoice::only_inlined, faults.sink());
    auto landscape =
        read_landscape(input.map(), source.models, library, options.files, wants_everything, scene, faults);
    std::optional<Agents> agents = read_agents(input.map(), options.agents, library, faults);
    auto plans =
        landscape ? read_settlement_plans(input.map(), source.models, *landscape, library, options.files, scene, faults)
                  : std::nullopt;
    if (!landscape || !agents || !plans) {
        return std::nullopt;
    }
    source.settlement_plans = std::move(*plans);
    source.landscape = std::move(*landscape);
    source.agents = std::move(*agents);
    // A check writes nothing, and reports what a compile to a .proc does.
    const InlinedBox inlined_box = options.emit_proc || !wants_everything ? InlinedBox::refused : InlinedBox::allowed;
    load_models(scene, library, options.files, options.cache, inlined_box, faults);
    load_clips(scene, context);
    log.count("objects", scene.objects.size());
    log.count("placed", scene.placed.size());
    log.count("models", scene.models.size());

    log.start("materials");
    source.materials = resolve_materials(input, scene.materials, library, options.files, options.debug_portals, faults);
    decide_contents(source.models, input, source.materials, library.dialect());
    source.seeds = find_seeds(input, source.models.entities, source.materials, faults);
    report_duplicate_names(input, source.models.entities, faults);
    log.count("materials", source.materials.list.size());
    return source;
}

}  // namespace bspc
