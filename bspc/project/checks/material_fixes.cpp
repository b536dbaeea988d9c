#include "project/checks/material_fixes.hpp"

#include <algorithm>
#include <map>

#include "decl/text.hpp"
#include "input/faults.hpp"

namespace bspc {

void add_material_fixes(const formats::Map& map, const MapGame& game, std::span<decl::Diagnostic> faults) {
    const auto has_suggestion = [](const decl::Diagnostic& fault) {
        return fault.rule == rules::kUndeclaredMaterial.name && fault.primitive && fault.message.ends_with('?');
    };
    if (std::ranges::none_of(faults, has_suggestion)) {
        return;
    }
    std::vector<MapReference> uses = list_references(map, game);
    std::erase_if(uses, [](const MapReference& use) { return use.referent != decl::Referent::material; });
    std::map<std::string_view, std::vector<decl::Span>> spans;
    for (const MapReference& use : uses) {
        spans[use.name].push_back(use.span);
    }
    const auto place_of_use = [&](const MapReference& use) {
        const decl::Location place = map.source.locate(use.span.offset);
        return std::pair(place.line, place.column);
    };
    for (decl::Diagnostic& fault : faults) {
        // The fault is at the name, or at its quote, or at the keyword of its patch.
        const auto use = std::ranges::lower_bound(uses, std::pair(fault.line, fault.column), {}, place_of_use);
        const auto meant = has_suggestion(fault) && use != uses.end()
                               ? game.library.nearest_name(decl::DeclType::material, use->name)
                               : std::nullopt;
        if (!meant) {
            continue;
        }
        decl::Fix mend{"Write '" + *meant + "'"};
        for (const decl::Span span : spans.at(use->name)) {
            // Most formats leave out `textures/`.
            const std::string_view implied = std::string_view(use->name).substr(0, use->name.size() - span.length);
            if (use->name.ends_with(map.source.text(span)) && decl::starts_with_ignoring_case(*meant, implied)) {
                mend.edits.push_back(decl::edit_at(map.source, span, meant->substr(implied.size())));
            }
        }
        if (!mend.edits.empty()) {
            fault.fixes.push_back(std::move(mend));
        }
    }
}

}  // namespace bspc
