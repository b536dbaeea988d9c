#include "input/quake/prefabs.hpp"

#include <algorithm>
#include <map>

#include "input/entity_keys.hpp"

namespace bspc {
namespace {

constexpr std::string_view kOmitKey = "_tb_layer_omit_from_export";

/// The id of the group or the layer that holds the entity. That of the default layer is empty.
std::string_view holder_of(const EntityKeys& keys) {
    return keys.has("_tb_group") ? keys.text("_tb_group") : keys.text("_tb_layer");
}

}  // namespace

void remove_omitted_layers(formats::Map& map) {
    const auto count = static_cast<int>(map.entities.size());
    std::multimap<std::string, int> members;
    std::vector<int> pending;
    for (int number = 0; number < count; ++number) {
        const EntityKeys keys(map, number);
        if (number != 0 && keys.text("_tb_type") != "_tb_layer") {
            members.emplace(holder_of(keys), number);
        } else if (keys.flag(kOmitKey)) {
            pending.push_back(number);
        }
    }
    while (!pending.empty()) {
        const int number = pending.back();
        pending.pop_back();
        const EntityKeys keys(map, number);
        if (number == 0 || keys.has("_tb_id")) {
            const auto [first, last] = members.equal_range(std::string(number == 0 ? "" : keys.text("_tb_id")));
            std::for_each(first, last, [&](const auto& member) { pending.push_back(member.second); });
            members.erase(first, last);
        }
        formats::MapEntity& entity = map.entities[number];
        const std::vector<formats::MapEntity::Property> of_a_group{{"classname", "func_group", entity.span}};
        entity = {.properties = number == 0 ? entity.properties : of_a_group, .span = entity.span};
    }
}

}  // namespace bspc
