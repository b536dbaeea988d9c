#include <algorithm>

#include "decl/edits.hpp"
#include "decl/model_def.hpp"
#include "decl/text.hpp"
#include "fuzz/parts.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

void evaluate(const decl::Expression& expression, const decl::Library& library) {
    require(decl::validate(expression.program(), library.variable_count(), library.tables().size()) ==
                expression.stack_size(),
            "an expression is valid for its library");
    std::vector<float> stack(expression.stack_size());
    const std::vector<float> variables(library.variable_count(), 1.75F);
    decl::evaluate(expression.program(), {variables, library.tables()}, stack);
    require(!library.to_string(expression).empty(), "an expression can be printed");
}

/// check() has parsed them all. These do more at a look-up.
void look_up(const decl::Declaration& declaration, const decl::Library& library) {
    if (declaration.type == decl::DeclType::material) {
        const decl::Material material = library.material(declaration.name).value;
        for (const decl::Stage& stage : material.stages) {
            evaluate(stage.condition, library);
            for (const decl::Expression& channel : stage.color) {
                evaluate(channel, library);
            }
        }
    } else if (declaration.type == decl::DeclType::entity_def) {
        require(library.entity_def(declaration.name).value.find("classname").has_value(), "an entityDef has a class");
    } else if (declaration.type == decl::DeclType::model) {
        require(library.model_def(declaration.name).value.name == declaration.name, "a model keeps its name");
    }
}

/// Some files are there, and some are not.
std::optional<std::string_view> find_file(std::string_view path) {
    return path.size() % 3 == 0 ? std::optional<std::string_view>("a/B.tga") : std::nullopt;
}

void apply_some_fixes(const decl::Diagnostics& faults, const std::vector<decl::Source>& parts) {
    constexpr std::size_t kMostFaults = 8;
    for (const decl::Diagnostic& fault : faults.list().first(std::min(faults.list().size(), kMostFaults))) {
        const auto part = std::ranges::find(parts, fault.file, &decl::Source::name);
        if (fault.fixes.empty() || std::ranges::count(parts, fault.file, &decl::Source::name) > 1) {
            continue;
        }
        const auto mended = decl::apply_edits(part->text(), fault.fixes[0].edits);
        require(mended || !decl::is_ascii(part->text()), "a fix has a place in its file");
        require(!fault.fixes[0].certain || mended != part->text(), "a certain fix changes its file");
    }
}

bool names_a_dialect(std::string_view input) {
    return !input.empty() && input[0] >= '0' && input[0] - '0' < std::ssize(decl::dialects());
}

/// A digit at the start picks one dialect. With none, as in the seeds, all are tried.
bool run(std::string_view input) {
    std::span<const decl::Dialect> dialects = decl::dialects();
    if (names_a_dialect(input)) {
        dialects = dialects.subspan(input[0] - '0', 1);
        input.remove_prefix(1);
    }
    const std::vector<decl::Source> parts = parts_of(input);
    bool is_accepted = false;
    for (const decl::Dialect& dialect : dialects) {
        decl::Library library(dialect, find_file);
        const std::vector<decl::FileId> files = add_parts(library, parts);
        const decl::Diagnostics faults = library.check(files);
        for (const decl::Diagnostic& fault : faults.list()) {
            require(fault.line > 0 && fault.column > 0 && !fault.message.empty(), "a fault has a place and a message");
        }
        apply_some_fixes(faults, parts);
        for (const decl::FileId file : files) {
            for (const decl::Declaration& declaration : library.declarations(file)) {
                look_up(declaration, library);
            }
        }
        decl::Diagnostics ignored;
        if (const auto expression = library.parse_expression(parts.back(), ignored)) {
            evaluate(*expression, library);
        }
        is_accepted = is_accepted || !faults.has_errors();
    }
    return is_accepted;
}

/// Any text gets some way here, and the keywords come from the dictionary.
void mutate(std::string& input, Mutator& mutator) {
    (mutator.below(2) == 0 ? mutate_bytes : mutate_text)(input, mutator);
    if (!names_a_dialect(input) || mutator.below(4) == 0) {
        input.replace(0, names_a_dialect(input) ? 1 : 0, std::to_string(mutator.below(decl::dialects().size())));
    }
}

}  // namespace

const Target kDeclarations{"declarations", run, mutate};

}  // namespace fuzz
