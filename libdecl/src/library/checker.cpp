#include "library/checker.hpp"

#include <fmt/core.h>

#include "kinds/ancestry.hpp"
#include "kinds/kinds.hpp"
#include "library/references.hpp"
#include "material/material_reader.hpp"

namespace decl {
namespace {

void report_if_duplicate(Parser& parser) {
    const Entry& entry = parser.entry();
    const Entry& winner = *parser.catalog().find_canonical(entry.type, entry.name);
    // An export block's name is only a label.
    if (&winner != &entry && !entry.lost && entry.type != DeclType::model_export) {
        parser.report(rules::kDuplicateName, entry.name_span,
                      fmt::format("the {} '{}' is ignored, because the one at {}:{} wins", to_string(entry.type),
                                  entry.name, winner.file->source.name(), winner.name_line));
    }
}

void parse_body(Parser& parser, Ancestry& ancestry) {
    switch (parser.entry().type) {
        case DeclType::table:
            parse_table(parser);
            break;
        case DeclType::material:
            parse_material(parser);
            break;
        case DeclType::skin:
            parse_skin(parser);
            break;
        case DeclType::sound:
            parse_sound(parser);
            break;
        case DeclType::entity_def:
        case DeclType::map_def:
            ancestry.check(parser, parse_entity_def(parser));
            break;
        default:
            break;
    }
}

}  // namespace

Diagnostics check_files(const Catalog& catalog, std::span<const FileId> files) {
    Diagnostics all;
    References references(catalog);
    Ancestry ancestry(catalog);
    for (const FileId id : files) {
        const File& file = catalog.files().at(static_cast<std::size_t>(id));
        const std::size_t first = all.list().size();
        all.append(file.faults);
        for (const Entry& entry : file.entries) {
            references.start_declaration();
            Parser parser(catalog, entry, all, &references);
            report_if_duplicate(parser);
            parse_body(parser, ancestry);
        }
        all.sort_by_place(first);
    }
    return all;
}

}  // namespace decl
