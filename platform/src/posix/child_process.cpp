#include "platform/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

namespace platform {

ChildProcess::ChildProcess(Launch launch) {
    std::vector<char*> words(launch.command.size() + 1);
    for (std::size_t i = 0; i < launch.command.size(); ++i) {
        words[i] = launch.command[i].data();
    }
    // Unlike a pipe, a socket can be written to without a signal if the child has gone.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    if (!launch.out.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, launch.out.c_str(), O_WRONLY, 0);
    }
    if (!launch.err.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, launch.err.c_str(), O_WRONLY, 0);
    }
    if (!launch.folder.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
    }
    pid_t id = 0;
    const int error = posix_spawnp(&id, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        throw std::system_error(error, std::generic_category());
    }
    process_ = id;
    input_ = ends[0];
}

ChildProcess::~ChildProcess() {
    close(static_cast<int>(input_));
    if (!status_) {
        kill(static_cast<pid_t>(process_), SIGTERM);
        waitpid(static_cast<pid_t>(process_), nullptr, 0);
    }
}

void ChildProcess::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(static_cast<int>(input_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent <= 0) {
            return;
        }
        bytes.remove_prefix(static_cast<std::size_t>(sent));
    }
}

std::optional<int> ChildProcess::exit_status() {
    // The call fails where SIGCHLD is ignored, and the child has ended.
    if (int status = 0; !status_ && waitpid(static_cast<pid_t>(process_), &status, WNOHANG) != 0) {
        const int cause = WTERMSIG(status);
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : (cause == SIGINT || cause == SIGTERM ? 0 : 128 + cause);
    }
    return status_;
}

}  // namespace platform
