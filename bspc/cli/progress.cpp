#include "cli/progress.hpp"

#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <utility>

#include "cli/report/formats.hpp"

namespace bspc::cli {
namespace {

constexpr std::string_view kWipeLine = "\r\x1b[K";

bool is_terminal(const std::ostream& stream) {
    const char* kind = std::getenv("TERM");
    return &stream == &std::cerr && isatty(STDERR_FILENO) != 0 && kind != nullptr && std::string_view(kind) != "dumb";
}

}  // namespace

Progress::Progress(std::ostream& stream) : terminal_(is_terminal(stream) ? &stream : nullptr) {}

void Progress::show(std::string_view subject, std::string_view activity) {
    if (terminal_ != nullptr) {
        *terminal_ << kWipeLine << printable(subject) << ": " << activity << "..." << std::flush;
        is_shown_ = true;
    }
}

void Progress::wipe() {
    if (std::exchange(is_shown_, false)) {
        *terminal_ << kWipeLine << std::flush;
    }
}

}  // namespace bspc::cli
