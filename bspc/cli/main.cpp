#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "cli/run.hpp"
#include "platform/console.hpp"

namespace {

/// An exception in a library's own thread cannot be caught. TBB throws one there when there is no memory for a thread.
void exit_with_message() {
    try {
        if (const std::exception_ptr error = std::current_exception()) {
            std::rethrow_exception(error);
        }
    } catch (const std::bad_alloc&) {
        bspc::cli::exit_out_of_memory();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bspc: error: out of memory or of threads: %s\n", error.what());
        std::_Exit(bspc::cli::kExitFault);
    }
    std::abort();
}

}  // namespace

int main(int argc, char** argv) {
    std::set_terminate(exit_with_message);
    const std::vector<std::string> arguments = platform::start_program(argc, argv);
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    return bspc::cli::run(arguments, {std::cin, std::cout, std::cerr});
}
