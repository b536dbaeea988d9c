#include "cli/progress.hpp"

#include <iostream>
#include <utility>

#include "cli/report/formats.hpp"
#include "platform/console.hpp"

namespace bspc::cli {
namespace {

constexpr std::string_view kWipeLine = "\r\x1b[K";

bool is_terminal(const std::ostream& stream) {
    return &stream == &std::cerr && platform::errors_go_to_terminal();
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
