#include <fmt/core.h>

#include <array>
#include <ostream>

#include "cli/declaration_inputs.hpp"
#include "cli/rules.hpp"

namespace bspc::cli {
namespace {

constexpr std::array kOptions{
    Option{"write-baseline", Option::Kind::path, "FILE", "record every fault in this file, for --baseline"},
    Option{"list-rules", Option::Kind::flag, "", "list the rules, and check nothing"},
};

void list_rules(std::ostream& out) {
    for (const decl::Rule& rule : all_rules()) {
        out << fmt::format("{:<25} {:<8} {}\n", rule.name, to_string(rule.severity), rule.summary);
    }
}

void check(Invocation& invocation) {
    if (invocation.command_line_settings().flag("list-rules")) {
        list_rules(invocation.streams().out);
        return;
    }
    std::size_t files = 0;
    for_each_game(invocation, [&](const DeclarationInputs& inputs) {
        invocation.report().add(inputs.library.check(inputs.files), inputs.settings);
        files += inputs.files.size();
    });
    if (const auto baseline = invocation.first_settings().value("write-baseline")) {
        invocation.report().move_to_baseline(*baseline);
    }
    invocation.report().set_summary("Checked " + counted(files, "file"));
}

}  // namespace

const Command kCheckCommand{
    .name = "check",
    .operands = "PATH...",
    .summary = "Report every fault in the declarations of files, folders or archives.",
    .options = kOptions,
    .run = check,
};

}  // namespace bspc::cli
