#include <iostream>

#include "bspview/run.hpp"
#include "platform/console.hpp"

int main(int argc, char** argv) {
    return bspview::run(platform::start_program(argc, argv), std::cout, std::cerr);
}
