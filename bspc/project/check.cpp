#include "project/check.hpp"

#include "project/checks/find_faults.hpp"

namespace bspc {

std::size_t check(Workspace& workspace, std::span<const std::string> operands) {
    std::size_t files = 0;
    const auto check_game = [&](const DeclarationInputs& inputs) {
        workspace.report().add(decl::Diagnostics(find_faults(workspace, inputs, CheckDepth::geometry)),
                               inputs.settings);
        if (!inputs.files.empty() || !inputs.maps.empty()) {
            workspace.report().add_dialect(inputs.settings.dialect->name);
        }
        files += inputs.files.size() + inputs.maps.size();
    };
    for_each_game(workspace, operands, check_game, Maps::wanted);
    workspace.report_refused_links();
    return files;
}

}  // namespace bspc
