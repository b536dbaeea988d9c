#include <iostream>
#include <vector>

#include "cli/run.hpp"

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    return bspc::cli::run(arguments, {std::cin, std::cout, std::cerr});
}
