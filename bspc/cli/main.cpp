#include <pthread.h>

#include <csignal>
#include <iostream>
#include <vector>

#include "cli/run.hpp"

namespace {

pthread_t main_thread;

/// The main thread holds signals back while it renames an output, and no other may end the program meanwhile.
void end_on_main_thread(int signal) {
    if (pthread_equal(pthread_self(), main_thread) != 0) {
        std::signal(signal, SIG_DFL);
    }
    pthread_kill(main_thread, signal);
}

void set_up_signals() {
    // So that a limit on file size is reported as a full disk is.
    std::signal(SIGXFSZ, SIG_IGN);
    main_thread = pthread_self();
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        if (std::signal(signal, SIG_IGN) != SIG_IGN) {
            std::signal(signal, end_on_main_thread);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    set_up_signals();
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    return bspc::cli::run(arguments, {std::cin, std::cout, std::cerr});
}
