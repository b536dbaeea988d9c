// NetRadiant parses its build menu as XML, replaces each `[variable]`, and gives the commands to sh.

#include <fmt/core.h>

#include "decl/text.hpp"
#include "project/init/setup.hpp"
#include "project/program_path.hpp"

namespace bspc {
namespace {

/// The editor logs only standard output, by a redirection at the end of the command.
constexpr std::string_view kBuildMenu = R"(<?xml version="1.0"?>
<project version="2.0">
<var name="bspc_compiler">{}</var>
<build name="bspc: view, and compile on each save">
<command>( [bspc_compiler] view "[MapFile]" 2&gt;&amp;1 )</command>
</build>
<build name="bspc: compile">
<command>( [bspc_compiler] compile "[MapFile]" 2&gt;&amp;1 )</command>
</build>
<build name="bspc: compile for release">
<command>( [bspc_compiler] compile --vis full --light full "[MapFile]" 2&gt;&amp;1 )</command>
</build>
</project>
)";

/// A word of sh with nothing that XML or the editor would read: printf makes the awkward bytes.
std::string word_for_build_menu(const std::string& path) {
    if (shell_word(path) == path) {
        return path;
    }
    std::string escaped;
    for (const char c : path) {
        const bool is_plain = c == ' ' || shell_word({&c, 1}).size() == 1;
        escaped += is_plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return fmt::format(R"sh("$(printf '{}')")sh", escaped);
}

}  // namespace

void set_up_netradiant(const Settings& settings, Setup& setup) {
    const std::filesystem::path file = settings.own_folders.back() / ".editors/netradiant/build_menu.xml";
    setup.files.push_back({file, fmt::format(kBuildMenu, word_for_build_menu(program_path().string()))});
    setup.steps.push_back(fmt::format(
        "Close NetRadiant, and copy {} to ~/.netradiant/VERSION/GAME.game/. If a build_menu.xml is there already, "
        "add the <var> and <build> elements to that one instead.",
        file.lexically_normal().string()));
}

}  // namespace bspc
