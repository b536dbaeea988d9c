#include <ostream>

#include "cli/command.hpp"
#include "cli/declaration_json.hpp"
#include "project/declaration_inputs.hpp"

namespace bspc::cli {
namespace {

void dump(Invocation& invocation) {
    std::ostream& out = invocation.streams.out;
    bool is_first = true;
    for_each_game(invocation.workspace, invocation.line.operands, [&](const DeclarationInputs& inputs) {
        for (const decl::FileId file : inputs.files) {
            for (const decl::Declaration& declaration : inputs.library.declarations(file)) {
                out << (is_first ? "[\n" : ",\n") << declaration_json(inputs.library, declaration);
                is_first = false;
            }
        }
        invocation.workspace.report().add(inputs.library.check(inputs.files), inputs.settings);
    });
    out << (is_first ? "[]\n" : "\n]\n");
}

}  // namespace

const Command kDumpCommand{
    .name = "dump",
    .operands = "PATH...",
    .summary = "Print the parsed declarations as JSON.",
    .details =
        "A PATH is a file, a folder or an archive. The array has one declaration to a\n"
        "line, and is printed even when there are errors.\n",
    .examples =
        "bspc dump materials\n"
        "bspc dump materials/demo.mtr | grep translucent\n",
    .run = dump,
    .prints_result = true,
};

}  // namespace bspc::cli
