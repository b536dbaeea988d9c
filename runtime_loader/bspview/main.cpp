#include <iostream>
#include <vector>

#include "bspview/run.hpp"

int main(int argc, char** argv) {
    return bspview::run(std::vector<std::string>(argv + 1, argv + argc), std::cout, std::cerr);
}
