#include <algorithm>

#include "decl/lexer.hpp"
#include "input/conventions.hpp"
#include "project/checks/known_classes.hpp"

namespace bspc {
namespace {

decl::Span without_quotes(const decl::Source& source, decl::Span span) {
    return span.length >= 2 && source.text(span).starts_with('"') ? decl::Span{span.offset + 1, span.length - 2} : span;
}

/// It follows the keyword and a brace.
decl::Span material_span_of(const formats::MapPatch& patch, const decl::Source& source) {
    const auto rest = static_cast<std::uint32_t>(source.text().size()) - patch.span.end();
    decl::Lexer lexer(source, {patch.span.end(), rest}, patch.line);
    lexer.next();
    return lexer.next_field().span;
}

}  // namespace

std::vector<MapReference> list_references(const formats::Map& map, const MapGame& game) {
    decl::Diagnostics reported_by_the_check;
    KnownClasses classes(map, game, choose_conventions(map, game.library, &game.files).has_quake_entities,
                         reported_by_the_check);
    std::vector<MapReference> references;
    for (int number = 0; number < static_cast<int>(map.entities.size()); ++number) {
        const formats::MapEntity& entity = map.entities[number];
        const KnownClass& known = classes.of(entity);
        for (const auto& [key, value, span] : entity.properties) {
            const bool is_name = known.is_name(key);
            const auto reference =
                is_name ? decl::Reference{decl::Referent::entity, value} : known.reference_in(key, value);
            if (reference && !reference->name.empty()) {
                decl::Span written = without_quotes(map.source, span);
                written.length = std::min(written.length, static_cast<std::uint32_t>(reference->name.size()));
                references.push_back({reference->referent, std::string(reference->name), written, number, is_name});
            }
        }
        const auto add_material = [&](std::uint32_t material, decl::Span span) {
            references.push_back(
                {decl::Referent::material, map.materials[material], without_quotes(map.source, span), number});
        };
        for (const formats::MapBrush& brush : entity.brushes) {
            for (const formats::MapSide& side : brush.sides) {
                add_material(side.material, side.span);
            }
        }
        for (const formats::MapPatch& patch : entity.patches) {
            add_material(patch.material, material_span_of(patch, map.source));
        }
    }
    std::ranges::stable_sort(references, {}, [](const MapReference& each) { return each.span.offset; });
    return references;
}

}  // namespace bspc
