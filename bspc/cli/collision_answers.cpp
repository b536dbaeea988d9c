#include "cli/collision_answers.hpp"

#include <algorithm>
#include <set>

#include "cli/declaration_json.hpp"
#include "decl/text.hpp"
#include "loader/collision.hpp"
#include "project/json.hpp"

namespace bspc::cli {
namespace {

/// With no negative zero.
Json point_json(const bmap::Point& point) {
    return {point[0] + 0.0, point[1] + 0.0, point[2] + 0.0};
}

}  // namespace

std::string answer_trace(const loader::World& world, std::span<const double> numbers) {
    const bool is_box = numbers.size() > 6;
    const loader::Trace trace =
        world.collision()->trace({numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]},
                                 is_box ? loader::Shape::box({numbers[6], numbers[7], numbers[8]}) : loader::Shape{},
                                 {is_box ? loader::kStopsPlayers : loader::kSolid});
    Json json{{"fraction", trace.fraction}, {"start_solid", trace.start_solid}, {"end", point_json(trace.end)}};
    if (trace.hit()) {
        const bmap::Map& map = world.map();
        json["normal"] = point_json(trace.normal);
        json["material"] = decl::to_utf8(map.text(map.collision.materials[trace.material].name));
        json["entity"] = trace.entity;
        json["contents"] = content_names(trace.contents);
    }
    return to_text(json);
}

std::string answer_contents(const loader::World& world, std::span<const double> numbers) {
    const loader::Collision& collision = *world.collision();
    const bmap::Point point{numbers[0], numbers[1], numbers[2]};
    std::vector<loader::Overlap> found(collision.overlapping(point, point, loader::kAnyContents, {}));
    collision.overlapping(point, point, loader::kAnyContents, found);
    std::set<std::int32_t> entities;
    std::ranges::transform(found, std::inserter(entities, entities.end()), &loader::Overlap::entity);
    return to_text({{"contents", content_names(collision.contents(point))}, {"entities", entities}});
}

}  // namespace bspc::cli
