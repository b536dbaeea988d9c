#include "jobs/viewer_process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "formats/files.hpp"
#include "project/program_path.hpp"

namespace bspc {

ViewerProcess::ViewerProcess(std::vector<std::string> arguments) {
    const std::filesystem::path program = program_path().replace_filename("bspview");
    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        words[i] = arguments[i].data();
    }
    // Unlike a pipe, a socket can be written to without a signal if the viewer has gone.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start the viewer");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    const int error = posix_spawn(&id_, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        throw formats::FileError(program, "cannot start the viewer: " + std::generic_category().message(error) +
                                              "; build or install bspc without --no-viewer");
    }
    socket_ = ends[0];
}

ViewerProcess::~ViewerProcess() {
    close(socket_);
    if (!status_) {
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
}

void ViewerProcess::send(std::string_view bytes) const {
    for (ssize_t sent = 0; !bytes.empty() && (sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL)) > 0;) {
        bytes.remove_prefix(static_cast<std::size_t>(sent));
    }
}

std::optional<int> ViewerProcess::exit_status() {
    // The call fails where SIGCHLD is ignored, and the viewer has ended.
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) != 0) {
        const int cause = WTERMSIG(status);
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : (cause == SIGINT || cause == SIGTERM ? 0 : 128 + cause);
    }
    return status_;
}

}  // namespace bspc
