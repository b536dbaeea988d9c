// Prints each argument on a line, and then its standard input up to a full stop. The status is the count of arguments.

#include <iostream>

#include "platform/console.hpp"

int main(int argc, char** argv) {
    const std::vector<std::string> arguments = platform::start_program(argc, argv);
    for (const std::string& argument : arguments) {
        std::cout << argument << '\n';
    }
    for (std::string input; !input.ends_with('.');) {
        input = platform::read_input(std::chrono::seconds(1)).value_or(".");
        std::cout << input;
    }
    return static_cast<int>(arguments.size());
}
