#include "collision/cm/collision_models.hpp"

#include <fmt/format.h>

#include <set>

#include "base/parallel.hpp"
#include "collision/cm/parts.hpp"
#include "decl/text.hpp"
#include "formats/model.hpp"
#include "input/entity_keys.hpp"

namespace bspc {
namespace {

using cm::LastSide;

struct EngineRules {
    std::size_t most_models;
    LastSide last_side;
};

EngineRules rules_of(const decl::Dialect& dialect) {
    return dialect.id == decl::DialectId::darkmod ? EngineRules{8192, LastSide::counts}
                                                  : EngineRules{2048, LastSide::is_ignored};
}

std::string name_of(const ModelSource& model, const formats::Map& map) {
    const EntityKeys keys(map, model.entity);
    for (const std::string_view name : {keys.text("model"), keys.text("name"), std::string_view(model.name)}) {
        if (!name.empty()) {
            return std::string(name);
        }
    }
    return "worldMap";
}

/// `areas` is null for a brush entity.
formats::CmModel build_model(const MapSource& source, const ModelSource& model, const Brushes& brushes,
                             const AreaTree* areas, LastSide last_side) {
    formats::CmModel result{.name = name_of(model, source.map())};
    const std::vector<cm::Solid> solids = cm::find_solids(model, brushes, source.materials, last_side);
    cm::add_brushes(solids, result);
    const std::vector<cm::Face> faces = cm::find_faces(model, solids, source.materials, areas);
    const std::vector<const cm::Face*> face_of_polygon = cm::add_polygons(cm::join_faces(faces), result);

    std::vector<Box> boxes;
    boxes.reserve(result.polygons.size() + result.brushes.size());
    const auto box_of = [](const auto& each) { return Box(to_vector(each.bounds[0]), to_vector(each.bounds[1])); };
    std::ranges::transform(result.polygons, std::back_inserter(boxes), box_of);
    std::ranges::transform(result.brushes, std::back_inserter(boxes), box_of);
    const AxialTree tree(std::move(boxes));
    for (const auto& [axis, distance] : tree.planes()) {
        result.nodes.push_back({axis, distance});
    }
    cm::mark_internal_edges(face_of_polygon, tree, result);
    return result;
}

formats::CmModel build_entity(const MapSource& source, const ModelSource& entity, const Brushes& brushes,
                              LastSide last_side) {
    if (std::ranges::none_of(entity.parts.front().contents, &BrushContents::is_areaportal)) {
        return build_model(source, entity, brushes, nullptr, last_side);
    }
    // A brush with an areaportal side is kept only in the world, but the engine collides with its other sides anywhere.
    ModelSource as_world = entity;
    as_world.entity = 0;
    decl::Diagnostics repeated;
    Faults faults(source.map(), repeated);
    return build_model(source, entity, build_brushes(as_world, source.materials, kCoordinateLimit, faults), nullptr,
                       last_side);
}

}  // namespace

std::vector<formats::CmModel> build_collision_models(const Level& level, const decl::Dialect& dialect) {
    const MapSource& source = level.source;
    const LastSide last_side = rules_of(dialect).last_side;
    std::vector<formats::CmModel> models(1 + level.models.size());
    in_parallel(
        [&] {
            models[0] = build_model(source, source.models.world, level.world.brushes, &level.world.tree, last_side);
        },
        [&] {
            for_each_index(level.models.size(), [&](std::size_t i) {
                models[1 + i] =
                    build_entity(source, source.models.brush_entities[i], level.models[i].brushes, last_side);
            });
        });
    return models;
}

void report_collision_models(std::span<const formats::CmModel> models, const MapSource& source, Context& context) {
    context.log.count("models", models.size());
    context.log.count("polygons", sum_of(models, std::size_t{0}, [](auto& model) { return model.polygons.size(); }));
    context.log.count("brushes", sum_of(models, std::size_t{0}, [](auto& model) { return model.brushes.size(); }));

    // The engine makes one more from each model file that a solid entity places.
    std::set<std::string> files;
    for (const int entity : source.models.entities) {
        const EntityKeys keys(source.map(), entity);
        if (formats::is_model_file(keys.text("model")) && (!keys.has("solid") || keys.flag("solid"))) {
            files.insert(decl::to_lower(keys.text("model")));
        }
    }
    const decl::Dialect& dialect = context.library.dialect();
    if (const std::size_t most = rules_of(dialect).most_models; models.size() + files.size() > most) {
        context.faults.report(
            rules::kTooManyModels, 0, "classname",
            fmt::format("the map has {} entities with brushes or patches and places {}, but the engine holds only {} "
                        "collision models and will not load it; join some entities into one",
                        models.size(), decl::counted(files.size(), "model file"), most));
    }
}

}  // namespace bspc
