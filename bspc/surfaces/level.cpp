#include "surfaces/level.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/parallel.hpp"
#include "geometry/encoding.hpp"
#include "surfaces/carve.hpp"
#include "surfaces/deforms.hpp"
#include "surfaces/map_meshes.hpp"

namespace bspc {
namespace {

std::vector<Sheet> carve_model(const MapSource& source, const ModelSource& model, const Brushes& brushes,
                               const AreaTree& tree, const CompileOptions& options, Faults& faults) {
    std::vector<std::vector<Sheet>> sheets(3);
    in_parallel([&] { sheets[0] = cut_for_waves(brush_sheets(brushes, source.materials, tree), source.materials); },
                [&] {
                    if (options.draw_patches) {
                        sheets[1] = patch_sheets(model, source.materials, tree, faults);
                    }
                });
    if (model.is_world()) {
        sheets[2] = inline_sheets(source.scene, source.materials, tree);
    }
    sheets.push_back(map_mesh_sheets(model, source.materials, tree));
    return concatenate(std::move(sheets));
}

std::vector<Surface> cached_surfaces(Cache* cache, std::vector<Sheet> sheets) {
    return encoding::cached_result(cache, "surfaces", [&] { return to_surfaces(std::move(sheets)); }, sheets);
}

}  // namespace

std::vector<Sheet> carve_world(const MapSource& source, const Brushes& brushes, const AreaTree& tree,
                               Context& context) {
    std::vector<Sheet> sheets =
        carve_model(source, source.models.world, brushes, tree, context.options, context.faults);
    context.log.count("sheets", sheets.size());
    return sheets;
}

void check_patches(const MapSource& source, ExactTree exact, Context& context) {
    if (context.options.draw_patches) {
        patch_sheets(source.models.world, source.materials, one_area(std::move(exact)), context.faults);
    }
}

std::vector<Surface> triangulate_world(std::vector<Sheet> sheets, const Areas& areas, const MapSource& source,
                                       Context& context) {
    std::vector<Surface> surfaces = cached_surfaces(context.options.cache, std::move(sheets));
    if (const std::optional<MaterialId> material = source.materials.debug_portal) {
        // Surfaces of their own, so that they add no vertices to the level's.
        surfaces = merge_by_area(std::move(surfaces), to_surfaces(portal_sheets(areas.portals, *material)));
    }
    context.log.count("surfaces", surfaces.size());
    context.log.count("triangles", count_triangles(surfaces));
    return surfaces;
}

std::vector<Surface> merge_by_area(std::vector<Surface> first, std::vector<Surface> second) {
    std::ranges::move(second, std::back_inserter(first));
    std::ranges::stable_sort(first, {}, &Surface::area);
    return first;
}

std::vector<CarvedEntity> carve_entities(const MapSource& source, const Context& context) {
    return map_parallel(source.models.brush_entities, [&](const ModelSource& entity) {
        CarvedEntity carved{{entity.entity, entity.name}};
        Faults faults(source.map(), carved.diagnostics);
        Brushes& brushes = carved.model.brushes;
        brushes = build_brushes(entity, source.materials, context.library.dialect().coordinate_limit, faults);
        report_duplicate_brushes(brushes, entity.origin, faults);
        carved.sheets =
            carve_model(source, entity, brushes, one_area(build_exact_tree(brushes, {})), context.options, faults);
        // A door is triangulated sooner than its entry in the cache would be written.
        constexpr std::size_t kFewSheets = 64;
        if (context.options.cache == nullptr || carved.sheets.size() <= kFewSheets) {
            carved.model.surfaces = to_surfaces(std::exchange(carved.sheets, {}));
        }
        return carved;
    });
}

std::vector<BrushModel> triangulate_entities(std::vector<CarvedEntity> entities, Context& context) {
    std::vector<BrushModel> models = map_parallel(entities, [&](CarvedEntity& entity) {
        if (!entity.sheets.empty()) {
            entity.model.surfaces = cached_surfaces(context.options.cache, std::move(entity.sheets));
        }
        return std::move(entity.model);
    });
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < models.size(); ++i) {
        context.faults.sink().append(entities[i].diagnostics);
        triangles += count_triangles(models[i].surfaces);
    }
    context.log.count("models", models.size());
    context.log.count("triangles", triangles);
    return models;
}

std::size_t count_triangles(std::span<const Surface> surfaces) {
    std::size_t count = 0;
    for (const Surface& surface : surfaces) {
        count += surface.triangles.size();
    }
    return count;
}

}  // namespace bspc
