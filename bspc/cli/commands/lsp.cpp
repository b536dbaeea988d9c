#include <stdexcept>

#include "cli/command.hpp"
#include "lsp/serve.hpp"

namespace bspc::cli {
namespace {

void lsp_command(Invocation& invocation) {
    if (!invocation.line.operands.empty()) {
        throw UsageError("bspc lsp takes no operands: the editor names the files");
    }
    if (!lsp::serve(invocation.streams.in, invocation.streams.out, invocation.line.assignments)) {
        throw std::runtime_error("the editor sent 'exit' before 'shutdown'");
    }
}

}  // namespace

const Command kLspCommand{
    .name = "lsp",
    .summary = "Serve an editor with faults, completion and definitions.",
    .details =
        "An editor starts this, and speaks the Language Server Protocol on its standard\n"
        "input and output. It finds each file's game and bspc.cfg as 'bspc check' does.\n",
    .examples =
        "bspc lsp\n"
        "bspc lsp --dialect doom3 --rule missing-image=off\n",
    .run = lsp_command,
    .prints_result = true,
};

}  // namespace bspc::cli
