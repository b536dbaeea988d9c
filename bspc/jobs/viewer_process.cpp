#include "jobs/viewer_process.hpp"

#include <system_error>

#include "formats/files.hpp"
#include "platform/environment.hpp"
#include "platform/system.hpp"

namespace bspc {

platform::ChildProcess start_viewer(std::vector<std::string> arguments) {
    const std::filesystem::path program =
        platform::program_path().replace_filename("bspview").concat(platform::kProgramEnding);
    arguments.insert(arguments.begin(), program.string());
    try {
        return platform::ChildProcess({.command = std::move(arguments)});
    } catch (const std::system_error& error) {
        throw formats::FileError(program, "cannot start the viewer: " + error.code().message() +
                                              "; build or install bspc without --no-viewer");
    }
}

}  // namespace bspc
