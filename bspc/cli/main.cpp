#include <csignal>
#include <iostream>
#include <vector>

#include "cli/run.hpp"

int main(int argc, char** argv) {
    // So that a limit on file size is reported as a full disk is.
    std::signal(SIGXFSZ, SIG_IGN);
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    return bspc::cli::run(arguments, {std::cin, std::cout, std::cerr});
}
