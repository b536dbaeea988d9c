#include "project/check.hpp"

#include <algorithm>
#include <thread>

#include "decl/rules.hpp"
#include "project/declaration_inputs.hpp"

namespace bspc {
namespace {

/// A name or a file that is missing, which a base game may well have.
bool is_unresolved_reference(const decl::Diagnostic& fault) {
    using namespace decl::rules;
    constexpr std::array kReferences{kUnknownTable,    kUnknownMaterial, kUnknownSound, kUnknownSkin,
                                     kUnknownParticle, kUnknownParent,   kMissingImage, kMissingEditorImage,
                                     kMissingSound,    kMissingModel,    kMissingGui,   kMissingProgram};
    return std::ranges::count(kReferences, fault.rule, &decl::Rule::name) > 0;
}

void check_map(const MapOperand& map, const DeclarationInputs& inputs, unsigned threads, Report& report) {
    CompileOptions options{.emit_bmap = false, .files = &inputs.game, .threads = threads};
    options.allow_leaks = inputs.settings.compile.allow_leaks;
    options.agents = inputs.settings.compile.agents;
    options.map_name = map.name;
    decl::Diagnostics diagnostics;
    try {
        const auto parsed = formats::parse_map({map.path.string(), map.read(inputs.game)}, diagnostics);
        if (parsed && !formats::is_extra_entities_file(map.name)) {
            compile(*parsed, inputs.library, options, diagnostics);
        }
    } catch (const formats::FileError& error) {
        diagnostics.add(formats::rules::kFileAccess, error.path().string(), error.what());
    }
    report.add(std::move(diagnostics), inputs.settings);
}

}  // namespace

std::size_t check(Workspace& workspace, std::span<const std::string> operands) {
    std::size_t files = 0;
    const auto check_game = [&](const DeclarationInputs& inputs) {
        const int chosen = inputs.settings.threads.value_or(0);
        const unsigned threads = chosen > 0 ? chosen : std::thread::hardware_concurrency();
        const bool has_base_game = workspace.has_base_game(inputs.settings);
        std::vector<decl::Diagnostic> faults = inputs.library.check(inputs.files, threads).take();
        if (!has_base_game) {
            std::erase_if(faults, is_unresolved_reference);
        }
        workspace.report().add(decl::Diagnostics(std::move(faults)), inputs.settings);
        if (!inputs.files.empty() || !inputs.maps.empty()) {
            workspace.report().add_dialect(inputs.settings.dialect->name);
        }
        files += inputs.files.size();
        if (has_base_game) {
            for (const MapOperand& map : inputs.maps) {
                check_map(map, inputs, threads, workspace.report());
            }
            files += inputs.maps.size();
        }
    };
    for_each_game(workspace, operands, check_game, Maps::wanted);
    workspace.report_refused_links();
    return files;
}

}  // namespace bspc
