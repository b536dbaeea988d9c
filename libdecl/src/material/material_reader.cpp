#include "material/material_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "material/guides.hpp"
#include "material/stage_reader.hpp"

namespace decl {
namespace {

constexpr std::size_t kEngineStageLimit = 256;

/// Finds the prefix of a word for an editor, a compiler or one renderer, whose line the others skip.
const Keyword* find_tool_prefix(std::string_view word) {
    static constexpr std::array kPrefixes{Keyword{"qer", kTech3},     Keyword{"q3map", kTech3},
                                          Keyword{"xmap", kTech3},    Keyword{"matter", kTech3},
                                          Keyword{"q3gl2_", kQuake3}, Keyword{"dp", kQuake3}};
    const auto* found = std::ranges::find_if(
        kPrefixes, [&](const Keyword& prefix) { return starts_with_ignoring_case(word, prefix.name); });
    return found == kPrefixes.end() ? nullptr : found;
}

void run(const KeywordTable<Action<MaterialDraft>>::Row& row, MaterialDraft& draft) {
    draft.keyword = row.name;
    if (row.value.read != nullptr) {
        row.value.read(draft);
    } else {
        draft.material.properties.push_back(read_property(draft.parser, row.name, row.value.signature));
    }
}

void read_braced_stage(MaterialDraft& draft, const Token& brace) {
    Parser& parser = draft.parser;
    if (draft.material.stages.size() == kEngineStageLimit && !parser.reads_like(Syntax::native)) {
        parser.engine_rejects(brace.span, fmt::format("has room for {} stages", kEngineStageLimit), "use fewer");
    }
    Stage& stage = draft.add_stage();
    std::vector<Stage> companions = read_stage(parser, brace, stage);
    if (stage.alpha_test) {
        draft.coverage = Coverage::perforated;
    }
    // A bump map starts the group of the stages that it lights.
    std::vector<Stage>& stages = draft.material.stages;
    const auto own = static_cast<std::ptrdiff_t>(stages.size() - 1);
    for (Stage& companion : companions) {
        const auto place = companion.kind == StageKind::bump ? stages.begin() + own : stages.end();
        stages.insert(place, std::move(companion));
    }
}

void read_statement(MaterialDraft& draft, const Token& word) {
    Parser& parser = draft.parser;
    const auto& keywords = material_keywords();
    if (const auto* row = keywords.find(word.text, parser.dialect())) {
        parser.require_dialect(word, row->dialects);
        if (!parser.failed()) {
            run(*row, draft);
        }
    } else if (const Keyword* prefix = find_tool_prefix(word.text);
               prefix != nullptr && (known_in(prefix->dialects, parser.dialect()) ||
                                     !keywords.index().nearest(word.text, parser.dialect()))) {
        parser.require_dialect(word, prefix->dialects);
        draft.material.properties.push_back(read_property(parser, to_lower(word.text), "*"));
    } else if (is_stage_keyword(word.text, parser.dialect())) {
        parser.reject(rules::kUnknownKeyword, word.span,
                      fmt::format("{} is a stage keyword; put it inside a stage's braces", describe(word)));
        parser.skip_statement();
    } else if (const auto meant = parser.reject_unknown(word, "material keyword", keywords.index())) {
        parser.step_over([&] { run(*keywords.find(*meant, parser.dialect()), draft); });
    }
}

Material read_body(Parser& parser) {
    MaterialDraft draft{.parser = parser, .material = {.name = parser.entry().name}};
    draft.material.stages.reserve(4);
    parser.lexer().next();
    const KeywordIndex& keywords = material_keywords().index();
    for (Token word = parser.next_statement(keywords); !word.at_end(); word = parser.next_statement(keywords)) {
        if (word.is('{')) {
            read_braced_stage(draft, word);
        } else if (!word.is('}')) {
            read_statement(draft, word);
        }
    }
    return derive(std::move(draft));
}

}  // namespace

Stage& MaterialDraft::add_stage() {
    Stage& stage = material.stages.emplace_back();
    stage.texture = sampling;
    return stage;
}

bool is_material_keyword(std::string_view word, const Dialect& dialect) {
    return material_keywords().find(word, dialect) != nullptr;
}

Material parse_material(Parser& parser) {
    if (!parser.entry().from_guide) {
        return read_body(parser);
    }
    const std::optional<Expansion> expansion = expand_guide(parser);
    if (!expansion) {
        return default_material(parser.entry().name);
    }
    parser.continue_in(expansion->text, expansion->call, expansion->note);
    return read_body(parser);
}

}  // namespace decl
