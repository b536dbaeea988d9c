#include "input/map_source.hpp"

#include "input/load_clips.hpp"

namespace bspc {

std::optional<MapSource> read_source(const Input& input, Context& context) {
    auto& [library, options, faults, log] = context;
    log.start("objects");
    MapSource source{&input, gather_sources(input, library.dialect(), faults)};
    Scene& scene = source.scene;
    const bool wants_everything = options.emit_bmap || options.emit_gltf;
    scene = place_objects(input.map(), source.models, library,
                          wants_everything ? ObjectChoice::everything : ObjectChoice::only_inlined, faults.sink());
    auto landscape =
        read_landscape(input.map(), source.models, library, options.files, wants_everything, scene, faults);
    std::optional<Agents> agents = read_agents(input.map(), options.agents, library, faults);
    if (!landscape || !agents) {
        return std::nullopt;
    }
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
