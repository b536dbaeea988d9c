#include "material/stage_reader.hpp"

#include <fmt/core.h>

#include "material/image_reader.hpp"
#include "material/material_reader.hpp"

namespace decl {
namespace {

void run(const KeywordTable<Action<StageDraft>>::Row& row, StageDraft& draft) {
    if (row.value.read != nullptr) {
        row.value.read(draft);
    } else {
        draft.stage.properties.push_back(read_property(draft.parser, row.name, row.value.signature));
    }
}

/// A word that Quake 3's descendants have in a stage, but all else outside one, is misplaced rather than foreign.
const KeywordTable<Action<StageDraft>>::Row* find_stage_keyword(std::string_view word, const Dialect& dialect) {
    const auto* row = stage_keywords().find(word, dialect);
    const bool is_misplaced = row != nullptr && row->dialects == kQuake3 && dialect.id != DialectId::quake3 &&
                              is_material_keyword(word, dialect);
    return is_misplaced ? nullptr : row;
}

void read_statement(StageDraft& draft) {
    Parser& parser = draft.parser;
    const Token word = draft.keyword;
    if (const auto* row = find_stage_keyword(word.text, parser.dialect())) {
        parser.require_dialect(word, row->dialects);
        if (!parser.failed()) {
            run(*row, draft);
        }
    } else if (is_material_keyword(word.text, parser.dialect())) {
        parser.reject(rules::kUnknownKeyword, word.span,
                      fmt::format("{} is not a stage keyword; move it out of the stage's braces", describe(word)));
        parser.skip_statement();
    } else if (const auto meant = parser.reject_unknown(word, "stage keyword", stage_keywords().index())) {
        draft.keyword.text = *meant;
        parser.step_over([&] { run(*stage_keywords().find(*meant, parser.dialect()), draft); });
    }
}

}  // namespace

std::vector<Stage> read_stage(Parser& parser, const Token& brace, Stage& stage) {
    StageDraft draft{parser, stage, {}};
    const std::size_t faults_before = parser.error_count();
    while (true) {
        draft.keyword = parser.next_statement(stage_keywords().index());
        if (draft.keyword.is('}')) {
            break;
        }
        if (draft.keyword.at_end() || draft.keyword.is('{')) {
            if (!parser.entry().unclosed) {
                parser.reject(rules::kUnclosedBrace, brace.span, "this stage is never closed");
            }
            parser.lexer().put_back(draft.keyword);
            break;
        }
        read_statement(draft);
    }
    if (stage.program && stage.program->vertex.empty() && stage.program->fragment.empty()) {
        stage.program.reset();
    }
    if (!draft.has_image) {
        stage.texture.image = built_in_image("_default");
        const bool needs_none = stage.flags.has(StageFlag::generated) || (stage.kind > StageKind::glow && !stage.lit());
        if (!needs_none && draft.companions.empty() && parser.error_count() == faults_before) {
            parser.report(rules::kEmptyStage, brace.span, "this stage has no image; give it a 'map'");
        }
    }
    // The other maps of a stage move with its own.
    for (Stage& companion : draft.companions) {
        companion.transforms = stage.transforms;
    }
    add_later_frames(draft);
    return std::move(draft.companions);
}

bool is_stage_keyword(std::string_view word, const Dialect& dialect) {
    return stage_keywords().find(word, dialect) != nullptr;
}

}  // namespace decl
