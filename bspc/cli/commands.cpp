#include <array>

#include "cli/command.hpp"

namespace bspc::cli {

std::span<const Command* const> commands() {
    static constexpr std::array kCommands{
        &kCompileCommand, &kDmapCommand, &kInfoCommand, &kQueryCommand,   &kVerifyCommand,
        &kCheckCommand,   &kDumpCommand, &kEvalCommand, &kPreviewCommand, &kAssetsCommand,
    };
    return kCommands;
}

std::span<const Option> common_options() {
    using enum Option::Kind;
    static constexpr std::array kOptions{
        Option{"game", path, "DIR", "a game folder; repeat it, and later ones override earlier ones"},
        Option{"dialect", value, "native|doom3|bfg|darkmod|xreal|quake3",
               "the engine whose rules apply; native by default"},
        Option{"format", value, "text|json|sarif|github", "how faults are reported; text by default"},
        Option{"rule", value, "RULE=LEVEL", "set a rule to off, note, warning or error"},
        Option{"werror", flag, "", "treat warnings as errors"},
        Option{"baseline", path, "FILE", "leave out the faults that this file lists"},
        Option{"all-faults", flag, "", "as text, list repeated warnings in full"},
        Option{"quiet", flag, "", "print no progress, and as text only errors", 'q'},
        Option{"help", flag, "", "show this help", 'h'},
        Option{"version", flag, "", "show the version"},
    };
    return kOptions;
}

}  // namespace bspc::cli
