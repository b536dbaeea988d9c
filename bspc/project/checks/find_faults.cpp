#include "project/checks/find_faults.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <thread>
#include <tuple>

#include "pipeline/dry_run.hpp"
#include "project/checks/base_game.hpp"
#include "project/checks/check_models.hpp"
#include "project/checks/map_entities.hpp"
#include "project/checks/material_fixes.hpp"

namespace bspc {
namespace {

using FaultPlace = std::tuple<std::string, int, int, std::string>;

FaultPlace place_and_rule(const decl::Diagnostic& fault) {
    return {fault.file, fault.line, fault.column, fault.rule};
}

void compile_for_faults(const formats::Map& map, const std::string& name, const DeclarationInputs& inputs,
                        unsigned threads, decl::Diagnostics& diagnostics) {
    CompileOptions options = inputs.settings.compile;
    options.emit_bmap = options.emit_proc = true;
    options.emit_cm = options.emit_aas = inputs.settings.has_engine_files();
    options.files = &inputs.game;
    options.threads = threads;
    options.map_name = name;
    dry_run(map, inputs.library, options, diagnostics);
}

/// Where a compile has reported the same fault, its message stays, since that says what takes the missing thing's
/// place.
void add_entity_faults(std::vector<decl::Diagnostic> found, std::vector<decl::Diagnostic>& faults) {
    std::map<FaultPlace, std::size_t> compiled;
    for (std::size_t i = 0; i < faults.size(); ++i) {
        compiled.emplace(place_and_rule(faults[i]), i);
    }
    for (decl::Diagnostic& fault : found) {
        if (const auto same = compiled.extract(place_and_rule(fault))) {
            faults[same.mapped()].fixes = std::move(fault.fixes);
        } else {
            faults.push_back(std::move(fault));
        }
    }
}

std::vector<decl::Diagnostic> faults_of_map(const MapOperand& map, const DeclarationInputs& inputs, CheckDepth depth,
                                            unsigned threads) {
    decl::Diagnostics diagnostics;
    std::vector<decl::Diagnostic> of_entities;
    const MapGame game{inputs.library, inputs.game, map.name};
    try {
        const auto parsed = formats::parse_map({map.path.string(), map.read(inputs.game)}, diagnostics);
        if (parsed && !formats::is_extra_entities_file(map.name)) {
            if (depth == CheckDepth::geometry) {
                compile_for_faults(*parsed, map.name, inputs, threads, diagnostics);
                std::vector<decl::Diagnostic> compiled = diagnostics.take();
                add_material_fixes(*parsed, game, compiled);
                diagnostics = decl::Diagnostics(std::move(compiled));
            }
            of_entities = check_entities(*parsed, game, Repeats::first).take();
        }
    } catch (const formats::FileError& error) {
        diagnostics.add(formats::rules::kFileAccess, error.path().string(), error.what());
    }
    std::vector<decl::Diagnostic> faults = diagnostics.take();
    add_entity_faults(std::move(of_entities), faults);
    return faults;
}

/// Each map that uses a material, or an editor's file, finds its faults anew.
class SharedFaults {
public:
    explicit SharedFaults(std::span<const decl::Diagnostic> of_declarations) {
        for (const decl::Diagnostic& fault : of_declarations) {
            is_new(fault);
        }
    }

    bool is_new(const decl::Diagnostic& fault) {
        if (fault.entity || fault.file.empty() || is_attachment(fault)) {
            return true;
        }
        // An operand and a game's file may be one file by two names.
        const auto [identity, is_first] = identities_.try_emplace(fault.file);
        if (is_first) {
            identity->second = formats::identity_of(fault.file).string();
        }
        return seen_.emplace(identity->second, fault.line, fault.column, fault.line > 0 ? fault.rule : fault.message)
            .second;
    }

private:
    std::map<std::string, std::string> identities_;
    std::set<FaultPlace> seen_;
};

}  // namespace

std::vector<decl::Diagnostic> find_faults(Workspace& workspace, const DeclarationInputs& inputs, CheckDepth depth) {
    const int chosen = inputs.settings.threads.value_or(0);
    const unsigned threads = chosen > 0 ? chosen : std::thread::hardware_concurrency();
    const bool has_base_game = workspace.has_base_game(inputs.settings);
    std::vector<decl::Diagnostic> faults = inputs.library.check(inputs.files, threads).take();
    if (depth == CheckDepth::geometry) {
        std::ranges::move(check_models(inputs, threads).take(), std::back_inserter(faults));
    }
    if (!inputs.maps.empty()) {
        SharedFaults shared(faults);
        for (const MapOperand& map : inputs.maps) {
            // Without the base game's materials, every map would seem to leak.
            for (auto& fault : faults_of_map(map, inputs, has_base_game ? depth : CheckDepth::text, threads)) {
                if (shared.is_new(fault)) {
                    faults.push_back(std::move(fault));
                }
            }
        }
    }
    if (!has_base_game) {
        std::erase_if(faults, is_unresolved_reference);
    } else if (!inputs.settings.mission_without_base) {
        sum_up_missing_base_game(inputs.settings, inputs.library, inputs.game, faults);
    }
    return faults;
}

}  // namespace bspc
