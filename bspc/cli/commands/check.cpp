#include <fmt/core.h>

#include <array>
#include <ostream>
#include <thread>

#include "cli/declaration_inputs.hpp"
#include "cli/map_inputs.hpp"
#include "cli/protect_sources.hpp"
#include "cli/rules.hpp"
#include "cli/threads.hpp"

namespace bspc::cli {
namespace {

constexpr std::array kOptions{
    kThreadsOption,
    Option{"skip-maps", Option::Kind::path, "PATH", "leave out this map, or the maps in this folder, unless named"},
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
    for_each_game(
        invocation,
        [&](const DeclarationInputs& inputs) {
            const auto cores = static_cast<int>(std::thread::hardware_concurrency());
            const int threads = inputs.settings.integer("threads", 1, kMostThreads).value_or(cores);
            invocation.report().add(inputs.library.check(inputs.files, threads), inputs.settings);
            files += inputs.files.size() + check_maps(inputs, static_cast<unsigned>(threads), invocation.report());
        },
        Maps::wanted);
    if (const auto baseline = invocation.first_settings().value("write-baseline")) {
        protect_sources("write-baseline", *baseline);
        invocation.report().move_to_baseline(*baseline);
    }
    invocation.report().set_summary("Checked " + counted(files, "file"));
}

}  // namespace

const Command kCheckCommand{
    .name = "check",
    .operands = "PATH...",
    .summary = "Report every fault in declarations and maps.",
    .details =
        "A PATH is a file, a folder or an archive. Each is checked with its whole game\n"
        "in view, but only its own faults are reported.\n",
    .examples =
        "bspc check .\n"
        "bspc check materials --format github --werror\n"
        "bspc check . --rule missing-image=off --write-baseline known.json\n"
        "bspc check . --baseline known.json\n",
    .options = kOptions,
    .run = check,
};

}  // namespace bspc::cli
