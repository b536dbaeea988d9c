// NetRadiant parses its build menu as XML, replaces each `[variable]`, and gives the commands to sh, or on Windows
// writes them to a batch file.

#include <fmt/core.h>

#include "decl/text.hpp"
#include "platform/environment.hpp"
#include "platform/system.hpp"
#include "project/init/setup.hpp"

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

std::string word_for_batch_file(const std::string& path) {
    std::string word;
    for (const char c : path) {
        word += c == '&' ? "&amp;" : (c == '%' ? "%%" : std::string(1, c));
    }
    return fmt::format("\"{}\"", word);
}

}  // namespace

void set_up_netradiant(const Settings& settings, Setup& setup) {
    const std::filesystem::path file = settings.own_folders.back() / ".editors/netradiant/build_menu.xml";
    const auto word_for = platform::kIsWindows ? word_for_batch_file : word_for_build_menu;
    setup.files.push_back({file, fmt::format(kBuildMenu, word_for(platform::program_path().string()))});
    setup.steps.push_back(fmt::format(
        "Close NetRadiant, and copy {} to {}/VERSION/GAME.game/. If a build_menu.xml is there already, "
        "add the <var> and <build> elements to that one instead.",
        file.lexically_normal().string(), platform::kIsWindows ? "%APPDATA%/NetRadiantSettings" : "~/.netradiant"));
}

}  // namespace bspc
