#include "library/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <limits>

#include "kinds/ancestry.hpp"
#include "kinds/kinds.hpp"
#include "library/limits.hpp"
#include "library/references.hpp"
#include "material/material_reader.hpp"

namespace decl {
namespace {

/// Enough work to be worth handing to a thread, and little enough to share one large file among several.
constexpr std::size_t kEntriesPerPart = 256;

/// A run of a file's declarations, and the faults between them.
struct Part {
    std::span<const Entry> entries;
    Diagnostics faults;
};

void report_if_duplicate(Parser& parser) {
    const Entry& entry = parser.entry();
    if (!entry.shares_name) {
        return;
    }
    const Entry& winner = *parser.catalog().find_canonical(entry.type, entry.name);
    // An export block's name is only a label.
    if (&winner != &entry && !entry.lost && entry.type != DeclType::model_export) {
        parser.report(rules::kDuplicateName, entry.name_span,
                      fmt::format("the {} '{}' is ignored, because the one at {}:{} wins", to_string(entry.type),
                                  entry.name, winner.file->source.name(), winner.name_line));
    }
}

void parse_game_type(Parser& parser) {
    switch (parser.entry().type) {
        case DeclType::particle:
            return parse_particle(parser);
        case DeclType::fx:
            return parse_effect(parser);
        case DeclType::model:
            parse_model_def(parser);
            return;
        default:
            return;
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
        case DeclType::object:
            parse_object(parser);
            break;
        case DeclType::terrain:
            parse_terrain(parser);
            break;
        case DeclType::scatter:
            parse_scatter(parser);
            break;
        case DeclType::road:
            parse_road(parser);
            break;
        case DeclType::town:
            parse_town(parser);
            break;
        case DeclType::sites:
            parse_sites(parser);
            break;
        case DeclType::agent:
            parse_agent(parser);
            break;
        case DeclType::entity_def:
        case DeclType::map_def:
            ancestry.check(parser, parse_entity_def(parser));
            break;
        default:
            // XreaL reads none of the rest, and Quake 3's games have other formats of the same names.
            if (!parser.reads_like(Syntax::id_tech3)) {
                parse_game_type(parser);
            }
    }
}

void divide(const File& file, std::vector<Part>& parts) {
    Diagnostics faults = file.faults;
    faults.sort_by_place();
    auto fault = faults.list().begin();
    std::span<const Entry> rest = file.entries;
    do {
        Part& part = parts.emplace_back(Part{rest.first(std::min(rest.size(), kEntriesPerPart)), {}});
        rest = rest.subspan(part.entries.size());
        const int next_line = rest.empty() ? std::numeric_limits<int>::max() : rest.front().name_line;
        for (; fault != faults.list().end() && fault->line < next_line; ++fault) {
            part.faults.add(*fault);
        }
    } while (!rest.empty());
}

struct Progress {
    std::atomic<std::size_t> next_part = 0;
    std::atomic<std::size_t> faults = 0;
};

/// Checks parts until there are none left, or too many faults. Parts are taken in order and always finished, so the
/// faults up to the limit are the same for any number of threads.
void work(const Catalog& catalog, std::span<Part> parts, Progress& progress) {
    References references(catalog);
    Ancestry ancestry(catalog);
    while (progress.faults <= limits::kMostFaults) {
        const std::size_t index = progress.next_part++;
        if (index >= parts.size()) {
            break;
        }
        Part& part = parts[index];
        for (const Entry& entry : part.entries) {
            references.start_declaration();
            Parser parser(catalog, entry, part.faults, &references);
            check_entry(parser, ancestry);
        }
        part.faults.sort_by_place();
        progress.faults += part.faults.list().size();
    }
}

}  // namespace

void check_entry(Parser& parser, Ancestry& ancestry) {
    report_if_duplicate(parser);
    parse_body(parser, ancestry);
}

Diagnostics check_files(const Catalog& catalog, std::span<const FileId> files, unsigned threads) {
    std::vector<Part> parts;
    for (const FileId id : files) {
        divide(catalog.files().at(static_cast<std::size_t>(id)), parts);
    }
    catalog.renew_searches();
    Progress progress;
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(threads, parts.size())) {
        helpers.push_back(std::async(std::launch::async, [&] { work(catalog, parts, progress); }));
    }
    work(catalog, parts, progress);
    for (std::future<void>& helper : helpers) {
        helper.get();
    }

    std::size_t count = 0;
    for (const Part& part : parts) {
        count += part.faults.list().size();
    }
    std::vector<Diagnostic> all;
    all.reserve(count);
    for (Part& part : parts) {
        std::ranges::move(part.faults.take(), std::back_inserter(all));
    }
    if (all.size() > limits::kMostFaults) {
        all.resize(limits::kMostFaults + 1);
        all.back().severity = rules::kBeyondLimit.severity;
        all.back().rule = rules::kBeyondLimit.name;
        all.back().message =
            fmt::format("there are more than {} faults, so nothing is checked from here on", limits::kMostFaults);
    }
    return Diagnostics(std::move(all));
}

}  // namespace decl
