#include "support/tool.hpp"

#include <chrono>
#include <stdexcept>
#include <thread>

#include "platform/child_process.hpp"
#include "platform/system.hpp"

namespace support {

Outcome run_tool(const GameFolder& folder, const std::vector<std::string>& command) {
    // Wine starts a program of Linux but cannot wait for it, so the shell leaves the status in a file.
    const GameFolder results;
    platform::Launch launch{
        .command = {"/bin/sh", "-c", R"("$@" >"$0/out" 2>"$0/err"; echo $? >"$0/new"; mv "$0/new" "$0/status")",
                    path_for_tool(results.path())},
        .folder = folder.path()};
    launch.command.insert(launch.command.end(), command.begin(), command.end());
    const platform::ChildProcess shell(launch);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!results.has("status")) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error(command.at(0) + " does not end");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return {std::stoi(results.read("status")), results.read("out"), results.read("err")};
}

std::string path_for_tool(const std::filesystem::path& path) {
    return path.string().substr(path.root_name().string().size());
}

void make_link(const std::filesystem::path& target, const std::filesystem::path& link) {
    if (!platform::kIsWindows) {
        std::filesystem::create_symlink(target, link);
    } else if (run_tool(GameFolder(), {"ln", "-sT", path_for_tool(target), path_for_tool(link)}).status != 0) {
        throw std::runtime_error("cannot make the link " + link.string());
    }
}

}  // namespace support
