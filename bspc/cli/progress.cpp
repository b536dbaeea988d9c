#include "cli/progress.hpp"

#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "cli/report/formats.hpp"

namespace bspc::cli {
namespace {

constexpr std::string_view kWipeLine = "\r\x1b[K";

bool is_terminal(const std::ostream& stream) {
    const char* kind = std::getenv("TERM");
    return &stream == &std::cerr && isatty(STDERR_FILENO) != 0 && kind != nullptr && std::string_view(kind) != "dumb";
}

}  // namespace

Progress::Progress(std::ostream& stream, std::string_view subject, bool wanted)
    : terminal_(wanted && is_terminal(stream) ? &stream : nullptr), subject_(printable(subject)) {}

Progress::~Progress() {
    if (terminal_ != nullptr) {
        *terminal_ << kWipeLine << std::flush;
    }
}

void Progress::show(std::string_view activity) {
    if (terminal_ != nullptr) {
        *terminal_ << kWipeLine << subject_ << ": " << activity << "..." << std::flush;
    }
}

}  // namespace bspc::cli
