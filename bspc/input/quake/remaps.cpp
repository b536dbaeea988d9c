#include "input/quake/remaps.hpp"

#include <fmt/format.h>

#include "decl/text.hpp"

namespace bspc {

std::vector<decl::Skin::Remap> read_remaps(int entity, Faults& faults) {
    std::vector<decl::Skin::Remap> remaps;
    for (const auto& [key, value, span] : faults.map().entities[entity].properties) {
        if (!decl::starts_with_ignoring_case(key, "_remap")) {
            continue;
        }
        if (const std::size_t mark = value.find(';');
            mark != std::string::npos && mark > 0 && mark + 1 < value.size()) {
            remaps.push_back(
                {decl::canonical_name(value.substr(0, mark)), decl::canonical_name(value.substr(mark + 1))});
        } else {
            faults.report(rules::kInvalidKey, entity, key,
                          fmt::format("'{}' needs two shaders with a semicolon between them, such as "
                                      "\"*;textures/base/metal\", so it is ignored",
                                      key));
        }
    }
    return remaps;
}

void add_remaps(std::span<const decl::Skin::Remap> remaps, const formats::Model& model, decl::Skin& skin) {
    for (const formats::ModelPart& part : model.parts) {
        const std::string name = decl::canonical_name(part.material);
        const decl::Skin::Remap* best = nullptr;
        std::size_t longest = 0;
        for (const decl::Skin::Remap& remap : remaps) {
            if (remap.from == "*" ? longest == 0 : name.ends_with(remap.from) && remap.from.size() > longest) {
                best = &remap;
                longest = remap.from == "*" ? 0 : remap.from.size();
            }
        }
        if (best != nullptr) {
            skin.remaps.push_back({name, best->to});
        }
    }
}

}  // namespace bspc
